"""What a sample of each column looks like, and the options as positions of columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow.compute as pc

from fimviz.io.layouts.plan import Columns
from fimviz.io.layouts.words import ABSENT, MISSING, NO, YES, Role, Shape, role_of, shape_of, stem_of
from fimviz.io.options import NONE, AmbiguousError, Choice, ReadOptions
from fimviz.io.sheet import Sheet

_MOSTLY = 0.95
_SHAPED_VALUES = 300
_FLAG_SPELLINGS = 12


@dataclass(frozen=True, eq=False)
class Profile:
    sheet: Sheet
    at: int

    @property
    def name(self) -> str:
        return self.sheet.names[self.at]

    @cached_property
    def role(self) -> Role | None:
        """An unnamed column is a row number only where pandas and R put one."""
        heading = self.sheet.heading(self.at)
        role = role_of(heading) if self.sheet.has_header and (heading or self.at == 0) else None
        return None if role == "row number" and heading and self._repeats_in_sample else role

    @cached_property
    def values(self) -> Counter[str]:
        """The sample's texts, blanks too."""
        sample = self.sheet.column(self.at).sample()
        return Counter(dict(zip(sample.texts.to_pylist(), np.bincount(sample.codes).tolist(), strict=True)))

    @cached_property
    def shapes(self) -> Counter[Shape]:
        """The shapes of the filled cells."""
        shapes: Counter[Shape] = Counter()
        for text, count in self.values.most_common(_SHAPED_VALUES):
            shapes[shape_of(text)] += count
        del shapes["blank"]
        return shapes

    def mostly(self, *shapes: Shape) -> bool:
        return sum(self.shapes[shape] for shape in shapes) >= _MOSTLY * self.shapes.total() > 0

    @property
    def is_empty(self) -> bool:
        return set(self.values) <= {""} and bool(self.sheet.column(self.at).blank.all())

    @property
    def is_numeric(self) -> bool:
        return self.at not in self.sheet.dialect.nominal and self.mostly("whole", "number")

    @property
    def is_time(self) -> bool:
        return self.mostly("time") or (self.role == "time" and (self.distinct > 7 or self.mostly("whole")))

    @cached_property
    def is_flag(self) -> bool:
        """Yes and no, in any spelling. The letters x and y are two categories, though each may be a tick."""
        if len(self.values) > _FLAG_SPELLINGS:
            return False
        words = {text.lower() for text in self.values} - MISSING
        letters = {word for word in words if len(word) == 1}
        two_ticks = len(letters & YES) > 1 or len(letters & NO) > 1
        return words <= YES | ABSENT | {"1", "0.0", "1.0"} and not two_ticks

    @cached_property
    def distinct(self) -> int:
        """The number of different filled cells in the whole column."""
        return int(pc.not_equal(self.sheet.column(self.at).texts, "").true_count)

    @property
    def in_runs(self) -> bool:
        """The lines of each value stand together."""
        return 1 + int(np.count_nonzero(np.diff(self.sheet.column(self.at).codes))) == self.distinct

    @property
    def _repeats_in_sample(self) -> bool:
        return any(count > 1 for text, count in self.values.items() if text)

    @cached_property
    def is_unique(self) -> bool:
        if self._repeats_in_sample:
            return False
        return 0 < self.distinct == self.sheet.height - int(self.sheet.column(self.at).blank.sum())

    @cached_property
    def counts_rows(self) -> bool:
        """1, 2, 3 or T1, T2, T3 or 100, 200, 300, all the way down."""
        if not (self.mostly("whole", "code") and self.is_unique and "" not in self.values):
            return False
        column = self.sheet.column(self.at)
        digits = pc.replace_substring_regex(column.texts, r"^\D*|\.0+$", "")
        if pc.match_substring_regex(digits, r"^\d{1,18}$").false_count:
            return False
        numbers = digits.cast("int64").to_numpy()[column.codes]
        return len(numbers) > 1 and bool((np.diff(numbers) == (100 if numbers[:2].tolist() == [100, 200] else 1)).all())

    @property
    def is_zero_padded(self) -> bool:
        """Codes such as 007, which are names and not numbers."""
        return any(text.isdecimal() and len(text) > 1 and text[0] == "0" for text in self.values)

    @cached_property
    def stems(self) -> set[str | None]:
        return {stem_of(text) for text, _ in self.values.most_common(_SHAPED_VALUES) if text}


class Survey:
    """A sheet with the user's options: what the rules for each layout look at."""

    def __init__(self, sheet: Sheet, options: ReadOptions) -> None:
        self.sheet, self.options = sheet, options
        self._profiles: dict[int, Profile] = {}
        self.ids = self._find(options.id)
        self.items = self._find(options.item)
        self.quantity = next(iter(self._find([options.quantity])), None)
        self.status = next(iter(self._find([options.status])), None)
        self.weight = next(iter(self._find([options.weight])), None)
        self.ignored = {*self._find(options.ignore), *sheet.dialect.set_aside}

    def _find(self, names: Sequence[str | None]) -> Columns:
        wanted = [name for name in names if name is not None and (name != NONE or name in self.sheet.names)]
        return tuple(dict.fromkeys(map(self.sheet.find, wanted)))

    def __getitem__(self, at: int) -> Profile:
        if at not in self._profiles:
            self._profiles[at] = Profile(self.sheet, at)
        return self._profiles[at]

    @cached_property
    def free(self) -> list[Profile]:
        """The named columns that the options leave open."""
        taken = {*self.ids, *self.items, self.quantity, self.status, self.weight, *self.ignored}
        width = len(self.sheet.dialect.header) or self.sheet.width
        return [
            self[at] for at in range(width) if at not in taken and (self.sheet.heading(at) or not self[at].is_empty)
        ]

    def with_role(self, *roles: Role) -> list[Profile]:
        return [column for column in self.free if column.role in roles]

    def row_ids(self, besides: Sequence[int] = ()) -> Columns:
        """The column that names each row, where a row is a transaction."""
        if self.options.id:
            return self.ids
        for role in ("basket", "id", "customer", "row number"):
            for column in self.free:
                if column.role == role and column.at not in besides and column.is_unique:
                    return (column.at,)
        first = self[0]
        return (0,) if 0 not in besides and 0 not in self.ignored and first.is_unique and not first.is_time else ()

    def choice(self, label: str, **changes: Any) -> Choice:
        return Choice(label, replace(self.options, **changes))

    def ask(self, question: str, choices: Sequence[Choice]) -> AmbiguousError:
        return AmbiguousError(question, choices, self.options)

    def option_names(self, columns: Sequence[int]) -> tuple[str, ...]:
        """How these columns are given in an option."""
        return tuple(self.sheet.names[at] if self.sheet.heading(at) else str(at + 1) for at in columns)


def positions(columns: Sequence[Profile]) -> Columns:
    return tuple(column.at for column in columns)
