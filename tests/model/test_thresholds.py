from fractions import Fraction

import numpy as np
import pytest

from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import resolve_confidence, resolve_min_count


@pytest.mark.parametrize("support", [0.07, "0.07", "7%", " 7 % ", "0,07", "7/100", "7e-2", np.float32(0.07)])
def test_a_share_is_exact_for_the_decimal_typed(support):
    assert resolve_min_count(100, support) == 7
    assert resolve_min_count(101, support) == 8


@pytest.mark.parametrize(
    ("support", "count", "mend"),
    [
        (0, None, "--min-count 1"),
        (200, None, "--min-count"),
        (None, 0.5, "--min-support"),
        (None, None, "add one"),
        (0.1, 3, "either"),
        ("lots", None, "0.05"),
        ("nan", None, "0.05"),
        ("1/0", None, "0.05"),
        ("1e999999999", None, "0.05"),
    ],
)
def test_a_bad_threshold_names_its_mend(support, count, mend):
    with pytest.raises(FimvizError, match=mend):
        resolve_min_count(100, support, count)


def test_confidence():
    assert resolve_confidence(0.75) == Fraction(3, 4)
    with pytest.raises(FimvizError, match="80%"):
        resolve_confidence(80)
