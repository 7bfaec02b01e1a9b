"""A rule X → Y, pooled and in each stratum, and the verdict on the two views."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.analysis.simpson.adjustment import adjusted_interval, adjusted_odds_ratio, adjusted_z
from fimviz.analysis.simpson.strata import Split
from fimviz.measures.catalogue import find_measure
from fimviz.measures.chi_square import p_value
from fimviz.measures.contingency import Contingency, Counts
from fimviz.measures.wording import format_share, format_value
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats, Ints, Itemset
from fimviz.results.frames import to_frame

Verdict = Literal["reversal", "partial", "consistent"]

CAUSAL_CAVEAT = (
    "The data alone cannot tell which view is the causal one: that turns on whether the strata come before X "
    "or follow from it."
)


def group_rates(t: Contingency) -> tuple[Floats, Floats]:
    """P(Y | X) and P(Y | not X). Each is undefined where its group is empty."""
    with np.errstate(invalid="ignore"):
        return t.f11 / t.a, t.f01 / t.not_a


@dataclass(frozen=True, eq=False, repr=False)
class Stratified:
    """`cells` has a row for each stratum: X and Y, X only, Y only, neither. `others` names the rows without X."""

    x: str
    y: str
    by: str
    strata: tuple[str, ...]
    cells: Counts
    others: str = "the rest"

    def __repr__(self) -> str:
        return f"<Stratified: {self.x} → {self.y} by {self.by}: {self.verdict}>"

    @cached_property
    def tables(self) -> Contingency:
        return Contingency.from_rows(self.cells)

    @cached_property
    def pooled(self) -> Contingency:
        return Contingency.from_rows(self.cells.sum(axis=0))

    @property
    def comparable(self) -> Bools:
        """The strata with both groups present."""
        return (self.tables.a > 0) & (self.tables.not_a > 0)

    @property
    def against(self) -> Bools:
        """The strata that point against the pooled table. Equal rates point nowhere."""
        return np.asarray(np.sign(self.tables.cross) * np.sign(self.pooled.cross) < 0)

    @property
    def verdict(self) -> Verdict:
        if not self.against.any():
            return "consistent"
        return "reversal" if self.against.sum() == self.comparable.sum() else "partial"

    @property
    def odds_ratio(self) -> float:
        return float(find_measure("odds_ratio").of(self.pooled))

    @property
    def adjusted_odds_ratio(self) -> float:
        return float(adjusted_odds_ratio(self.tables))

    @property
    def sentence(self) -> str:
        with_x, without_x = (format_share(float(rate)) for rate in group_rates(self.pooled))
        if not self.pooled.a or not self.pooled.not_a:
            return f"{'Every' if self.pooled.a else 'No'} row has {self.x}, so there are no two groups to compare."
        pooled = f"Pooled, the rate of {self.y} is {with_x} for {self.x} and {without_x} for {self.others}"
        if not self.comparable.any():
            return f"{pooled}; no stratum of {self.by} holds both groups, so nothing can be adjusted."
        return (
            f"{pooled}{self._what_strata_say()}: the odds ratio of {format_value(self.odds_ratio)} becomes "
            f"{format_value(self.adjusted_odds_ratio)} when adjusted for {self.by}."
        )

    def _what_strata_say(self) -> str:
        against, compared = int(self.against.sum()), int(self.comparable.sum())
        if not against:
            return ", and no stratum points the other way" if self.pooled.cross else ", which points neither way"
        if against == compared:
            which = "every stratum" if compared == len(self.strata) else "every stratum with both groups"
            return f", yet {which} points the other way"
        verb = "points" if against == 1 else "point"
        return f", yet {against:,} of {counted(compared, 'stratum', 'strata')} {verb} the other way"

    def lumped(self, kept: Ints) -> Stratified:
        """These strata, and the rest as one."""
        if len(kept) == len(self.strata):
            return self
        names = (*(self.strata[at] for at in kept), f"other {len(self.strata) - len(kept):,}")
        rest = np.delete(self.cells, kept, axis=0).sum(axis=0)
        return replace(self, strata=names, cells=np.vstack([self.cells[kept], rest]))

    def to_arrow(self) -> pa.Table:
        """A row for each stratum."""
        return pa.table({"stratum": self.strata, **_columns(self.tables), "against_pooled": self.against})

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())

    def to_dict(self) -> dict[str, object]:
        return {
            "antecedent": self.x,
            "consequent": self.y,
            "by": self.by,
            "verdict": self.verdict,
            "odds_ratio": self.odds_ratio,
            "adjusted_odds_ratio": self.adjusted_odds_ratio,
            "adjusted_interval": list(adjusted_interval(self.tables)),
            "adjusted_p": float(p_value(adjusted_z(self.tables) ** 2)),
            "strata_against": int(self.against.sum()),
            "strata_compared": int(self.comparable.sum()),
            "sentence": self.sentence,
            "pooled": {name: column.item() for name, column in _columns(self.pooled).items()},
            "strata": self.to_arrow().to_pylist(),
        }


def _columns(t: Contingency) -> dict[str, Counts]:
    return {
        **dict(zip(("f11", "f10", "f01", "f00"), t.cells, strict=True)),
        **dict(zip(("confidence", "confidence_without"), group_rates(t), strict=True)),
        "odds_ratio": find_measure("odds_ratio").of(t),
    }


def side_name(db: Transactions, itemset: Itemset) -> str:
    return db.labels[itemset[0]] if len(itemset) == 1 else db.names.itemset(itemset)


def check_sides(db: Transactions, x: Itemset, y: Itemset) -> None:
    if not x or not y:
        raise FimvizError("A rule needs an item on each side; name both the antecedent and the consequent.")
    if shared := set(x) & set(y):
        raise FimvizError(f"{db.labels[min(shared)]!r} is on both sides of the rule; keep it on one.")


def stratify(db: Transactions, x: Itemset, y: Itemset, split: Split) -> Stratified:
    """Strata with no rows are left out."""
    check_sides(db, x, y)
    if set(split.items) & {*x, *y}:
        raise FimvizError(f"{split.name!r} is part of the rule itself; split by another column or item.")
    cells = np.zeros((len(split.levels), 4), np.int64)
    lacks_x, lacks_y = (db.rows.how_many_of(side) < len(side) for side in (x, y))
    np.add.at(cells, (split.codes, 2 * lacks_x + lacks_y), db.weights)
    filled = np.flatnonzero(cells.any(axis=1))
    strata = tuple(split.levels[level] for level in filled)
    return Stratified(side_name(db, x), side_name(db, y), split.name, strata, cells[filled])
