"""The folds of the textbook algorithms: their events, turned into scenes."""
