"""The figures of the generalised rules."""
