"""The two views of the Practice page."""
