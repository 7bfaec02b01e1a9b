"""Why an itemset or a rule is in a result, or missing from it."""
