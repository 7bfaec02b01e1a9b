"""Events and results, folded into nodes, edges, statuses and side tables."""
