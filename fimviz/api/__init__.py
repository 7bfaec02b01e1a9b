"""The functions behind the package's public names."""
