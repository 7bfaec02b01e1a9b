"""Transactions, thresholds, names and errors: the types that every layer shares."""
