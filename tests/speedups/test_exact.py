import random

import pytest

from fimviz import FimvizError, Transactions, mine_itemsets
from fimviz.analysis.algorithms import ALGORITHMS
from fimviz.analysis.speedups import families, sampling
from fimviz.analysis.speedups.lessons import lessons
from fimviz.analysis.speedups.miners import EngineMiner
from fimviz.analysis.speedups.partition import PartMined, partition
from fimviz.analysis.speedups.parts import HeldParts, deal
from fimviz.analysis.tuning import Tuning
from fimviz.model.item_lists import ItemLists
from fimviz.model.types import KINDS
from fimviz.trace import record, run
from tests import oracle
from tests.support import labelled

EXACT = [key for key in ALGORITHMS if key != "randomised"]


def random_case(seed):
    chance = random.Random(seed)
    baskets = oracle.random_baskets(seed)
    weights = [chance.choice([1, 1, 2, 9]) if seed % 2 else 1 for _ in baskets]
    tuning = {
        "buckets": chance.randint(1, 12),
        "parts": chance.randint(1, 16),
        "sample_size": chance.randint(1, sum(weights)),
        "lowering": chance.choice([0.3, 0.8, 1]),
        "seed": seed,
    }
    asked = {
        "min_count": chance.randint(1, sum(weights) // 2 + 1),
        "kind": chance.choice(KINDS),
        "max_len": chance.choice([None, None, 1, 2, 3]),
    }
    return (
        Transactions.from_baskets(baskets, weights),
        tuning,
        asked,
        oracle.itemsets(baskets, weights=weights, **asked),
    )


@pytest.mark.parametrize("algorithm", EXACT)
def test_every_exact_algorithm_matches_the_oracle(algorithm):
    for seed in range(60):
        db, tuning, asked, expected = random_case(seed)
        own = {name: tuning[name] for name in ALGORITHMS[algorithm].settings}
        found = mine_itemsets(db, algorithm=algorithm, **asked, **own)
        assert labelled(found.to_counts(), db.labels) == expected, seed
        assert len(found) == len(expected)


@pytest.mark.parametrize("algorithm", ["hash-buckets", "reduction", "partition", "sampling"])
def test_the_narrated_form_matches_the_oracle_and_tells_every_step(algorithm):
    for seed in range(60, 140):
        db, tuning, asked, expected = random_case(seed)
        recording = record(lessons(Tuning(**tuning))[algorithm].steps(db, **asked), 10_000)
        assert labelled(recording.result, db.labels) == expected, seed
        assert all(event.narrate(db.names).endswith(".") for event in recording.events)


def test_sampling_is_exact_when_the_pairs_of_the_border_are_not_listed(monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_PAIRED_ITEMS", 0)
    for seed in range(80):
        db, tuning, asked, expected = random_case(seed)
        found, _ = run(lessons(Tuning(**tuning))["sampling"].steps(db, **asked))
        assert labelled(found, db.labels) == expected, seed


def test_partition_is_exact_for_any_split():
    for seed in range(40):
        db, _, asked, _ = random_case(seed)
        owners = [random.Random(seed + row).choice([0, 0, 0, 1, 2]) for row in range(len(db))]
        rows = [[row for row, owner in enumerate(owners) if owner == part] for part in set(owners)]
        parts = HeldParts([db.take(ItemLists.of([each]).items) for each in rows], EngineMiner())
        found, cost = run(partition(parts, asked["min_count"]))
        assert found.to_counts() == mine_itemsets(db, min_count=asked["min_count"]).to_counts()
        assert cost.passes == 2


def test_a_deal_shares_out_every_transaction_evenly():
    db = Transactions.from_baskets(["ab", "c", "d"], [1000, 1, 2])
    parts = deal(db, 7, seed=3)
    assert sorted(part.total for part in parts) == [143] * 5 + [144] * 2
    assert sum(part.item_counts for part in parts).tolist() == db.item_counts.tolist()


def test_a_long_basket_that_floods_one_part_does_not_change_the_answer():
    long = [f"p{at}" for at in range(40)]
    db = Transactions.from_baskets([long, long, *["abcd"] * 6, *[[item] for item in long]])
    parts = HeldParts(deal(db, 16, seed=0), EngineMiner())
    recording = record(partition(parts, 3), 10_000)
    assert any(event.overflowed for event in recording.events if isinstance(event, PartMined))
    assert len(recording.result) == 40 + 15
    assert recording.result.to_counts() == mine_itemsets(db, min_count=3).to_counts()


@pytest.mark.parametrize("algorithm", ["partition", "sampling"])
@pytest.mark.parametrize("rows", [2, 1000])
def test_an_answer_past_the_limit_is_refused(algorithm, rows):
    db = Transactions.from_baskets([[f"p{at}" for at in range(40)]] * rows)
    with pytest.raises(FimvizError, match=r"limit.*closed"):
        mine_itemsets(db, min_support=0.5, algorithm=algorithm)


def test_sampling_copes_with_thirty_thousand_frequent_items():
    db = Transactions.from_baskets([["all", f"i{at}"] for at in range(30_000)], [4] * 30_000)
    assert len(mine_itemsets(db, min_count=4, algorithm="sampling", sample_size=60_000)) == 60_001


def test_the_negative_border_follows_its_definition(monkeypatch):
    monkeypatch.setattr("fimviz.model.joins._BATCH", 3)
    for seed in range(40):
        family = {tuple(sorted(map(ord, each))) for each in oracle.itemsets(oracle.random_baskets(seed), 2)}
        above = (tuple(sorted(each)) for each in oracle.subsets(set().union(*family)) if len(each) > 1)
        expected = [
            each
            for each in above
            if each not in family and all(each[:at] + each[at + 1 :] in family for at in range(len(each)))
        ]
        assert sorted(families.border_above(ItemLists.of(family), 2, None, 1000)) == sorted(expected)
