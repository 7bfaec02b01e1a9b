import random
import re
from itertools import combinations

import pytest

from fimviz.figures.drawing import Drawing
from fimviz.figures.geometry import Size
from fimviz.figures.layouts import grid, layered, tree
from fimviz.figures.regions import Regions
from fimviz.model.names import Names
from fimviz.scenes.lattice import add_lattice, covers
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Status


def lattice(items):
    scene, names = Scene("lattice"), Names("ABCDEFGHIJ")
    sets = [chosen for size in range(items + 1) for chosen in combinations(range(items), size)]
    add_lattice(scene, sets, names, names, Status.PLAIN)
    scene.frame("All sets.")
    return scene


def forest(seed):
    chance, scene, depths = random.Random(seed), Scene("forest"), {}
    for key in range(chance.randint(1, 40)):
        parent = chance.choice([None, *depths, *depths])
        depths[key] = 0 if parent is None else depths[parent] + 1
        label = "W" * chance.randint(1, 9) + "\nx" * chance.randint(0, 3)
        scene.add(key, label, parent=parent, level=depths[key], order=key)
    scene.frame("A forest.")
    return scene


def assert_apart_and_inside(drawing):
    boxes = list(drawing.boxes.values())
    for box in boxes:
        assert 0 <= box.left < box.right <= drawing.size.width
        assert 0 <= box.top < box.bottom <= drawing.size.height
    for a, b in combinations(boxes, 2):
        assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top


@pytest.mark.parametrize("items", [0, 1, 5, 6, 8, 10])
def test_a_lattice_has_no_overlap_and_runs_downwards(items):
    scene = lattice(items)
    drawing = Drawing(scene, layered)
    assert_apart_and_inside(drawing)
    assert all(drawing.boxes[upper].bottom < drawing.boxes[lower].top for upper, lower in scene.graph.edges)


@pytest.mark.parametrize("items", [8, 10])
def test_items_and_pairs_stay_legible_on_top_of_a_large_lattice(items):
    drawing = Drawing(lattice(items), layered)
    (marks,) = drawing.replay()
    on_screen = {key: marks["node", key].texts[0][0].size / drawing.zoom for key in drawing.boxes}
    assert min(size for key, size in on_screen.items() if len(key) <= 2) > 9
    assert on_screen[tuple(range(items))] < 9


@pytest.mark.parametrize("layout", [layered, tree, grid])
@pytest.mark.parametrize("seed", range(15))
def test_nodes_of_any_size_never_overlap(layout, seed):
    assert_apart_and_inside(Drawing(forest(seed), layout))


@pytest.mark.parametrize("seed", range(10))
def test_the_edges_of_a_tree_never_cross(seed):
    scene = forest(seed)
    boxes = Drawing(scene, tree).boxes
    for (a, b), (c, d) in combinations(scene.graph.edges, 2):
        if boxes[a].top == pytest.approx(boxes[c].top):
            assert (boxes[a].x - boxes[c].x) * (boxes[b].x - boxes[d].x) >= 0


def test_crossings_are_undone_unless_the_order_forbids_it():
    def first_is_left(order):
        scene = Scene("two edges")
        for key, level in (("a", 0), ("b", 0), ("under b", 1), ("under a", 1)):
            scene.add(key, key, level=level, order=order.get(key, 0))
        scene.link("a", "under a")
        scene.link("b", "under b")
        boxes = Drawing(scene, layered).boxes
        return boxes["a"].x < boxes["b"].x, boxes["under a"].x < boxes["under b"].x

    assert first_is_left({}) == (True, True)
    assert first_is_left({"b": 1, "under a": 1}) == (True, False)


def test_a_partial_family_is_linked_past_its_gaps():
    assert set(covers([(0,), (1,), (0, 1), (0, 1, 2, 3)])) == {((0,), (0, 1)), ((1,), (0, 1)), ((0, 1), (0, 1, 2, 3))}


def winding(path, x, y):
    turns = 0
    for loop in path.split("M")[1:]:
        points = [tuple(map(float, point.split(","))) for point in re.findall(r"-?[\d.]+,-?[\d.]+", loop)]
        for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1], strict=True):
            if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                turns += 1 if y1 > y0 else -1
    return turns


@pytest.mark.parametrize("seed", range(30))
def test_a_region_encloses_just_its_members(seed):
    chance, scene = random.Random(seed), lattice(4 + seed % 4)
    placement = layered(scene.graph, dict.fromkeys(scene.graph, Size(50, 30)))
    share = chance.random()
    members = {key for key in scene.graph if chance.random() < share}
    regions = Regions(placement)
    for path in regions.shade(members), regions.border(members)[0]:
        assert {key for key, box in placement.boxes.items() if winding(path, box.x, box.y)} == members


def test_a_border_is_one_line_and_vanishes_when_it_parts_nothing():
    scene = lattice(4)
    placement = layered(scene.graph, dict.fromkeys(scene.graph, Size(50, 30)))
    regions = Regions(placement)
    staircase = {key for row, width in zip(placement.rows, (1, 4, 3, 1, 0), strict=True) for key in row[:width]}
    assert regions.border(staircase)[1].count("M") == 1
    assert regions.border(set(scene.graph))[1] == ""
