"""The options that choose and tune the algorithm."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from fimviz.analysis.algorithms import ALGORITHMS
from fimviz.analysis.tuning import Tuning


@dataclass(frozen=True)
class Tunings:
    buckets: Annotated[int | None, Option(metavar="N", help="hash-buckets: how many buckets.")] = None
    parts: Annotated[int | None, Option(metavar="N", help="partition: how many parts.")] = None
    sample_size: Annotated[int | None, Option(metavar="N", help="sampling: transactions to draw.")] = None
    lowering: Annotated[str, Option(metavar="SHARE", help="sampling: how much of the threshold to keep.")] = str(
        Tuning.lowering
    )
    epsilon: Annotated[
        str | None, Option(metavar="SHARE", help="randomised: the error in a support; by default a fifth of it.")
    ] = None
    delta: Annotated[str, Option(metavar="SHARE", help="randomised: the chance of a larger error.")] = str(Tuning.delta)
    seed: Annotated[int, Option(metavar="N", help="Seeds the deal or the sample.")] = Tuning.seed


@dataclass(frozen=True)
class Method(Tunings):
    """`**vars(method)` are keywords of `mine_itemsets`."""

    algorithm: Annotated[str, Option(metavar="NAME", help=f"One of {', '.join(ALGORITHMS)}.")] = "auto"
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run partition on this Dask cluster.")] = None
    threads: Annotated[int | None, Option(metavar="N", help="By default, one for each core.")] = None
