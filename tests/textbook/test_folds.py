from fractions import Fraction

import pytest

from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.scenes.scene import struck
from fimviz.scenes.status import Status
from fimviz.scenes.textbook.charm import CharmFold
from fimviz.scenes.textbook.hash_tree import HashTreeFold
from fimviz.scenes.textbook.levelwise import LevelwiseFold, TidFold
from fimviz.scenes.textbook.recovery import RecoveryFold
from fimviz.scenes.textbook.rule_lattice import RuleFold, confidence_sweep, sweep_values
from fimviz.scenes.textbook.sifting import SiftingFold
from fimviz.textbook.catalogue import ALGORITHMS, UNPRUNED
from fimviz.textbook.charm import Charm
from fimviz.textbook.hash_lesson import CANDIDATES, TRANSACTION, HashProblem, apriori_levels
from fimviz.textbook.recovery import recover
from fimviz.textbook.rule_pruning import prune_rules
from fimviz.textbook.sifting import sift
from fimviz.trace import run
from tests import oracle
from tests.textbook.lecture import BOOKSHOP, NINE_ORDERS

APRIORI = ALGORITHMS["apriori"]


def state_at(scene, frame):
    state = {}
    for each in scene.frames[: frame % len(scene.frames) + 1]:
        state |= each.changes
    return {channel: value for channel, value in state.items() if value is not None}


def named(scene, status, frame=-1):
    nodes = {channel[1]: node for channel, node in state_at(scene, frame).items() if channel[0] == "node"}
    return {scene.targets[key].name for key, node in nodes.items() if node.status is status}


def rows(scene, table, frame=-1):
    return [row.cells for channel, row in state_at(scene, frame).items() if channel[:2] == ("row", table)]


def levelwise(db, min_count, algorithm=APRIORI, fold=LevelwiseFold, **cap):
    return fold("Apriori", algorithm.pseudocode, db).play(algorithm.steps(db, min_count), **cap)


def test_the_three_ways_to_be_out_look_different():
    scene = levelwise(NINE_ORDERS, 2)
    assert named(scene, Status.FAILED) == {"14", "34", "35", "45"}
    assert named(scene, Status.PRUNED) == {"135", "234", "235", "245", "1235"}
    assert len(named(scene, Status.UNSEEN)) == 31 - 22


def test_a_prune_points_at_the_guilty_subset_and_shades_its_supersets():
    scene = levelwise(NINE_ORDERS, 2)
    at = scene.targets[NINE_ORDERS.itemset("135")].decided
    state = state_at(scene, at)
    assert scene.frames[at].tags == ("prune",)
    assert ("beam", NINE_ORDERS.itemset("35"), NINE_ORDERS.itemset("135")) in state
    shaded = {NINE_ORDERS.names.itemset(each) for each in state["region", "ruled out"].members}
    assert shaded == {"35", "135", "235", "345", "1235", "1345", "2345", "12345"}


def test_a_set_that_is_never_generated_is_decided_by_its_first_infrequent_subset():
    scene = levelwise(NINE_ORDERS, 2)
    assert all(target.decided is not None for target in scene.targets.values())
    assert scene.frames[scene.targets[NINE_ORDERS.itemset("1345")].decided].sentence.startswith("14 is not frequent")


def test_the_tid_table_ends_with_the_rows_that_hold_a_triple():
    scene = levelwise(NINE_ORDERS, 2, ALGORITHMS["apriori-tid"], TidFold)
    assert rows(scene, 2) == [("1", "125"), ("8", "123, 125"), ("9", "123")]


def test_a_capped_film_says_so_and_lists_no_result():
    scene = levelwise(NINE_ORDERS, 2, cap=20)
    assert len(scene.frames) == 21
    assert "claims no result" in scene.frames[-1].sentence
    assert state_at(scene, -1)["table", 1][0] != "Frequent sets"


