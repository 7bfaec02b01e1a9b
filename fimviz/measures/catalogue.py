"""Every measure, defined once. Menus, the command's choices and the table in the docs derive from this list.

Definitions follow Tan, Kumar and Srivastava (2002). Where a definition subtracts near-equal shares, the formula
uses the equal form in `cross` = f11·f00 − f10·f01, which is exactly 0 at independence.
"""

import difflib
import re
from math import e, inf

import numpy as np

from fimviz.measures.contingency import Contingency
from fimviz.measures.fisher import fisher_p
from fimviz.measures.information import divergence, entropy, row_divergence
from fimviz.measures.measure import Measure
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed
from fimviz.model.types import Floats


def _chance_disagreement(t: Contingency) -> Floats:
    return t.a * t.not_b + t.not_a * t.b


def _goodman_kruskal(t: Contingency) -> Floats:
    commonest: Floats = np.maximum(t.b, t.not_b)
    right_guesses: Floats = np.maximum(t.f11, t.f10) + np.maximum(t.f01, t.f00)
    return (right_guesses - commonest) / (t.n - commonest)


def _yule_y(t: Contingency) -> Floats:
    agreeing, disagreeing = t.f11 * t.f00, t.f10 * t.f01
    geometric_mean: Floats = np.sqrt(agreeing * disagreeing)
    return t.cross / (agreeing + disagreeing + 2 * geometric_mean)


