"""Reading the layouts that people have, writing results, and the example data sets."""
