"""Pictures for judging rules: rankings, properties of measures, correlation and Simpson's paradox."""
