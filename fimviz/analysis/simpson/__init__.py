"""Simpson's paradox: a rule's table pooled and in each stratum, and the search for rules that reverse."""
