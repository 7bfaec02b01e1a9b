"""One label for all the spellings of an item."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from fimviz.model.transactions import spelling_key
from fimviz.model.types import Ints


@dataclass(frozen=True)
class Spellings:
    """Text i is the item `labels[ids[i]]`, or none if `ids[i]` is -1. `merged` has the other forms of a label."""

    labels: list[str]
    ids: Ints
    merged: dict[str, list[str]]


def merge_spellings(texts: Sequence[str], counts: Ints, keep_case: bool = False, drop: Iterable[str] = ()) -> Spellings:
    """The commonest form is kept, whatever the order of the texts. Blank, unused and dropped texts are no items."""
    key_of = str if keep_case else spelling_key
    unwanted = {"", *map(key_of, drop)}
    places: dict[str, int] = {}
    forms: list[dict[str, int]] = []
    ids = np.full(len(texts), -1, np.int32)
    for at, (text, count) in enumerate(zip(texts, counts.tolist(), strict=True)):
        if count and (key := key_of(text)) not in unwanted:
            ids[at] = place = places.setdefault(key, len(places))
            if place == len(forms):
                forms.append({})
            forms[place][text] = forms[place].get(text, 0) + count
    labels = [_commonest(counted) for counted in forms]
    merged = {
        label: sorted(counted.keys() - {label})
        for label, counted in zip(labels, forms, strict=True)
        if len(counted) > 1
    }
    if not keep_case:
        labels = [unicodedata.normalize("NFC", label).replace("\u00a0", " ") for label in labels]
    return Spellings(labels, ids, merged)


def _commonest(forms: dict[str, int]) -> str:
    if len(forms) == 1:
        return next(iter(forms))
    # In a tie, the plainest: no wide letters or doubled spaces, and lower case before upper.
    return max(forms, key=lambda form: (forms[form], unicodedata.is_normalized("NFKC", form), -len(form), form))
