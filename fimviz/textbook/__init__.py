"""The algorithms as they are taught: plain Python that yields an event for every step."""
