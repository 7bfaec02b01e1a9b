"""Exercises on fresh data, and the check of a student's own miner."""
