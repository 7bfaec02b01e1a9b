"""Two items, and whether the rule between them means what its confidence suggests."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fimviz.measures.catalogue import find_measure
from fimviz.measures.chi_square import contributions, expected_cells, p_value
from fimviz.measures.contingency import Contingency
from fimviz.measures.typed import Cells
from fimviz.measures.wording import format_share, format_value
from fimviz.model.transactions import Transactions
from fimviz.model.types import Floats, Ints

# Chi-square at one degree of freedom, strictest first.
LEVELS = {"5%": 3.841459, "10%": 2.705543}
# Below this expected count, chi-square's p-value is a poor guide.
_FEW_EXPECTED = 5


@dataclass(frozen=True)
class Pair:
    """Arrays follow `cells`: both, A only, B only, neither."""

    a: str
    b: str
    cells: Cells

    @classmethod
    def from_data(cls, db: Transactions, a: int, b: int) -> Pair:
        table = Contingency.from_counts(db.count((a, b)), db.item_counts[a], db.item_counts[b], db.total)
        f11, f10, f01, f00 = map(int, table.cells)
        return cls(db.labels[a], db.labels[b], (f11, f10, f01, f00))

    @cached_property
    def table(self) -> Contingency:
        return Contingency.from_cells(*self.cells)

    @property
    def observed(self) -> Ints:
        return np.array(self.cells)

    @property
    def expected(self) -> Floats:
        return expected_cells(self.observed)

    @property
    def contributions(self) -> Floats:
        return contributions(self.observed) if self.table.cross else np.zeros(4)

    @property
    def cell_tables(self) -> Contingency:
        """Each cell as the rule that it stands for: A → B, A → not B, not A → B and not A → not B."""
        return Contingency.from_rows(self.observed[np.arange(4)[:, None] ^ np.arange(4)])

    def measure(self, key: str) -> float:
        return float(find_measure(key).of(self.table))

    @property
    def p(self) -> float:
        return float(p_value(self.measure("chi_square")))

    @property
    def sentence(self) -> str:
        t = self.table
        if np.isnan(self.p):
            fixed = self.a if not t.a * t.not_a else self.b
            return f"Either every row or no row holds {fixed}, so it cannot be correlated with anything."
        confidence, overall = format_share(self.measure("confidence")), format_share(float(t.b / t.n))
        start = f"{confidence} of the rows with {self.a} hold {self.b}"
        if not t.cross:
            return f"{start}, just as among all rows: the two are independent."
        link, effect = ("against", "more") if t.cross > 0 else ("but so do", "less")
        return (
            f"{start}, {link} {overall} of all rows: {self.b} is {effect} likely with {self.a}. "
            f"χ² = {format_value(self.measure('chi_square'))} {self._significance()}."
        )

    def _significance(self) -> str:
        passed = [self.measure("chi_square") >= cutoff for cutoff in LEVELS.values()]
        verdict = (
            "is significant at the 5% level"
            if passed[0]
            else "is significant at the 10% level, but not at 5%"
            if passed[1]
            else "is not significant, even at the 10% level"
        )
        if self.expected.min() < _FEW_EXPECTED:
            return f"{verdict}, though with fewer than {_FEW_EXPECTED} rows expected in a cell the test is rough"
        return verdict
