"""The choices in reading a file, and the refusal to make one for the user."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from fimviz.model.errors import FimvizError
from fimviz.model.names import listed

Layout = Literal["baskets", "long", "one-hot", "table"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)

# Given for a column or an item separator, it says that there is none, where one would be looked for.
NONE = "none"
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


@dataclass(frozen=True)
class ReadOptions:
    """What is left unset is found from the data. A column is given by its name, or its number from 1."""

    layout: Layout | None = None
    id: tuple[str, ...] = ()
    item: tuple[str, ...] = ()
    quantity: str | None = None
    status: str | None = None
    weight: str | None = None
    ignore: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    fill_down: bool | None = None
    keep_case: bool = False
    letters: bool = False
    bins: int = 4
    header: bool | None = None
    skip_rows: int | None = None
    separator: str | None = None
    item_separator: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name in ("id", "item", "ignore", "drop"):
            object.__setattr__(self, name, _as_tuple(getattr(self, name)))
        if self.layout not in (None, *LAYOUTS):
            raise FimvizError(f"There is no layout {self.layout!r}; choose {listed(LAYOUTS, 'or')}.")
        if self.bins < 0 or self.bins == 1:
            raise FimvizError(f"--bins is {self.bins}, but it must be 2 or more, or 0 to keep numbers as they are.")
        if self.skip_rows is not None and self.skip_rows < 0:
            raise FimvizError(f"--skip-rows is {self.skip_rows}, but it must be 0 or more.")

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> ReadOptions:
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in keywords if name not in known]:
            raise FimvizError(f"There is no reading option {unknown[0]!r}; the options are {listed(known)}.")
        return cls(**keywords)

    def given(self) -> dict[str, Any]:
        """The options that are set, as keywords of `read_transactions`."""
        values = {field.name: (getattr(self, field.name), field.default) for field in fields(self)}
        return {name: value for name, (value, default) in values.items() if value != default}

    def flags(self) -> list[str]:
        """The options that are set, as words of a command line."""
        words = []
        for name, value in self.given().items():
            flag = name.replace("_", "-")
            if isinstance(value, bool):
                words.append(f"--{flag}" if value else f"--no-{flag}")
            else:
                words += [word for each in _as_tuple(value) for word in (f"--{flag}", each)]
        return words


def _as_tuple(value: object) -> tuple[str, ...]:
    if value is None:
        return ()
    return tuple(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else (str(value),)


def separator_sign(given: str) -> str:
    """The character meant by "tab", "\\t" or ";"."""
    sign = SEPARATORS.get(given.lower(), given.replace("\\t", "\t"))
    if len(sign) != 1 or not sign.isascii() or sign in '"\r\n':
        raise FimvizError(f"{given!r} cannot be a separator; give one sign, or {listed([*SEPARATORS], 'or')}.")
    return sign


def separator_name(sign: str) -> str:
    return next((name for name, known in SEPARATORS.items() if known == sign), sign)


@dataclass(frozen=True)
class Choice:
    label: str
    options: ReadOptions


class AmbiguousError(FimvizError):
    """The data has several sensible readings. `asked` holds the options that left the question open."""

    def __init__(self, question: str, choices: Sequence[Choice], asked: ReadOptions) -> None:
        self.question, self.choices, self.asked = question, tuple(choices), asked
        ways = [f"  {choice.label}: {shlex.join(self._added(choice))}" for choice in choices]
        super().__init__("\n".join([f"{question} Choose one:", *ways]))

    def _added(self, choice: Choice) -> list[str]:
        known = self.asked.given()
        added = {name: value for name, value in choice.options.given().items() if known.get(name) != value}
        return ReadOptions.of(added).flags()

    def __reduce__(self) -> tuple[type[AmbiguousError], tuple[object, ...]]:
        return AmbiguousError, (self.question, self.choices, self.asked)
