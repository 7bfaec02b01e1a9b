"""Generalised rules, as transformations of the data before the miners and filters after them."""
