"""Each exact speed-up as a film, on data of a few items."""

from fimviz.analysis.speedups.lessons import LESSON_PARTS
from fimviz.analysis.speedups.miners import TextbookMiner
from fimviz.analysis.speedups.partition import partition
from fimviz.analysis.speedups.parts import HeldParts, deal
from fimviz.analysis.speedups.sampling import sampling
from fimviz.analysis.tuning import Tuning
from fimviz.figures.film import Film, scene_film
from fimviz.figures.layouts import grid, layered
from fimviz.figures.speedups.buckets import buckets_film
from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.scenes.speedups.partition import PartitionFold
from fimviz.scenes.speedups.reduction import SKIPPED, ReductionFold
from fimviz.scenes.speedups.sampling import SamplingFold
from fimviz.textbook.reduction import Reduction

MOST_ITEMS = 8
MOST_BUCKETS = 17
MOST_PARTS = 6
LESSON_BUCKETS = 7


def _buckets(db: Transactions, min_count: int, tuning: Tuning) -> Film:
    return buckets_film(db, min_count, tuning.buckets or LESSON_BUCKETS)


def _reduction(db: Transactions, min_count: int, tuning: Tuning) -> Film:
    steps = (event for event in Reduction(db, min_count).steps() if not isinstance(event, SKIPPED))
    return scene_film(ReductionFold(db).play(steps), layered)


def _partition(db: Transactions, min_count: int, tuning: Tuning) -> Film:
    parts = deal(db, tuning.parts or LESSON_PARTS, tuning.seed)
    return scene_film(PartitionFold(parts).play(partition(HeldParts(parts, TextbookMiner()), min_count)), grid)


def _sampling(db: Transactions, min_count: int, tuning: Tuning) -> Film:
    steps = sampling(HeldParts([db], TextbookMiner()), min_count, tuning)
    return scene_film(SamplingFold(db.names).play(steps), layered)


FILMS = {"hash-buckets": _buckets, "reduction": _reduction, "partition": _partition, "sampling": _sampling}


def speedup_film(key: str, db: Transactions, min_count: int, tuning: Tuning) -> Film:
    if len(db.labels) > MOST_ITEMS or (tuning.buckets or 1) > MOST_BUCKETS or (tuning.parts or 1) > MOST_PARTS:
        raise TooLargeError(
            f"A film of a speed-up takes up to {MOST_ITEMS} items, {MOST_BUCKETS} buckets and {MOST_PARTS} parts; "
            "choose fewer."
        )
    return FILMS[key](db, min_count, tuning)
