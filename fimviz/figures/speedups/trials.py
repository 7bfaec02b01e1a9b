"""The randomised approximation over many seeds: each estimate's error, and the failures against the bound."""

from fractions import Fraction

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.speedups.randomised import failure_bound
from fimviz.analysis.speedups.trials import SEEDS, Trial, run_trials
from fimviz.figures import theme
from fimviz.figures.film import Film, figure_film
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats, Ints
from fimviz.results.itemsets import Itemsets
from fimviz.scenes.labels import short_names
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Storyboard

_MOST_SETS_DRAWN = 10


def trials_film(db: Transactions, min_count: int, epsilon: Fraction) -> Film:
    """One frame for each failure chance δ, from the smallest sample to the largest. Some set must be frequent."""
    frequent, trials = run_trials(db, min_count, epsilon)
    short = short_names(db.labels)
    drawn = np.unique(np.linspace(0, len(frequent) - 1, _MOST_SETS_DRAWN).round().astype(int))
    places = np.arange(len(drawn)) + np.linspace(-0.34, 0.34, SEEDS)[:, None]
    board = Storyboard("Randomised approximation", slider="Sample size", key=short.key)
    table = board.table(f"Failures in {SEEDS} seeds", ["set", "support", "off by > ε", "missed"])
    supports = frequent.counts / db.total
    for trial in trials:
        errors = (trial.supports - supports)[:, drawn]
        strayed, missed = trial.strayed[:, drawn], trial.missed[:, drawn]
        for trace, dots in enumerate([~strayed & ~missed, strayed & ~missed, missed]):
            board.plot(f"data.{trace}.x", _rounded(places[dots]))
            board.plot(f"data.{trace}.y", _rounded(errors[dots]))
        board.plot("layout.shapes.0.x0", trial.size)
        board.plot("layout.shapes.0.x1", trial.size)
        board.count("bound δ", f"{trial.delta:.0%}")
        board.count("worst off", f"{_worst(trial.strayed):.1%}", Status.FAILED)
        board.count("worst missed", f"{_worst(trial.missed):.1%}", Status.FLAGGED)
        for at, itemset in enumerate(frequent.sets):
            off, lost = int(trial.strayed[:, at].sum()), int(trial.missed[:, at].sum())
            status = Status.FLAGGED if lost else Status.FAILED if off else Status.PLAIN
            table.put(itemset, short.itemset(itemset), f"{supports[at]:.1%}", off, lost, status=status)
        reading = f"{trial.size:,} (δ = {trial.delta:g})"
        board.frame(_sentence(trial, float(epsilon), db.total), value=1 - trial.delta, reading=reading)
    return figure_film(board, _figure(frequent, drawn, trials, float(epsilon), short))


def _worst(failures: Bools) -> float:
    return float(failures.mean(axis=0).max())


def _rounded(values: Floats) -> list[float]:
    return list(values.round(4).tolist())


def _sentence(trial: Trial, epsilon: float, total: int) -> str:
    if trial.size >= total:
        return (
            f"At δ = {trial.delta:g} the bound asks for more than all {counted(total, 'transaction')}, so the sample "
            "is the whole data and nothing can go wrong; raise ε, or choose larger data."
        )
    return (
        f"Approximate: in a sample of {trial.size:,}, a set is off by more than ε = {100 * epsilon:g}%, or missed, "
        f"with a chance of at most {trial.delta:.0%}. In {SEEDS} seeds the worst set was off in "
        f"{_worst(trial.strayed):.1%} and missed in {_worst(trial.missed):.1%}."
    )


def _figure(frequent: Itemsets, places: Ints, trials: list[Trial], epsilon: float, short: Names) -> go.Figure:
    drawn, of = frequent.take(places), len(frequent)
    sizes = [trial.size for trial in trials]
    reach = max(
        1.5 * epsilon, *(1.08 * np.abs(trial.supports - frequent.counts / frequent.total).max() for trial in trials)
    )
    which = f"{len(drawn)} of the {of} frequent sets" if len(drawn) < of else "the frequent sets"
    figure = theme.new_figure(
        margin={"t": 28, "b": 4},
        xaxis={
            "tickvals": list(range(len(drawn))),
            "ticktext": [theme.plain(short.itemset(itemset)) for itemset in drawn.sets],
            "range": [-0.6, len(drawn) - 0.4],
            "showgrid": False,
            "zeroline": False,
            "title": f"{which}, rarest first; a dot for each seed",
        },
        yaxis={"domain": [0.53, 1], "range": [-reach, reach], "title": "error in support", "tickformat": ".1~%"},
        xaxis2={"anchor": "y2", "title": "sample size", "range": [0.9 * sizes[0], 1.03 * sizes[-1]]},
        yaxis2={"domain": [0, 0.37], "range": [-0.05, 1.05], "anchor": "x2", "tickformat": ".0%", "title": "of seeds"},
    )
    dots = (("within ±ε", theme.BLUE, "circle"), ("off by more", theme.ORANGE, "circle"), ("missed", theme.PURPLE, "x"))
    for name, hue, symbol in dots:
        marker = {"color": hue.strong, "symbol": symbol, "size": 4 if hue is theme.BLUE else 7}
        opacity = 0.45 if hue is theme.BLUE else 1
        figure.add_scatter(mode="markers", marker=marker, opacity=opacity, name=name, hoverinfo="y", showlegend=False)
    below = {"xaxis": "x2", "yaxis": "y2", "hovertemplate": "%{y:.1%} at %{x:,}"}
    fine = np.linspace(sizes[0], sizes[-1], 60).round().astype(int).tolist()
    bound = [failure_bound(size, epsilon) for size in fine]
    line = {"color": theme.INK, "dash": "dash"}
    figure.add_scatter(x=fine, y=bound, name="stated bound δ", mode="lines", line=line, **below)
    observed = ([trial.strayed for trial in trials], [trial.missed for trial in trials])
    for (name, hue, symbol), failures in zip(dots[1:], observed, strict=True):
        marker = {"color": hue.strong, "symbol": symbol, "size": 7}
        worst = list(map(_worst, failures))
        name = name.replace("more", "more than ε")
        figure.add_scatter(x=sizes, y=worst, name=name, mode="lines+markers", marker=marker, **below)
    figure.add_shape(
        type="line", xref="x2", yref="y2 domain", y0=0, y1=1, line={"color": theme.BLUE.strong, "width": 2}
    )
    band = {"fillcolor": theme.BLUE.wash, "line": {"color": theme.THREAD, "width": 1}, "layer": "below"}
    return figure.add_shape(
        type="rect", xref="x domain", x0=0, x1=1, y0=-epsilon, y1=epsilon, name="within ±ε", showlegend=True, **band
    )
