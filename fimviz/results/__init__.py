"""Tables of mined itemsets and rules."""
