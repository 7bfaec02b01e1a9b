"""Thresholds, inclusive and exact for the decimal that was typed."""

import math
from decimal import Decimal
from fractions import Fraction

from fimviz.model.errors import FimvizError

Share = float | str | Fraction | Decimal


def exact(value: Share, what: str) -> Fraction:
    """The number as it was typed: 0.07 is 7/100, not the nearest float. Text may be "5%", "3/4" or "0,05"."""
    text = str(value).strip().replace(",", ".")
    number = text.removesuffix("%")
    try:
        # Fraction would spell out every digit of an exponent such as 1e999999999.
        if "/" not in number and abs(Decimal(number).adjusted()) > 400:
            raise ValueError(number)
        return Fraction(number) / (100 if text.endswith("%") else 1)
    except ValueError, ArithmeticError:
        raise FimvizError(f"The {what} {value!r} is not a usable number; write it like 0.05 or 5%.") from None


def resolve_min_count(total: int, min_support: Share | None = None, min_count: int | None = None) -> int:
    """The least count that is frequent among `total` transactions."""
    if min_support is not None and min_count is not None:
        raise FimvizError("Two support thresholds were given; keep either --min-support or --min-count.")
    if min_count is not None:
        if not min_count >= 1 or min_count % 1:
            raise FimvizError(
                f"The minimum count is {min_count}, but it must be a whole number from 1; "
                "for a share of the transactions use --min-support."
            )
        return int(min_count)
    if min_support is None:
        raise FimvizError("No support threshold was given; add one, such as --min-support 1% or --min-count 10.")
    share = exact(min_support, "minimum support")
    if share <= 0:
        raise FimvizError(
            f"The minimum support is {min_support}, but it must be above 0; for all that occurs use --min-count 1."
        )
    if share > 1:
        raise FimvizError(
            f"The minimum support is {min_support}, but a share is at most 1 (100%); "
            "for a number of transactions use --min-count."
        )
    return max(1, math.ceil(share * total))


def resolve_confidence(min_confidence: Share) -> Fraction:
    share = exact(min_confidence, "minimum confidence")
    if not 0 <= share <= 1:
        raise FimvizError(
            f"The minimum confidence is {min_confidence}, but it must lie from 0 to 1; write it like 0.8 or 80%."
        )
    return share