def test_a_lattice_too_large_to_draw_is_refused():
    with pytest.raises(TooLargeError, match="fewer items"):
        levelwise(Transactions.from_baskets(["ABCDEFGHIJK"]), 1)


def test_charm_keeps_replaced_and_removed_nodes_in_view():
    scene = CharmFold(BOOKSHOP).play(Charm(BOOKSHOP, 3, "alphabetical").steps())
    assert scene.node(0).label.split("\n") == [struck("A"), struck("AC"), "ACW"]
    assert named(scene, Status.REMOVED) == {"D", "T", "W"}
    assert named(scene, Status.INFREQUENT) == {"ACD", "CDT"}
    assert named(scene, Status.PRUNED) == {"CTW"}


def test_the_hash_tree_and_the_prefix_tree_agree():
    problem = HashProblem.typed(CANDIDATES, TRANSACTION)
    scene = HashTreeFold(problem, 3).play(problem.steps(3, 3))
    assert named(scene, Status.MATCHED) == {"125", "136", "356", "leaf 1,2,2", "leaf 1,0", "leaf 0,2"}
    assert len({name for name in named(scene, Status.FAILED) if not name.startswith("leaf")}) == 7
    assert state_at(scene, -1)["edge", ("hash", ()), ("hash", (1,))].label == "1+2356"


@pytest.mark.parametrize("seed", range(25))
def test_every_film_ends_on_the_oracles_answer(seed):
    baskets = oracle.random_baskets(seed, items=2 + seed % 8)
    db, min_count = Transactions.from_baskets(baskets), 1 + len(baskets) // 3

    def wanted(kind):
        return {"".join(sorted(each)) for each in oracle.itemsets(baskets, min_count, kind)}

    frequent, closed = (run(APRIORI.steps(db, min_count, kind))[0] for kind in ("frequent", "closed"))
    for algorithm, fold in ((APRIORI, LevelwiseFold), (UNPRUNED["apriori-tid"], TidFold)):
        assert named(levelwise(db, min_count, algorithm, fold), Status.FREQUENT) == wanted("frequent")
    for kind, status in (("closed", Status.CLOSED), ("maximal", Status.MAXIMAL)):
        assert named(SiftingFold(kind, frequent, db.names).play(sift(frequent, kind, db.total)), status) == wanted(kind)
    for order in ("alphabetical", "support"):
        assert named(CharmFold(db).play(Charm(db, min_count, order).steps()), Status.CLOSED) == wanted("closed")
    assert named(RecoveryFold(db.names).play(recover(closed)), Status.FREQUENT) == wanted("frequent") - wanted("closed")
    for candidates in apriori_levels(db, frequent).values():
        problem = HashProblem(db.names, candidates, db.rows[0])
        scene = HashTreeFold(problem, 2).play(problem.steps(2, 2))
        held = sum(set(each) <= set(db.rows[0]) for each in candidates)
        assert state_at(scene, -1)["counter", "matched"][0] == str(held)


def test_the_sweep_and_the_steps_agree_with_the_oracle_at_every_confidence():
    baskets = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]
    itemset, counts = BOOKSHOP.itemset("ACTW"), run(APRIORI.steps(BOOKSHOP, 3))[0]
    values = sweep_values(itemset, counts, Fraction(2, 3))
    sweep = confidence_sweep(itemset, counts, BOOKSHOP.names, values)
    for at, value in enumerate(values):
        sides = (map("".join, map(sorted, rule)) for rule in oracle.rules(baskets, 3, value))
        kept = {f"{left} → {right}" for left, right in sides if set(left + right) == set("ACTW")}
        steps = RuleFold(itemset, counts, BOOKSHOP.names).play(prune_rules(itemset, counts, value))
        assert named(sweep, Status.FREQUENT, at) == named(steps, Status.FREQUENT) == kept
        assert named(sweep, Status.UNSEEN, at) == named(steps, Status.UNSEEN)
        assert len(rows(sweep, 0, at)) == len(kept)
