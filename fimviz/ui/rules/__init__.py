"""Views of a table of rules, for any page that has one."""
