"""Pictures of a table of rules."""
