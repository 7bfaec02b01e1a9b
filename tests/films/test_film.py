import json
from itertools import combinations

import pytest

from fimviz.figures import looks, theme
from fimviz.figures.export import film_html
from fimviz.figures.film import scene_film
from fimviz.figures.layouts import tree
from fimviz.scenes.labels import short_names
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Status


def played(film, until):
    """What the player holds at a frame: the values of each kind of channel, by address."""
    data, held = json.loads(film.json), {}
    for frame in data["frames"][: until + 1]:
        held |= dict(zip(frame["changes"][::2], frame["changes"][1::2], strict=True))
    shown = {}
    for channel, value in held.items():
        kind, *address = data["channels"][channel]
        if data["values"][value] is not None:
            words = data["figure"]["data"][0]["text"][address[0]] if kind == "text" else tuple(address)
            shown.setdefault(kind, {})[words] = data["values"][value]
    return shown


def test_a_frame_keeps_only_what_changed():
    scene = Scene("film")
    scene.add("a", "A")
    scene.add("b", "B")
    scene.frame("Two nodes.")
    scene.update("a", Status.PLAIN)
    scene.update("b", Status.CLOSED)
    scene.frame("B is closed.")
    assert list(scene.frames[1].changes) == [("node", "b")]


def test_a_ring_lasts_one_frame_unless_it_is_renewed():
    scene = Scene("film")
    scene.add("a", "A")
    for ringed in (False, True, True, False):
        scene.ring(*["a"] * ringed)
        scene.frame("A frame.")
    film = scene_film(scene, tree)
    assert [len(played(film, at)["path"]) for at in range(4)] == [1, 2, 2, 1]


def test_a_renamed_node_keeps_its_edge_and_a_hidden_one_loses_it():
    scene = Scene("film")
    scene.add("parent", "A")
    scene.add("child", "AT", parent="parent")
    scene.frame("A tree.")
    scene.update("parent", label="AC")
    scene.frame("Renamed.")
    scene.decide("child", Status.HIDDEN)
    scene.frame("Gone.")
    film = scene_film(scene, tree)
    assert [set(played(film, at)["text"]) for at in range(3)] == [{"A", "AT"}, {"AC", "AT"}, {"AC"}]
    assert [len(played(film, at)["path"]) for at in range(3)] == [3, 3, 1]
    assert [target["decided"] for target in json.loads(film.json)["scene"]["targets"]] == [None, 2]


def test_table_rows_keep_their_rank_when_they_are_rewritten():
    scene = Scene("film")
    scene.add("a", "A")
    table = scene.table("C1", ["set", "count"])
    for name in "ABC":
        table.put(name, name, 1000)
    table.mark("A", Status.FREQUENT)
    table.drop("B")
    scene.frame("A table.")
    rows = played(scene_film(scene, tree), 0)["row"]
    assert rows == {(0, 0): ["frequent", ["A", "1,000"]], (0, 2): ["plain", ["C", "1,000"]]}


def test_an_exported_page_keeps_users_text_out_of_its_markup():
    scene = Scene("<i>title</i> $film")
    scene.add("a", "</script><i>")
    scene.frame("</script><!-- <i>")
    page = film_html(scene_film(scene, tree))
    assert "&lt;i&gt;title&lt;/i&gt; $film" in page
    assert "</script><i>" not in page
    assert "</script><!--" not in page


def test_dark_swaps_colours_and_leaves_text_alone():
    figure = theme.new_figure().add_scatter(y=[1], text=[theme.INK], marker={"color": [theme.INK]})
    dark = theme.themed(figure, dark=True).data[0]
    assert (dark.text, dark.marker.color) == ((theme.INK,), (theme.DARK[theme.INK],))


def test_the_labels_of_a_lattice_differ_without_colour():
    statuses = (Status.INFREQUENT, Status.BORDER, Status.FREQUENT, Status.CLOSED, Status.MAXIMAL, Status.PRUNED)
    for one, other in combinations((looks.NODES[status] for status in statuses), 2):
        assert (one.shape, one.pen.dash, bool(one.pen.width)) != (other.shape, other.pen.dash, bool(other.pen.width))


@pytest.mark.parametrize(
    ("labels", "written"),
    [
        (["A", "C"], "AC"),
        (["7", "12"], "7 12"),
        (["I1", "I2"], "12"),
        (["item 24", "item 142"], "24 142"),
        (["Bread", "Beer", "Eggs"], "BRE"),
        (["soda", "soda 2 litres"], "SL"),
        (["sex=Male", "sex=Female"], "MF"),
        (["牛乳", "パン"], "牛パ"),
    ],
)
def test_short_names(labels, written):
    assert short_names(labels).itemset(range(len(labels))) == written


@pytest.mark.parametrize(
    "labels", [["?!", "!?", "ß", "ss"], [f"same {'x' * n}" for n in range(1, 17)], [f"aa{'a' * n}" for n in range(99)]]
)
def test_short_names_are_distinct_and_keyed(labels):
    names = short_names(labels)
    assert len(set(names.labels)) == len(labels)
    assert dict(names.key) == dict(zip(names.labels, labels, strict=True))
