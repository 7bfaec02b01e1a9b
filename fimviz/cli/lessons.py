"""What `fimviz trace` runs for each algorithm: its events to print, and its film to export."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fimviz.analysis.speedups.lessons import lessons as speedups
from fimviz.analysis.tuning import Tuning
from fimviz.analysis.typed import parse_items
from fimviz.cli.method import Tunings
from fimviz.cli.output import note
from fimviz.cli.reading import Reading
from fimviz.cli.sequences import LogColumns
from fimviz.cli.thresholds import Support
from fimviz.cli.trace import Choices
from fimviz.figures import lessons as films
from fimviz.figures.film import Film, scene_film
from fimviz.figures.generalised.films import gsp_film
from fimviz.figures.layouts import layered
from fimviz.figures.speedups.films import speedup_film
from fimviz.model.errors import FimvizError
from fimviz.model.names import Names, listed
from fimviz.model.thresholds import resolve_confidence
from fimviz.model.transactions import Transactions
from fimviz.model.types import Kind
from fimviz.scenes.correlated import correlated_scene
from fimviz.scenes.textbook.fold import check_drawable
from fimviz.scenes.textbook.rule_lattice import MOST_RULE_ITEMS, rule_sets, usual_rule_set
from fimviz.textbook import gsp as sequential
from fimviz.textbook.catalogue import ALGORITHMS, UNPRUNED, Algorithm, charm_in
from fimviz.textbook.correlated import Criteria
from fimviz.textbook.correlated_events import narrated_search
from fimviz.textbook.excerpt import MOST_ITEMS, excerpt, excerpt_note, frequent_among, usual_item_count
from fimviz.textbook.hash_lesson import HashProblem, apriori_levels, fullest_level, longest_row
from fimviz.textbook.recovery import recover
from fimviz.textbook.rule_pruning import all_rules, prune_rules
from fimviz.textbook.running import check_size, run_algorithm
from fimviz.textbook.sifting import sift
from fimviz.textbook.tally import Counts
from fimviz.trace import Event

# GSP reads every sequence at nearly every step, so its cap is this many items read.
_MOST_ITEMS_READ = 100_000_000


class Lesson(NamedTuple):
    names: Names
    events: Iterable[Event]
    film: Callable[[], Film]
    most_steps: int | None = None


@dataclass(frozen=True)
class Request:
    name: str
    file: Path
    reading: Reading
    columns: LogColumns
    support: Support
    choices: Choices
    tunings: Tunings
    as_film: bool
    # What a lesson on a part of the data says about itself.
    notes: list[str] = field(default_factory=list)

    @cached_property
    def whole(self) -> Transactions:
        return self.reading.read(self.file)

    @cached_property
    def db(self) -> Transactions:
        """A film needs small data; narration takes all that it is given."""
        return self.small() if self.as_film or self.choices.items else self.whole

    @property
    def min_count(self) -> int:
        return self.support.count(self.whole.total)

    def small(self) -> Transactions:
        whole = self.whole
        items = parse_items(whole.labels, self.choices.items or ()) or whole.most_frequent(usual_item_count(whole))
        if len(items) > MOST_ITEMS:
            raise FimvizError(f"--items names {len(items)} items; name at most {MOST_ITEMS}.")
        part = excerpt(whole, items)
        if sentence := excerpt_note(whole, part):
            note(sentence)
            self.notes.append(sentence)
        if len(items) < len(whole.labels):
            note(f"The items are {listed(part.labels)}; closed and maximal are judged among them only.")
        return part

    def mined(self, kind: Kind = "frequent") -> Counts:
        algorithm = ALGORITHMS["charm" if kind == "closed" else "apriori"]
        return run_algorithm(algorithm, self.db, self.min_count, kind=kind)[0].to_counts()


def _mining(request: Request, algorithm: Algorithm, film: Callable[[], Film]) -> Lesson:
    kind = request.choices.kind or algorithm.finds
    if request.as_film and kind != algorithm.finds:
        raise FimvizError("A film shows one stage; leave out --kind, and trace closed, maximal or from-closed next.")
    settings = request.db, request.min_count, kind, request.choices.max_len
    check_size(algorithm, *settings)
    return Lesson(request.db.names, algorithm.steps(*settings), film)


def _on_lattice(request: Request, algorithm: Algorithm) -> Lesson:
    settings = request.db, request.min_count, request.choices.max_len
    return _mining(request, algorithm, lambda: films.levelwise_film(algorithm, *settings))


def levelwise(request: Request) -> Lesson:
    return _on_lattice(request, (ALGORITHMS if request.choices.prune else ALGORITHMS | UNPRUNED)[request.name])


def hash_tree_counting(request: Request) -> Lesson:
    return _on_lattice(request, ALGORITHMS["hash-tree"])


def charm(request: Request) -> Lesson:
    order = request.choices.order
    return _mining(request, charm_in(order), lambda: films.charm_film(request.db, request.min_count, order))


def speedup(request: Request) -> Lesson:
    tuning = Tuning(**vars(request.tunings))
    settings = request.name, request.db, request.min_count, tuning
    return _mining(request, speedups(tuning)[request.name], lambda: speedup_film(*settings))


def sifting(request: Request) -> Lesson:
    kind: Kind = "closed" if request.name == "closed" else "maximal"
    db, frequent = request.db, request.mined()
    events = sift(frequent, kind, db.total, request.choices.max_len)
    return Lesson(db.names, events, lambda: films.sifting_film(frequent, kind, db.total, db.names))


def recovery(request: Request) -> Lesson:
    check_size(ALGORITHMS["charm"], request.db, request.min_count, "frequent")
    names, closed = request.db.names, request.mined("closed")
    return Lesson(names, recover(closed), lambda: films.recovery_film(closed, names))


def hash_tree(request: Request) -> Lesson:
    """With a threshold the candidates are a level of Apriori; without one, the rows of the file."""
    choices = request.choices
    if request.support == Support():
        if choices.transaction is None:
            raise FimvizError("Give a support threshold, or --transaction to walk a tree of the file's own rows.")
        labels = request.whole.labels
        problem = HashProblem.of([[labels[item] for item in row] for row in request.whole.rows], choices.transaction)
    else:
        db, levels = request.db, apriori_levels(request.db, request.mined())
        size = choices.level or fullest_level(levels)
        if size not in levels:
            raise FimvizError(f"Apriori counts no level {size} here; choose a --level from 1 to {max(levels)}.")
        transaction = parse_items(db.labels, choices.transaction or ()) or db.rows[longest_row(db)]
        problem = HashProblem(db.names, levels[size], transaction)
    shape = choices.modulus, choices.capacity
    return Lesson(problem.names, problem.steps(*shape), lambda: films.hash_tree_film(problem, *shape))


def rules(request: Request) -> Lesson:
    confidence = resolve_confidence(request.choices.min_confidence)
    if request.choices.itemset is None:
        db, counts = request.db, request.mined()
        itemset, events = usual_rule_set(rule_sets(counts)), all_rules(counts, confidence)
        if not itemset:
            raise FimvizError("No set of two or more items is frequent, so there is no rule; lower the support.")
    else:
        db = request.whole
        itemset = parse_items(db.labels, request.choices.itemset)
        if not 2 <= len(itemset) <= MOST_RULE_ITEMS:
            raise FimvizError(f"--itemset must name from 2 to {MOST_RULE_ITEMS} items, such as A,B,C.")
        least = 1 if request.support == Support() else request.min_count
        counts = frequent_among(db, itemset, least)
        if itemset not in counts:
            raise FimvizError(
                f"{db.names.itemset(itemset)} has a count of {db.count(itemset):,}, below the minimum of {least:,}; "
                "name a frequent set."
            )
        events = prune_rules(itemset, counts, confidence)
    return Lesson(db.names, events, lambda: films.rule_film(itemset, counts, db.names, confidence))


def correlated(request: Request) -> Lesson:
    db, criteria = request.small(), Criteria(request.min_count)
    check_drawable(2 ** len(db.labels) if request.as_film else 0)
    return Lesson(db.names, narrated_search(db, criteria), lambda: scene_film(correlated_scene(db, criteria), layered))


def gsp(request: Request) -> Lesson:
    db = request.columns.read(request.file, request.reading)
    min_count = request.support.count(len(db))
    if request.choices.items:
        db = db.project(parse_items(db.labels, request.choices.items))
    most_steps = _MOST_ITEMS_READ // (1 + int(db.item_counts.sum()))
    settings = db, min_count, request.choices.max_len
    return Lesson(db.names, sequential.gsp(*settings), lambda: gsp_film(*settings), most_steps)
