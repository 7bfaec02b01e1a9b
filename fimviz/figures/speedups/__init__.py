"""The films of the Speed-ups page."""
