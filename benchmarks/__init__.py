"""Measurements of speed. Each module prints a Markdown table: `python -m benchmarks.NAME`."""
