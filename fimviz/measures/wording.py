"""Values of measures as people read them."""

import math


def format_value(value: float, digits: int = 3) -> str:
    """0.889, 316, 6,731, 8.99e-20, ∞ or "undefined"."""
    if math.isnan(value):
        return "undefined"
    size = abs(value)
    if math.isinf(value):
        text = "∞"
    elif 10 ** (digits - 1) <= size < 1e12:
        text = f"{size:,.0f}"
    else:
        text = f"{size:.{digits}g}".replace("e-0", "e-")
    return "−" + text if value < 0 else text


def format_share(share: float) -> str:
    """80%, 55.6%, 0.0412%. A share short of all is never written 100%."""
    if math.isnan(share):
        return "undefined"
    return "> 99.9%" if 0.9995 <= share < 1 else format_value(100 * share) + "%"


def format_count(count: float) -> str:
    """Whole counts in full, and worked-out ones to a decimal or two."""
    return f"{count:,.0f}" if count % 1 == 0 or count >= 1000 else format_value(count, 4 if count >= 100 else 3)


def clipped(name: str, most: int = 24) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
