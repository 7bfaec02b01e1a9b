"""Finding out what the cells of a sheet mean: the header, the layout and the part of each column."""
