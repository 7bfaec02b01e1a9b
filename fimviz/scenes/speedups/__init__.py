"""The folds of the speed-ups."""
