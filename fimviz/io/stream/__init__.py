"""A large file, a folder or a glob as blocks that can be read apart, all under one plan."""
