"""What an exercise is, and how an answer to it is marked."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from fimviz.model.transactions import Transactions
from fimviz.trace import Event, Steps, record

_MOST_EVENTS = 10_000


class Option(NamedTuple):
    """`reason` says why it is or is not to be marked, and `step` is the narration of the step that decides it."""

    label: str
    right: bool
    reason: str
    step: str


@dataclass(frozen=True)
class Question:
    prompt: str
    options: tuple[Option, ...]
    single: bool = False

    @property
    def answer(self) -> list[str]:
        return [option.label for option in self.options if option.right]

    def mistakes(self, marked: Collection[str]) -> list[Option]:
        """The options wrongly marked or wrongly left out. A question of one answer has at most one mistake."""
        wrong = [option for option in self.options if option.right != (option.label in marked)]
        return sorted(wrong, key=lambda option: option.right)[:1] if self.single else wrong


@dataclass(frozen=True)
class Exercise:
    """`given` holds the lines that, with the task, let it be solved on paper."""

    task: str
    given: tuple[str, ...]
    questions: tuple[Question, ...]


def first_telling[T](attempt: Callable[[Random], T | None], seed: int) -> T:
    """Draw data until the case that the exercise is about occurs."""
    random = Random(seed)
    while (exercise := attempt(random)) is None:
        pass
    return exercise


# Of a generator's methods, Python promises only `random` to give the same numbers in every version.
def some_of[T](random: Random, pool: Sequence[T], how_many: int) -> list[T]:
    return sorted(pool, key=lambda _: random.random())[:how_many]


def random_baskets(random: Random, items: str, rows: int, density: float) -> Transactions:
    """Made-up rows of at least two items each, with every item used."""
    while True:
        baskets = [[item for item in items if random.random() < density] for _ in range(rows)]
        if min(map(len, baskets)) >= 2 and set().union(*baskets) == set(items):
            return Transactions.from_baskets(baskets)


def rows_line(db: Transactions) -> str:
    return "Rows: " + ",  ".join(f"{at} {db.names.itemset(row)}" for at, row in enumerate(db.rows, 1))


def events_of(steps: Steps[object]) -> tuple[Event, ...]:
    return record(steps, _MOST_EVENTS).events
