"""One quantitative rule tried with every interval of its column: how the cuts make and break it."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np

from fimviz.analysis.generalised.histograms import Split, bulk, split_histogram
from fimviz.analysis.generalised.quantitative import Discretised, Interval, Scale
from fimviz.measures.wording import format_share
from fimviz.model.names import counted
from fimviz.model.types import Itemset
from fimviz.results.rules import Rules

Verdict = Literal["holds", "too rare", "too weak"]


class Trial(NamedTuple):
    interval: Interval
    both: int
    antecedent_count: int
    verdict: Verdict

    @property
    def confidence(self) -> float:
        return self.both / self.antecedent_count if self.antecedent_count else np.nan


@dataclass(frozen=True, eq=False)
class Trials:
    """The rules `context`, interval → `outcome`. The histogram is of the rows that hold the context."""

    scale: Scale
    context: str
    outcome: str
    trials: tuple[Trial, ...]
    histogram: Split

    @property
    def sentence(self) -> str:
        holding = [trial for trial in self.trials if trial.verdict == "holds"]
        common = [trial for trial in self.trials if trial.verdict != "too rare"]
        best = (
            max(holding or common, key=attrgetter("confidence")) if common else max(self.trials, key=attrgetter("both"))
        )
        rule = f"{', '.join(filter(None, [self.context, self.scale.item(best.interval)]))} → {self.outcome}"
        facts = f"count {best.both:,}, confidence {format_share(best.confidence)}"
        if not holding:
            return f"No interval makes the rule hold. The nearest, {rule}, is {best.verdict}: {facts}."
        merged = all(trial.interval.end - trial.interval.first > 1 for trial in holding)
        return (
            f"{rule} holds with {facts}. It holds for {len(holding)} of {counted(len(self.trials), 'interval')}"
            f"{', and only after merging' if merged else ''}."
        )


def try_intervals(data: Discretised, scale: Scale, context: Itemset, outcome: Itemset, rules: Rules) -> Trials:
    """Judged at the thresholds of `rules`."""
    db = data.db
    in_context = (db.rows.how_many_of(context) == len(context)) & (scale.bins >= 0)
    has_outcome = db.rows.how_many_of(outcome) == len(outcome)

    def judge(interval: Interval, both: int, left: int) -> Trial:
        if both < rules.min_count:
            return Trial(interval, both, left, "too rare")
        return Trial(interval, both, left, "holds" if both >= rules.min_confidence * left else "too weak")

    lefts, boths = (scale.counts(db.weights * rows).tolist() for rows in (in_context, in_context & has_outcome))
    known = scale.bins >= 0
    low, high = bulk(scale.values[known])
    if not all(low < cut < high for cut in scale.edges[1:-1]):
        low, high = scale.edges[0], scale.edges[-1]
    histogram = split_histogram(scale.values[known], (db.weights * in_context)[known], has_outcome[known], low, high)
    return Trials(
        scale,
        ", ".join(map(db.names.item, context)),
        ", ".join(map(db.names.item, outcome)),
        tuple(map(judge, scale.intervals, boths, lefts, strict=True)),
        histogram,
    )


def telling_outcome(data: Discretised, place: int, min_count: int) -> Itemset:
    """The item that depends most on the column at this place, by chi-square. Plain and common items come first."""
    db, scale = data.db, data.scales[place]
    plain, other, common = data.scale_of < 0, data.scale_of != place, db.item_counts >= 2 * min_count
    candidates = next(filter(np.any, [plain & common, other & common, plain, other]), None)
    if candidates is None:
        return ()
    owners, width = db.rows.owners, len(scale.edges)
    cells = db.rows.items.astype(np.int64) * width + scale.bins[owners] + 1
    observed = np.bincount(cells, db.weights[owners], len(db.labels) * width).reshape(-1, width)
    shares = db.item_counts[:, None] / db.total
    expected = shares * np.bincount(scale.bins + 1, db.weights, width)
    chi_square = ((observed - expected) ** 2 / (expected * (1 - shares) + 1e-9)).sum(axis=1)
    # Of two complementary items, which tie, the first is taken.
    return (int(np.argmax(np.where(candidates, chi_square.round(3), -1))),)
