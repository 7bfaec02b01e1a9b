"""The views of the Extensions page."""
