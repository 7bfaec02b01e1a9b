"""Buckets filling against the threshold. Each bar is stacked from its pairs, and the pairs are listed below it."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import plotly.graph_objects as go

from fimviz.figures import theme
from fimviz.figures.film import Film, figure_film
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.labels import short_names
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Storyboard
from fimviz.textbook.buckets import PSEUDOCODE, BucketsWeighed, HashBuckets, LightBucket, PairHash, PairsHashed
from fimviz.textbook.level_events import JoinStarted, Judged, Listed, PassStarted
from fimviz.textbook.rows import rows_of
from fimviz.trace import Event, Grain


class _Fate(NamedTuple):
    words: str
    sign: str
    hue: theme.Hue
    status: Status


_OPEN = _Fate("undecided", "", theme.SKY, Status.PLAIN)
_RARE_ITEM = _Fate("has a rare item", "", theme.GREY, Status.INFREQUENT)
_RULED_OUT = _Fate("ruled out", "✕ ", theme.ORANGE, Status.PRUNED)
_FALSE_SURVIVOR = _Fate("false survivor", "! ", theme.PURPLE, Status.FLAGGED)
_FREQUENT = _Fate("frequent", "✓ ", theme.BLUE, Status.FREQUENT)
_COUNTED_FATES = (_RULED_OUT, _FALSE_SURVIVOR, _FREQUENT)


def buckets_film(db: Transactions, min_count: int, buckets: int) -> Film:
    """Passes 1 and 2, after which the search is Apriori's."""
    events = list(HashBuckets(db, min_count, buckets).steps(max_len=2))
    fold = _BucketFold(db, min_count, PairHash(len(db.labels), buckets))
    fold.play(events)
    return figure_film(fold.board, fold.figure())


