"""Rules in the frame that mlxtend's `association_rules` returns."""

import numpy as np
import pandas as pd

from fimviz.results.frames import frozensets
lazy from fimviz.results.rules import Rules


def mlxtend_frame(rules: Rules) -> pd.DataFrame:
    """Where a measure is undefined, the frame holds what mlxtend puts there."""
    return pd.DataFrame(
        {
            "antecedents": pd.Series(frozensets(rules.antecedents, rules.labels), dtype=object),
            "consequents": pd.Series(frozensets(rules.consequents, rules.labels), dtype=object),
            "antecedent support": rules.antecedent_counts / rules.total,
            "consequent support": rules.consequent_counts / rules.total,
            "support": rules.measure("support"),
            "confidence": rules.measure("confidence"),
            "lift": rules.measure("lift"),
            "representativity": np.ones(len(rules)),
            "leverage": rules.measure("leverage"),
            "conviction": np.nan_to_num(rules.measure("conviction"), nan=np.inf, posinf=np.inf),
            "zhangs_metric": np.nan_to_num(rules.measure("zhang")),
            "jaccard": rules.measure("jaccard"),
            "certainty": np.nan_to_num(rules.measure("certainty")),
            "kulczynski": rules.measure("kulczynski"),
        }
    )
