"""The depth-first search for itemsets. `driver` runs it; docs/architecture.md explains it."""