class _BucketFold:
    def __init__(self, db: Transactions, min_count: int, hash_of: PairHash) -> None:
        self._names, self._short = db.names, short_names(db.labels)
        self._min_count, self._hash = min_count, hash_of
        pairs = combinations(range(len(db.labels)), 2)
        self._buckets: dict[Itemset, int] = {pair: hash_of(*pair) for pair in pairs}
        self._fates = dict.fromkeys(self._buckets, _OPEN)
        self._counts = Counter[Itemset]()
        self._loads = [0] * hash_of.buckets
        stops = {"light": "next pair ruled out", "survivor": "next false survivor"}
        self.board = Storyboard("Hash buckets", code=PSEUDOCODE, stops=stops, key=self._short.key)
        self._data = self.board.table("Data", ["row", "items"])
        for row in rows_of(db):
            self._data.put(
                row.position, row.name + f" ×{row.weight:,}" * (row.weight != 1), self._short.itemset(row.items)
            )

    def play(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Listed():
                    self._draw()
                    self.board.frame(self._opening(), grain=Grain.PHASE, line="list")
                case PairsHashed():
                    self._fill(event)
                case BucketsWeighed() | JoinStarted() | PassStarted(size=2):
                    self._draw()
                    self.board.narrate(event, self._names)
                case Judged(itemset=(item,), frequent=False):
                    self._decide([pair for pair in self._fates if item in pair], _RARE_ITEM)
                    self.board.narrate(event, self._names)
                case LightBucket(itemset):
                    self._decide([itemset], _RULED_OUT)
                    self.board.narrate(event, self._names, ["light"])
                case Judged(itemset=(_, _)):
                    self._judge(event)
        self._draw()
        self.board.frame(self._closing(), grain=Grain.PHASE, line="end")

    def _opening(self) -> str:
        return (
            f"Pass 1 counts the items, and also adds every pair of every row to one of "
            f"{counted(self._hash.buckets, 'bucket')}: items of rank x and y go to ({self._hash.base}x + y) "
            f"mod {self._hash.buckets}."
        )

    def _closing(self) -> str:
        ruled_out, false, frequent = (list(self._fates.values()).count(fate) for fate in _COUNTED_FATES)
        return (
            f"Of the {counted(ruled_out + false + frequent, 'pair')} that Apriori would count, the buckets ruled out "
            f"{ruled_out:,} and let {counted(false, 'false survivor')} through. From here on the search is Apriori's."
        )

    def _fill(self, event: PairsHashed) -> None:
        self._counts.update(dict.fromkeys(event.pairs, event.row.weight))
        for bucket, load in zip(event.buckets.tolist(), event.loads.tolist(), strict=True):
            self._loads[bucket] = load
        self._draw(event.pairs)
        self._data.mark(event.row.position, Status.MATCHED)
        self.board.narrate(event, self._names)
        self._data.mark(event.row.position, Status.PLAIN)

    def _judge(self, event: Judged) -> None:
        self._decide([event.itemset], _FREQUENT if event.frequent else _FALSE_SURVIVOR)
        if event.frequent:
            self.board.narrate(event, self._names)
            return
        bucket = self._buckets[event.itemset]
        excuse = f"It is a false survivor: other pairs lifted its bucket {bucket} to {self._loads[bucket]:,}."
        self.board.frame(f"{event.narrate(self._names)} {excuse}", line=event.line, tags=["survivor"])

    def _decide(self, pairs: Sequence[Itemset], fate: _Fate) -> None:
        self._fates |= dict.fromkeys(pairs, fate)
        self._draw(pairs)

    def _draw(self, in_hand: Sequence[Itemset] = ()) -> None:
        filled = Counter[int]()
        bases = []
        for pair, bucket in self._buckets.items():
            bases.append(filled[bucket])
            filled[bucket] += self._counts[pair]
        hues = [theme.GREEN if fate is _OPEN and pair in in_hand else fate.hue for pair, fate in self._fates.items()]
        changes: dict[str, object] = {
            "0.y": [self._counts[pair] for pair in self._buckets],
            "0.base": bases,
            "1.text": [fate.sign + theme.plain(self._short.itemset(pair)) for pair, fate in self._fates.items()],
            "2.y": list(self._loads),
            "2.text": [f"<b>{load:,}</b>" for load in self._loads],
            "2.textfont.color": [theme.INK if load >= self._min_count else theme.ORANGE.strong for load in self._loads],
        }
        for trace in (0, 1):
            changes[f"{trace}.marker.color"] = [hue.soft for hue in hues]
            changes[f"{trace}.marker.line.color"] = [hue.strong for hue in hues]
            changes[f"{trace}.marker.line.width"] = [3 if pair in in_hand else 1.2 for pair in self._buckets]
        for path, value in changes.items():
            self.board.plot(f"data.{path}", value)
        for fate in _COUNTED_FATES:
            self.board.count(fate.words, list(self._fates.values()).count(fate), fate.status)

    def figure(self) -> go.Figure:
        """Drawn after the play, when the height of the bars is known."""
        places = list(self._buckets.values())
        depths = [places[:at].count(bucket) for at, bucket in enumerate(places)]
        rows = max([3, *(depth + 1 for depth in depths)])
        shelf = min(0.45, 0.062 * rows)
        pairs = {
            "x": places,
            "text": [theme.plain(self._short.itemset(pair)) for pair in self._buckets],
            "hovertext": [theme.plain(self._names.itemset(pair)) for pair in self._buckets],
            "hoverinfo": "text",
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "textfont": {"color": theme.INK, "size": 14},
            "showlegend": False,
        }
        buckets = list(range(self._hash.buckets))
        figure = theme.new_figure(
            barmode="overlay",
            uniformtext={"minsize": 10, "mode": "hide"},
            margin={"t": 30, "r": 8, "b": 4},
            xaxis={"tickvals": buckets, "range": [-0.6, len(buckets) - 0.4], "tickfont": {"size": 14, "weight": 700}},
            yaxis={"domain": [shelf + 0.075, 1], "range": [0, 1.14 * max(self._min_count, *self._loads)]},
            yaxis2={"domain": [0, shelf], "range": [rows, -0.1], "showticklabels": False, "showgrid": False},
        )
        figure.update_layout(
            yaxis={"title": {"text": "count in the bucket", "standoff": 12}, "ticklabelstandoff": 6},
            yaxis2={"title": "its pairs", "zeroline": False},
        )
        figure.add_bar(y=[0] * len(places), width=0.74, **pairs)
        figure.add_bar(y=[0.8] * len(places), base=depths, width=0.74, yaxis="y2", **pairs)
        figure.add_scatter(
            x=buckets, mode="text", textposition="top center", textfont_size=15, hoverinfo="skip", showlegend=False
        )
        for fate in (_RARE_ITEM, *_COUNTED_FATES):
            swatch = {"symbol": "square", "size": 13, "color": fate.hue.soft}
            line = {"color": fate.hue.strong, "width": 1.2}
            figure.add_scatter(x=[None], mode="markers", marker=swatch | {"line": line}, name=fate.sign + fate.words)
        threshold = {"color": theme.INK, "width": 1.5, "dash": "dash"}
        name = f"minimum count {self._min_count:,}"
        return figure.add_hline(self._min_count, line=threshold, opacity=0.55, name=name, showlegend=True)
