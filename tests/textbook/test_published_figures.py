from fractions import Fraction

import pytest

from fimviz.model.transactions import Transactions
from fimviz.textbook import charm_events, hash_events, level_events, rule_pruning
from fimviz.textbook.apriori_tid import EntryRewritten, TableReplaced
from fimviz.textbook.catalogue import ALGORITHMS, UNPRUNED
from fimviz.textbook.charm import Charm
from fimviz.textbook.hash_lesson import CANDIDATES, TRANSACTION, HashProblem
from fimviz.textbook.hash_tree import HashTree, hash_values
from fimviz.textbook.recovery import recover
from fimviz.textbook.rule_pruning import Rule, every_rule, prune_rules
from fimviz.textbook.sifting import Struck
from fimviz.textbook.swings import widest_swings
from fimviz.textbook.typed import typed_closed_sets
from fimviz.trace import Cost, run
from tests.textbook.lecture import (
    BOOKSHOP,
    BREAKFAST,
    DIAPERS,
    FIVE_BASKETS,
    NINE_ORDERS,
    events_of,
    spelt,
    with_counts,
)

APRIORI = ALGORITHMS["apriori"]
TAN = HashProblem.typed(CANDIDATES, TRANSACTION)


def all_counts(db):
    return run(APRIORI.steps(db, 1))[0]


def test_naive_tries_every_set_against_every_row():
    _, cost = run(ALGORITHMS["naive"].steps(NINE_ORDERS, 2))
    assert (cost.generated, cost.pruned, cost.counted, cost.comparisons) == (31, 0, 31, 31 * 9)


def test_apriori_on_nine_orders():
    names = NINE_ORDERS.names
    levels = events_of(APRIORI.steps(NINE_ORDERS, 2), level_events.LevelFinished)
    assert [level.candidates for level in levels] == [5, 10, 2]
    assert with_counts(levels[1].frequent, names) == {"12:4", "13:4", "15:2", "23:4", "24:2", "25:2"}
    assert with_counts(levels[2].frequent, names) == {"123:2", "125:2"}
    joined = [event.itemset for event in events_of(APRIORI.steps(NINE_ORDERS, 2), level_events.Joined)]
    assert spelt(joined[10:], names) == "123 125 135 234 235 245 1235"
    pruned = events_of(APRIORI.steps(NINE_ORDERS, 2), level_events.Pruned)
    assert spelt([event.itemset for event in pruned], names) == "135 234 235 245 1235"
    assert spelt(pruned[-1].missing, names) == "135 235"
    assert run(APRIORI.steps(NINE_ORDERS, 2))[1] == Cost(passes=3, generated=22, pruned=5, counted=17, comparisons=153)


def test_1235_is_counted_only_without_pruning_and_has_a_count_of_one():
    def counts(algorithm):
        judged = events_of(algorithm.steps(NINE_ORDERS, 2), level_events.Judged)
        return {NINE_ORDERS.names.itemset(event.itemset): event.count for event in judged}

    assert "1235" not in counts(APRIORI)
    assert counts(UNPRUNED["apriori"])["1235"] == 1


def test_apriori_tid_reads_the_data_once_and_its_table_shrinks():
    events = events_of(ALGORITHMS["apriori-tid"].steps(NINE_ORDERS, 2))
    assert sum(event.cost.passes for event in events) == 1
    assert [event.rows for event in events if isinstance(event, TableReplaced)] == [9, 9, 3]
    last_pass = [event for event in events if isinstance(event, EntryRewritten)][9:]
    held = {event.row.name: spelt(event.hits.to_counts(), NINE_ORDERS.names) for event in last_pass}
    assert {row: sets for row, sets in held.items() if sets} == {"1": "125", "8": "123 125", "9": "123"}


@pytest.mark.parametrize(
    ("db", "min_count", "closed", "maximal"),
    [
        (BOOKSHOP, 3, "C:6 CW:5 CD:4 CT:4 ACW:4 CDW:3 ACTW:3", "CDW ACTW"),
        (FIVE_BASKETS, 2, "C:4 D:3 E:3 AC:3 BC:3 CE:2 DE:2 ABC:2 ACD:2", "CE DE ABC ACD"),
    ],
)
def test_the_closed_and_maximal_passes(db, min_count, closed, maximal):
    assert with_counts(run(APRIORI.steps(db, min_count, "closed"))[0], db.names) == set(closed.split())
    assert spelt(run(APRIORI.steps(db, min_count, "maximal"))[0], db.names) == maximal


def test_a_strike_names_the_superset_with_the_same_count():
    sentences = [event.narrate(BOOKSHOP.names) for event in events_of(APRIORI.steps(BOOKSHOP, 3, "closed"), Struck)]
    assert "AW is not closed: its superset ACW has the same count of 4." in sentences


def test_frequent_sets_from_a_typed_family():
    names, closed = typed_closed_sets("ABC:3 ACD:4 CE:6 DE:7")
    recovered = with_counts(run(recover(closed))[0], names) - with_counts(closed, names)
    assert recovered == {"AB:3", "AC:4", "BC:3", "AD:4", "CD:4", "A:4", "B:3", "C:6", "D:7", "E:7"}


