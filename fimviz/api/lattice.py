"""The itemset lattice as a Plotly figure."""

from collections.abc import Iterable
from typing import Literal

import plotly.graph_objects as go

from fimviz.analysis.lattice.views import default_items, full_view, mined_view, neighbourhood
from fimviz.api.reading import read_transactions
from fimviz.figures.lattice import lattice_figure
from fimviz.figures.theme import themed
from fimviz.io.source import Source
from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import Share, resolve_min_count


def plot_lattice(
    db: Source,
    min_support: Share | None = None,
    *,
    min_count: int | None = None,
    items: Iterable[str] | None = None,
    view: Literal["all", "frequent", "closed", "neighbourhood"] = "all",
    classes: bool = False,
    dark: bool = False,
) -> go.Figure:
    """Draw the lattice at one threshold. Hovering over a set gives the reason for its label.

    The view "all" draws every set of up to ten `items`, by default the commonest, and "neighbourhood" draws what
    surrounds the set of `items`. "frequent" and "closed" draw those sets of the whole data. `classes` outlines the
    sets that share a closure. Closed and maximal are judged against the whole data in every view.
    """
    db = read_transactions(db)
    count = resolve_min_count(db.total, min_support, min_count)
    chosen = None if items is None else db.itemset([items] if isinstance(items, str) else items)
    if view == "all":
        drawn = full_view(db, default_items(db) if chosen is None else chosen)
    elif view == "neighbourhood" and chosen:
        drawn = neighbourhood(db, chosen)
    elif view in ("frequent", "closed") and chosen is None:
        drawn = mined_view(db, view, count, sliding=False)
    else:
        raise FimvizError(
            f"The view {view!r} cannot be drawn {'with' if chosen else 'without'} items; "
            "use 'all', 'neighbourhood' with items, or 'frequent' or 'closed' without them."
        )
    ringed = chosen if chosen and view == "neighbourhood" else ()
    return themed(lattice_figure(db, drawn, count, classes, ringed, titled=True), dark)
