import subprocess
import sys
from itertools import combinations

import pytest

import fimviz
from fimviz.analysis.lattice.views import full_view
from fimviz.figures import theme
from fimviz.figures.lattice import lattice_film
from fimviz.io.examples import load_example
from fimviz.model.transactions import Transactions
from fimviz.scenes.scene import Node
from fimviz.scenes.status import Status
from fimviz.scenes.support_sweep import SupportSweep, thresholds_of
from tests import oracle
from tests.apps import checked, open_page
from tests.support import ROOT


def everything(db):
    return full_view(db, tuple(range(len(db.labels))))


@pytest.mark.parametrize("seed", range(12))
def test_every_threshold_finds_a_frame_that_agrees_with_the_oracle(seed):
    baskets = oracle.random_baskets(seed, items=5)
    weights = [1 + (7 * row + seed) % 19 for row in range(len(baskets))]
    db = Transactions.from_baskets(baskets, weights)
    view = everything(db)
    film = lattice_film(db, view, 1)
    sweep = SupportSweep(db, view, [frame.value for frame in film.frames])
    for min_count in range(1, db.total + 1):
        at = film.frame_at(min_count)
        state = {key: value for frame in sweep.scene.frames[: at + 1] for key, value in frame.changes.items()}
        nodes = {key[1]: node for key, node in state.items() if isinstance(node, Node)}
        statuses = {Status.MAXIMAL, Status.CLOSED, Status.FREQUENT}
        for kind, weakest in (("frequent", Status.FREQUENT), ("closed", Status.CLOSED), ("maximal", Status.MAXIMAL)):
            drawn = {frozenset(db.labels[item] for item in key) for key in nodes if nodes[key].status in statuses}
            assert drawn == oracle.itemsets(baskets, min_count, kind, weights).keys()
            assert getattr(sweep.sizes[at], kind) == len(drawn)
            statuses.remove(weakest)


@pytest.mark.parametrize(
    ("example", "count", "sizes"),
    [("bookshop", 3, (19, 7, 2)), ("five-baskets", 2, (14, 9, 4)), ("nine-orders", 2, (13, 9, 3))],
)
def test_published_counts(example, count, sizes):
    db = load_example(example)
    assert SupportSweep(db, everything(db), [count]).sizes == [sizes]


def test_the_slider_stops_at_the_count_that_was_asked_for():
    db = Transactions.from_baskets(["AB", "A"], [100, 900])
    assert thresholds_of(everything(db), db.total, including=99) == [1, 99, 100, 1000]


def test_closure_classes_of_the_bookshop():
    db = load_example("bookshop")
    state = SupportSweep(db, everything(db), [3], classes=True).scene.state
    regions = [value for key, value in state.items() if key[0] == "region" and value and value.kind == "class"]
    classes = {frozenset(map(db.names.itemset, region.members)) for region in regions}
    assert len(classes) == 6
    assert {"A", "AC", "AW", "ACW"} in classes


def test_plot_lattice_shows_counts_rows_and_reasons():
    figure = fimviz.plot_lattice(load_example("bookshop"), min_count=3)
    labels, _, hovers = figure.data
    assert figure.layout.title.text.startswith("At a minimum of 3 rows, 19 of 31")
    assert {"".join(chosen) for size in range(1, 6) for chosen in combinations("ACDTW", size)} <= set(labels.text)
    assert labels.text[labels.text.index("AW") + 1] == "4 · 1345"
    assert any("AW is not closed: ACW has the same 4 rows." in hover for hover in hovers.hovertext)


@pytest.mark.parametrize(
    ("options", "nodes"),
    [
        ({"items": ["a", "W"]}, 3),
        ({"view": "frequent"}, 19 + 2),
        ({"view": "closed"}, 7),
        ({"view": "neighbourhood", "items": ["A", "W"]}, 3 + 7),
    ],
)
def test_plot_lattice_views(options, nodes):
    figure = fimviz.plot_lattice(load_example("bookshop"), "50%", **options)
    assert len(figure.data[2].x) == nodes + 1


@pytest.mark.parametrize("view", ["all", "frequent", "closed"])
def test_plot_lattice_with_nothing_frequent(view):
    figure = fimviz.plot_lattice([["A"], ["B"]], min_count=9, view=view, dark=True)
    assert "∅" in figure.data[0].text
    assert figure.layout.template.layout.paper_bgcolor == theme.DARK[theme.PAPER]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"items": ["X"]}, "no item 'X'"), ({"view": "neighbourhood"}, "without items"), ({"items": []}, "not 0")],
)
def test_plot_lattice_refusals(options, message):
    with pytest.raises(fimviz.FimvizError, match=message):
        fimviz.plot_lattice(load_example("bookshop"), min_count=3, **options)


def test_item_names_stay_text_in_the_figure():
    figure = fimviz.plot_lattice(Transactions.from_baskets([["<b>x</b>", "$y$"]]), min_count=1)
    shown = [*figure.data[0].text, *figure.data[1].text]
    assert "&lt;b&gt;x&lt;/b&gt;" in shown
    assert not any("<b>x" in text or "$" in text for text in [*shown, *figure.data[2].hovertext])


@pytest.mark.parametrize(
    ("settings", "scope"),
    [
        ({}, "All 31 sets of 5 items"),
        ({"view": "frequent", "classes": True}, "The frequent sets"),
        ({"view": "closed"}, "The closed sets"),
        ({"view": "neighbourhood", "around": ["A", "W"]}, "AW with its 2 subsets and its 7 supersets"),
    ],
)
def test_the_page_says_what_it_draws(settings, scope):
    app = open_page("lattice", **settings)
    assert not app.error
    assert any(scope in caption.value.replace("\\", "") for caption in app.sidebar.caption)


def test_the_page_lists_the_rows_of_the_selected_set():
    app = checked(open_page("lattice").button(key="try-Why is AW not closed?").click().run())
    assert list(app.dataframe[0].value["Row"]) == [1, 3, 4, 5]


def test_a_lesson_on_small_data_does_not_load_numba():
    script = (
        "import sys; from tests.apps import open_page\n"
        "for view in 'all', 'frequent', 'closed', 'neighbourhood': open_page('lattice', view=view, selected=['A'])\n"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