def test_the_leaves_of_the_hash_tree():
    tree = HashTree(hash_values(TAN.names.labels), modulus=3, capacity=3)
    run(tree.build(TAN.candidates))
    assert {leaf.path: spelt(leaf.candidates, TAN.names) for leaf in tree.root.leaves()} == {
        (1, 1): "145",
        (1, 2, 1): "124 457",
        (1, 2, 2): "125 458",
        (1, 2, 0): "159",
        (1, 0): "136",
        (2,): "234 567",
        (0, 1): "345",
        (0, 2): "356 357 689",
        (0, 0): "367 368",
    }


def test_the_walk_of_12356():
    (start,) = events_of(TAN.steps(3, 3), hash_events.WalkStarted)
    assert "10 subsets" in start.narrate(TAN.names)
    (end,) = events_of(TAN.steps(3, 3), hash_events.WalkFinished)
    assert (end.reached, end.leaves, end.compared, end.candidates) == (5, 9, 9, 15)
    assert spelt(end.matched, TAN.names) == "125 136 356"
    assert events_of(TAN.steps(3, 3), hash_events.LeafSkipped)
    assert TAN.comparisons([3], [1, 3]) == [[6, 9]]


def test_hashing_items_too_late_would_take_eleven_comparisons():
    tree = HashTree(hash_values(TAN.names.labels), modulus=3, capacity=3)
    run(tree.build(TAN.candidates))

    def reached(node, items):
        if not node.children:
            return {node.path: len(node.candidates)}
        branches = [(node.children.get(tree.residues[item]), items[at + 1 :]) for at, item in enumerate(items)]
        return {path: size for child, rest in branches if child for path, size in reached(child, rest).items()}

    assert sum(reached(tree.root, TAN.transaction).values()) == 11


def test_integers_hash_as_themselves_and_other_labels_by_rank():
    assert hash_values(["7", "10", "42"]) == [7, 10, 42]
    assert hash_values(["7", "10", "tea"]) == [1, 2, 3]


def test_charm_on_the_bookshop():
    names = BOOKSHOP.names
    events = events_of(Charm(BOOKSHOP, 3, "alphabetical").steps())

    def only(kind):
        return [event for event in events if isinstance(event, kind)]

    assert sum(event.cost.comparisons for event in events) == 10
    assert [event.number for event in only(charm_events.Property)] == [2, 4, 2, 3, 3, 3, 4, 4]
    assert spelt([event.union for event in only(charm_events.Infrequent)], names) == "ACD CDT"
    assert spelt([event.node.itemset for event in only(charm_events.Closed)], names) == "ACTW ACW CDW CD CT CW C"
    (subsumed,) = only(charm_events.Subsumed)
    assert spelt([subsumed.node.itemset, subsumed.by.itemset], names) == "CTW ACTW"
    assert subsumed.node.rows.text == "135"


def test_charm_renames_the_children_of_a_replaced_node():
    _, second = events_of(Charm(BOOKSHOP, 3, "alphabetical").steps(), charm_events.Replaced)
    assert spelt([second.x.itemset, second.union, second.children[0].itemset], BOOKSHOP.names) == "AC ACW ACTW"


def test_charm_unites_two_items_with_the_same_rows():
    db = Transactions.from_baskets(["AB", "ABC", "C"])
    first, *_ = events_of(Charm(db, 1, "alphabetical").steps(), charm_events.Property)
    assert (first.number, first.removes_y, db.names.itemset(first.union)) == (1, True, "AB")


@pytest.mark.parametrize(
    ("db", "antecedent", "consequent", "fraction"),
    [
        (BREAKFAST, "B", "J", "4/6"),
        (BREAKFAST, "C", "M", "2/7"),
        (BREAKFAST, "BC", "J", "2/4"),
        (DIAPERS, "BM", "D", "2/3"),
        (DIAPERS, "BD", "M", "2/3"),
        (DIAPERS, "DM", "B", "2/3"),
        (DIAPERS, "B", "DM", "2/4"),
    ],
)
def test_confidences(db, antecedent, consequent, fraction):
    assert Rule.of(db.itemset(antecedent + consequent), db.itemset(consequent), all_counts(db)).fraction == fraction


def test_a_set_of_k_items_gives_two_to_the_k_minus_two_rules():
    assert len(every_rule(BOOKSHOP.itemset("ACTW"), all_counts(BOOKSHOP))) == 14


def test_no_rule_below_a_failed_one_is_tested():
    db = Transactions.from_baskets(["abc", "abc", "bc", "bc", "bc", "ab", "ac"])
    tests = events_of(prune_rules((0, 1, 2), all_counts(db), Fraction(3, 5)), rule_pruning.RuleTested)
    outcomes = {event.rule.name(db.names): event.kept for event in tests}
    assert outcomes == {"bc → a": False, "ac → b": True, "ab → c": True, "a → bc": False}


def test_confidence_moves_both_ways_across_itemsets():
    rise, fall = widest_swings(all_counts(BREAKFAST))
    for swing in (rise, fall):
        assert swing.shorter.consequent == swing.longer.consequent
        assert set(swing.shorter.antecedent) < set(swing.longer.antecedent)
        for rule in swing:
            both = BREAKFAST.count(tuple(sorted(rule.antecedent + rule.consequent)))
            assert rule.confidence == Fraction(both, BREAKFAST.count(rule.antecedent))
    assert rise.change > 0 > fall.change
    assert widest_swings(all_counts(Transactions.from_baskets(["abc"]))) == (None, None)
