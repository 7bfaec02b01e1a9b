"""Data larger than memory: blocks are read once and dealt into parts, on local disk or on a Dask cluster."""