# fmt: off
MEASURES: tuple[Measure, ...] = (
    Measure(
        "support", "Support", lambda t: t.both / t.total,
        r"P(AB)", "The share of all rows that hold both sides.", (0, 1),
    ),
    Measure(
        "confidence", "Confidence", lambda t: t.both / t.left,
        r"P(B \mid A)", "The share of the rows with A that also hold B.", (0, 1),
    ),
    Measure(
        "phi", "Phi", lambda t: t.cross / np.sqrt((t.a * t.not_a) * (t.b * t.not_b)),
        r"\frac{P(AB) - P(A)P(B)}{\sqrt{P(A)P(B)P(\bar A)P(\bar B)}}",
        "Pearson's correlation of A and B as 0/1 columns.", (-1, 1), 0, aliases=("correlation",),
    ),
    Measure(
        "odds_ratio", "Odds ratio", lambda t: t.f11 * t.f00 / (t.f10 * t.f01),
        r"\frac{f_{11} f_{00}}{f_{10} f_{01}}", "The odds of B with A, over its odds without A.", (0, inf), 1,
    ),
    Measure(
        "kappa", "Kappa", lambda t: 2 * t.cross / _chance_disagreement(t),
        r"\frac{o - e}{1 - e}", "How far A and B agree beyond chance.", (-1, 1), 0,
    ),
    Measure(
        "lift", "Lift", lambda t: t.both * t.n / np.multiply(t.left, t.right, dtype=np.float64),
        r"\frac{P(AB)}{P(A)P(B)}", "How many times more often A and B meet than independence predicts.", (0, inf), 1,
        aliases=("interest",),
    ),
    Measure(
        "cosine", "Cosine", lambda t: t.f11 / np.sqrt(t.a * t.b),
        r"\frac{P(AB)}{\sqrt{P(A)P(B)}}", "The geometric mean of the two confidences.", (0, 1), aliases=("is",),
    ),
    Measure(
        "leverage", "Leverage", lambda t: t.cross / t.n**2,
        r"P(AB) - P(A)P(B)", "The share of rows with both, less what independence predicts.", (-0.25, 0.25), 0,
        aliases=("piatetsky_shapiro", "covariance"),
    ),
    Measure(
        "collective_strength", "Collective strength",
        lambda t: (t.f11 + t.f00) * _chance_disagreement(t) / ((t.f10 + t.f01) * (t.a * t.b + t.not_a * t.not_b)),
        r"\frac{o}{e} \cdot \frac{1 - e}{1 - o}", "The odds that A and B agree, over those odds by chance.",
        (0, inf), 1,
    ),
    Measure(
        "jaccard", "Jaccard", lambda t: t.f11 / (t.a + t.f01),
        r"\frac{f_{11}}{f_{11} + f_{10} + f_{01}}", "The share of the rows with either side that hold both.", (0, 1),
    ),
    Measure(
        "all_confidence", "All-confidence", lambda t: np.minimum(t.f11 / t.a, t.f11 / t.b),
        r"\min(P(B \mid A), P(A \mid B))", "The lower of the two confidences.", (0, 1),
    ),
    Measure(
        "goodman_kruskal", "Goodman–Kruskal", _goodman_kruskal,
        r"\frac{\max(f_{11}, f_{10}) + \max(f_{01}, f_{00}) - m}{N - m}",
        "The share of wrong guesses at B that knowing A saves.", (0, 1), 0, aliases=("lambda",),
    ),
    Measure(
        "mutual_information", "Mutual information", lambda t: divergence(t) / entropy(t.a, t.not_a),
        r"\frac{I(A; B)}{H(A)}", "The share of the uncertainty about A that B removes.", (0, 1), 0,
    ),
    Measure(
        "j_measure", "J-measure", lambda t: row_divergence(t, t.f11, t.f10, t.cross / t.n) / t.n,
        r"P(AB) \ln\frac{P(B \mid A)}{P(B)} + P(A\bar B) \ln\frac{P(\bar B \mid A)}{P(\bar B)}",
        "The information about B in the rows with A.", (0, 1 / e), 0,
    ),
    Measure(
        "gini", "Gini index", lambda t: 2 * (t.cross / t.n) ** 2 / (t.a * t.not_a),
        r"\sum_{a \in \{A, \bar A\}} P(a) \sum_{b \in \{B, \bar B\}} P(b \mid a)^2 - P(B)^2 - P(\bar B)^2",
        "How much purer B gets when the rows are split by A.", (0, 0.5), 0,
    ),
    Measure(
        "laplace", "Laplace", lambda t: (t.f11 + 1) / (t.a + 2),
        r"\frac{f_{11} + 1}{f_{11} + f_{10} + 2}", "Confidence, drawn towards a half when A is rare.", (0, 1),
    ),
    Measure(
        "conviction", "Conviction", lambda t: t.a * t.not_b / (t.n * t.f10),
        r"\frac{P(A)P(\bar B)}{P(A\bar B)}", "How many times more often the rule would fail by chance.", (0, inf), 1,
    ),
    Measure(
        "certainty", "Certainty factor", lambda t: t.cross / (t.a * t.not_b),
        r"\frac{P(B \mid A) - P(B)}{1 - P(B)}", "The share of the way from P(B) to 1 that A covers.", (-inf, 1), 0,
    ),
    Measure(
        "added_value", "Added value", lambda t: t.cross / (t.a * t.n),
        r"P(B \mid A) - P(B)", "Confidence, less the share of B in all rows.", (-1, 1), 0,
    ),
    Measure(
        "chi_square", "Chi-square", lambda t: t.n * t.cross**2 / ((t.a * t.not_a) * (t.b * t.not_b)),
        r"N \phi^2", "The evidence against independence, in either direction.", (0, inf), 0,
        aliases=("chi_squared", "chi2"),
    ),
    Measure(
        "kulczynski", "Kulczynski", lambda t: (t.f11 / t.a + t.f11 / t.b) / 2,
        r"\frac{P(B \mid A) + P(A \mid B)}{2}", "The mean of the two confidences.", (0, 1),
    ),
    Measure(
        "imbalance_ratio", "Imbalance ratio", lambda t: np.abs(t.a - t.b) / (t.a + t.f01),
        r"\frac{\lvert f_{10} - f_{01} \rvert}{f_{11} + f_{10} + f_{01}}",
        "How lopsided the sides are; read it beside Kulczynski.", (0, 1), higher_is_better=False,
        aliases=("imbalance",),
    ),
    Measure(
        "max_confidence", "Max-confidence", lambda t: np.maximum(t.f11 / t.a, t.f11 / t.b),
        r"\max(P(B \mid A), P(A \mid B))", "The higher of the two confidences.", (0, 1),
    ),
    Measure(
        "relative_risk", "Relative risk", lambda t: t.f11 * t.not_a / (t.f01 * t.a),
        r"\frac{P(B \mid A)}{P(B \mid \bar A)}", "How many times likelier B is with A than without.", (0, inf), 1,
    ),
    Measure(
        "yule_q", "Yule's Q", lambda t: t.cross / (t.f11 * t.f00 + t.f10 * t.f01),
        r"\frac{f_{11} f_{00} - f_{10} f_{01}}{f_{11} f_{00} + f_{10} f_{01}}",
        "The odds ratio, put on a scale from −1 to 1.", (-1, 1), 0,
    ),
    Measure(
        "yule_y", "Yule's Y", _yule_y,
        r"\frac{\sqrt{f_{11} f_{00}} - \sqrt{f_{10} f_{01}}}{\sqrt{f_{11} f_{00}} + \sqrt{f_{10} f_{01}}}",
        "The root of the odds ratio, put on a scale from −1 to 1.", (-1, 1), 0,
    ),
    Measure(
        "zhang", "Zhang", lambda t: t.cross / np.maximum(t.f11 * t.not_a, t.f01 * t.a),
        r"\frac{P(B \mid A) - P(B \mid \bar A)}{\max(P(B \mid A), P(B \mid \bar A))}",
        "The gap between the confidences with and without A, over the larger.", (-1, 1), 0,
        aliases=("zhangs_metric",),
    ),
    Measure(
        "fisher_p", "Fisher's p", fisher_p,
        r"P(F_{11} \ge f_{11} \mid \text{margins})",
        "The chance of at least this many rows with both if A and B were independent.", (0, 1), 0.5,
        higher_is_better=False, aliases=("fisher", "fishers_exact_test"),
    ),
)
# fmt: on

MENU = {measure.key: measure.name for measure in MEASURES}
NOTATION = (
    r"$o = P(AB) + P(\bar A \bar B)$ is the agreement seen, $e = P(A)P(B) + P(\bar A)P(\bar B)$ the agreement by "
    r"chance, and $m = \max(f_{11} + f_{01}, f_{10} + f_{00})$."
)


def _spelling(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


_BY_SPELLING = {_spelling(name): each for each in MEASURES for name in (each.key, each.name, *each.aliases)}


def find_measure(key: str) -> Measure:
    """By key, name or alias, in any letter case and with any punctuation."""
    if found := _BY_SPELLING.get(_spelling(key)):
        return found
    if near := difflib.get_close_matches(_spelling(key), _BY_SPELLING, n=1):
        raise FimvizError(f"There is no measure {key!r}; did you mean {_BY_SPELLING[near[0]].key}?")
    raise FimvizError(f"There is no measure {key!r}; choose {listed([each.key for each in MEASURES], 'or')}.")
