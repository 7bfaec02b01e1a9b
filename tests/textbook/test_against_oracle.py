import random
from fractions import Fraction

import pytest

from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS
from fimviz.textbook import recovery, sifting
from fimviz.textbook.candidates import negative_border
from fimviz.textbook.catalogue import ALGORITHMS, UNPRUNED
from fimviz.textbook.charm import Charm
from fimviz.textbook.hash_tree import HashTree, hash_values
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.rule_pruning import all_rules
from fimviz.trace import record, run
from tests import oracle
from tests.support import labelled


def cases(how_many):
    for seed in range(how_many):
        chance = random.Random(seed)
        baskets = oracle.random_baskets(seed)
        weights = [chance.randint(1, 5) for _ in baskets] if seed % 2 else None
        db = Transactions.from_baskets(baskets, weights)
        yield baskets, weights, db, chance.randint(1, db.total // 2 + 2), chance


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("key", ALGORITHMS)
def test_every_algorithm_gives_every_kind(key, kind):
    for baskets, weights, db, min_count, chance in cases(60):
        max_len = chance.choice([None, None, 1, 2, 3])
        found, _ = run(ALGORITHMS[key].steps(db, min_count, kind, max_len))
        assert labelled(found, db.labels) == oracle.itemsets(baskets, min_count, kind, weights, max_len)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("key", ALGORITHMS)
def test_every_event_has_a_sentence_and_a_line(key, kind):
    algorithm = ALGORITHMS[key]
    code = algorithm.pseudocode
    if kind != algorithm.finds:
        code += recovery.PSEUDOCODE if algorithm.finds == "closed" else ()
        code += () if kind == "frequent" else sifting.pseudocode(kind)
    lines = [line.key for line in code]
    assert len(lines) == len(set(lines))
    for _, _, db, min_count, _ in cases(8):
        for event in record(algorithm.steps(db, min_count, kind), 10_000).events:
            assert event.line in lines
            assert event.narrate(db.names).endswith(".")


@pytest.mark.parametrize("order", ["alphabetical", "support"])
def test_charm_in_either_order(order):
    for baskets, weights, db, min_count, _ in cases(400):
        found, _ = run(Charm(db, min_count, order).steps())
        assert labelled(found, db.labels) == oracle.itemsets(baskets, min_count, "closed", weights)


@pytest.mark.parametrize("key", UNPRUNED)
def test_apriori_without_the_subset_prune(key):
    for baskets, weights, db, min_count, _ in cases(60):
        found, cost = run(UNPRUNED[key].steps(db, min_count))
        assert labelled(found, db.labels) == oracle.itemsets(baskets, min_count, weights=weights)
        assert cost.counted == cost.generated


def test_apriori_counts_just_the_frequent_sets_and_their_negative_border():
    for baskets, weights, db, min_count, _ in cases(60):
        frequent = oracle.itemsets(baskets, min_count, weights=weights)
        border = {
            itemset
            for itemset in oracle.subsets(db.labels)
            if itemset not in frequent and all(part in frequent for part in oracle.subsets(itemset) if part != itemset)
        }
        found, cost = run(Apriori(db, min_count).steps())
        assert set(labelled(dict.fromkeys(negative_border(found, range(len(db.labels)))), db.labels)) == border
        assert cost.counted == len(frequent) + len(border)


def test_a_walk_finds_the_candidates_held_in_any_tree():
    for seed in range(200):
        chance = random.Random(seed)
        size = chance.randint(1, 4)
        candidates = list({tuple(sorted(chance.sample(range(9), size))) for _ in range(chance.randint(1, 25))})
        transaction = tuple(sorted(chance.sample(range(9), chance.randint(0, 9))))
        tree = HashTree(hash_values("ABCDEFGHI"), chance.randint(1, 5), chance.randint(1, 4))
        run(tree.build(candidates))
        held, cost = run(tree.walk(transaction))
        assert held == sorted(each for each in candidates if set(each) <= set(transaction))
        assert len(held) <= cost.comparisons <= len(candidates)
        assert all(len(leaf.candidates) <= tree.capacity or len(leaf.path) == size for leaf in tree.root.leaves())


def test_rule_pruning_loses_no_rule():
    for baskets, weights, db, min_count, chance in cases(60):
        confidence = chance.choice(["0", "0.5", "0.6", "0.75", "1"])
        frequent, _ = run(Apriori(db, min_count).steps())
        rules, _ = run(all_rules(frequent, Fraction(confidence)))
        named = {tuple(frozenset(db.labels[item] for item in side) for side in rule[:2]): rule[2:] for rule in rules}
        wanted = oracle.rules(baskets, min_count, confidence, weights)
        assert named == {rule: counts[:2] for rule, counts in wanted.items()}
