"""Interestingness measures: one 2x2 table, one record for each measure, and how their values are ranked."""
