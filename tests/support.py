"""Helpers that many tests share."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def public_data(name):
    """The path of a public data file. The test is skipped where the data is absent."""
    path = Path(os.environ.get("FIMVIZ_DATA", ROOT.parent / "shared" / "data"), name)
    if not path.exists():
        pytest.skip(f"{name} is absent; set FIMVIZ_DATA to the folder of public data files")
    return path


def labelled(counts, labels):
    """Counts keyed by item ids, in the oracle's form."""
    return {frozenset(labels[item] for item in itemset): count for itemset, count in counts.items()}
