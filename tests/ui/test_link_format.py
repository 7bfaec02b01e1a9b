import base64
import random
import zlib
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from fimviz.model.errors import FimvizError
from fimviz.ui import link_format


@settings(derandomize=True)
@given(some.text(max_size=400) | some.just("~x") | some.just("a, b\n" * 2000))
def test_any_text_comes_back(text):
    assert link_format.decode(link_format.encode({"rows": text})) == {"rows": text}


@settings(derandomize=True)
@given(some.lists(some.text(min_size=1), max_size=5))
def test_any_labels_come_back(labels):
    assert link_format.split(link_format.spell(labels)) == labels


@pytest.mark.parametrize("share", [Fraction(2, 3), Fraction(3, 4), Fraction(1234567, 10**7), Fraction(1)])
def test_a_share_stays_exact(share):
    assert Fraction(link_format.spell(share)) == share


def test_text_past_the_limit_is_left_out():
    noise = random.Random(1).randbytes(5000).hex()
    assert link_format.encode({"rows": noise, "family": "a" * 60_000, "step": "2"}) == {"v": "1", "step": "2"}


@pytest.mark.parametrize(
    "parameters",
    [
        {"v": "2"},
        {"rows": link_format.pack("a, b\nb, c\n" * 9)[:-6]},
        {"rows": "~not packed"},
        {"rows": "~é"},
        {"rows": "a" * 5000},
        {"rows": "~" + base64.urlsafe_b64encode(zlib.compress(b"a" * 2_000_000)).decode()},
        {"rows": "~" + base64.urlsafe_b64encode(zlib.compress(b"\xff\xfe")).decode()},
    ],
)
def test_a_damaged_link_is_refused(parameters):
    with pytest.raises(FimvizError, match="default view"):
        link_format.decode(parameters)
