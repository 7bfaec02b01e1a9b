"""Users' text inside Markdown."""

import re
import string

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Streamlit finds :emoji:, web addresses and arrows after it has undone the backslashes, so these are split
# by an invisible word joiner.
_FOUND_LATE = re.compile(r"(?<=:)(?=\S)|(?<=@)(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)


def plain(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", _FOUND_LATE.sub("\u2060", " ".join(text.split())))
