"""The fimviz command. Modules here import the heavy layers inside functions, so that --help is quick."""
