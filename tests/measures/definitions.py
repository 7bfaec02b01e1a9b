"""The measures as their definitions read, in exact fractions where they can be. It imports nothing from fimviz."""

from decimal import Decimal, localcontext
from fractions import Fraction
from math import sqrt


def log_sum(terms):
    """The sum of share·log(ratio), to 60 digits."""
    with localcontext(prec=60):

        def decimal(value):
            return Decimal(value.numerator) / value.denominator

        return sum(decimal(share) * decimal(ratio).ln() for share, ratio in terms if share)


def measures(f11, f10, f01, f00):
    """For a table with no empty cell."""
    n = f11 + f10 + f01 + f00
    ab, a_only, b_only, neither = (Fraction(cell, n) for cell in (f11, f10, f01, f00))
    a, b = ab + a_only, ab + b_only
    b_given_a, b_otherwise, a_given_b = ab / a, b_only / (1 - a), ab / b
    seen, chance = ab + neither, a * b + (1 - a) * (1 - b)
    odds = Fraction(f11 * f00, f10 * f01)
    commonest = max(f11 + f01, f10 + f00)
    phi = (ab - a * b) / sqrt(a * b * (1 - a) * (1 - b))
    with_a = [(ab, b_given_a / b), (a_only, (1 - b_given_a) / (1 - b))]
    without_a = [(b_only, b_otherwise / b), (neither, (1 - b_otherwise) / (1 - b))]

    def purity(share):
        return share**2 + (1 - share) ** 2

    return {
        "support": ab,
        "confidence": b_given_a,
        "phi": phi,
        "odds_ratio": odds,
        "kappa": (seen - chance) / (1 - chance),
        "lift": ab / (a * b),
        "cosine": ab / sqrt(a * b),
        "leverage": ab - a * b,
        "collective_strength": seen / chance * (1 - chance) / (1 - seen),
        "jaccard": Fraction(f11, f11 + f10 + f01),
        "all_confidence": min(b_given_a, a_given_b),
        "goodman_kruskal": Fraction(max(f11, f10) + max(f01, f00) - commonest, n - commonest),
        "mutual_information": log_sum(with_a + without_a) / -log_sum([(a, a), (1 - a, 1 - a)]),
        "j_measure": log_sum(with_a),
        "gini": a * purity(b_given_a) + (1 - a) * purity(b_otherwise) - purity(b),
        "laplace": Fraction(f11 + 1, f11 + f10 + 2),
        "conviction": a * (1 - b) / a_only,
        "certainty": (b_given_a - b) / (1 - b),
        "added_value": b_given_a - b,
        "chi_square": n * phi**2,
        "kulczynski": (b_given_a + a_given_b) / 2,
        "imbalance_ratio": abs(a - b) / (a + b - ab),
        "max_confidence": max(b_given_a, a_given_b),
        "relative_risk": b_given_a / b_otherwise,
        "yule_q": (odds - 1) / (odds + 1),
        "yule_y": (odds - 1) / (sqrt(odds) + 1) ** 2,
        "zhang": (b_given_a - b_otherwise) / max(b_given_a, b_otherwise),
    }
