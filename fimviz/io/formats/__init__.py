"""One reader for each file format. Each gives a sheet of cells and knows nothing of baskets."""
