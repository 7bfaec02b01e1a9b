"""The views of the Measures, Correlation and Simpson pages."""
