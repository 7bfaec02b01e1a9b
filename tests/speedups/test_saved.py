import json
from fractions import Fraction
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fimviz import FimvizError, Transactions, mine_itemsets, mine_rules, open_result
from fimviz.io.saved import HEADER_KEY, is_saved, read_saved, saved_table
from fimviz.io.writing import table_bytes
from fimviz.model.types import KINDS
from fimviz.results.qualified import caveat_of
from tests import oracle
from tests.support import labelled

DATA = Path(__file__).parent / "data"
BOOKSHOP = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]
DB = Transactions.from_baskets(BOOKSHOP)


def saved(result):
    return table_bytes(saved_table(result), "parquet")


def counts(sets):
    return labelled(sets.to_counts(), sets.labels)


def rule_counts(rules):
    sides = zip(rules.antecedents, rules.consequents, strict=True)
    numbers = zip(rules.counts, rules.antecedent_counts, rules.consequent_counts, strict=True)
    keys = [tuple(frozenset(rules.labels[item] for item in side) for side in pair) for pair in sides]
    return dict(zip(keys, numbers, strict=True))


def test_files_of_format_1_keep_opening():
    sets, rules = open_result(DATA / "itemsets-1.parquet"), open_result(DATA / "rules-1.parquet")
    assert (counts(sets), sets.total, sets.min_count, sets.kind) == (oracle.itemsets(BOOKSHOP, 3), 6, 3, "frequent")
    assert (rule_counts(rules), rules.min_confidence) == (oracle.rules(BOOKSHOP, 3, 0.8), Fraction(4, 5))


@pytest.mark.parametrize("seed", range(12))
def test_a_result_comes_back_as_it_was(seed):
    baskets = [[f"{item}, né {seed}" for item in row] for row in oracle.random_baskets(seed)]
    db = Transactions.from_baskets(baskets)
    sets = open_result(saved(mine_itemsets(db, min_count=seed + 1, kind=KINDS[seed % 4], max_len=3)))
    assert counts(sets) == oracle.itemsets(baskets, seed + 1, KINDS[seed % 4], max_len=3)
    assert (sets.total, sets.min_count, sets.kind, sets.max_len) == (len(baskets), seed + 1, KINDS[seed % 4], 3)
    rules = open_result(saved(mine_rules(db, min_count=seed + 1, min_confidence="2/3")))
    assert rule_counts(rules) == oracle.rules(baskets, seed + 1, "2/3")


def test_saved_frequent_sets_stand_for_the_data_at_higher_thresholds():
    path = DATA / "itemsets-1.parquet"
    assert counts(mine_itemsets(path, min_count=4, kind="maximal")) == oracle.itemsets(BOOKSHOP, 4, "maximal")
    assert rule_counts(mine_rules(path, min_confidence=0.7)) == oracle.rules(BOOKSHOP, 3, 0.7)
    with pytest.raises(FimvizError, match="mined at count 3"):
        mine_itemsets(path, min_count=2)


@pytest.mark.parametrize("asked", [{"kind": "closed"}, {"require": "A"}, {"top": 3}, {"algorithm": "randomised"}])
def test_nothing_is_derived_from_a_part_of_the_answer(asked):
    mined = mine_itemsets(DB, min_count=3, **asked)
    sets = open_result(saved(mined))
    assert caveat_of(sets) == caveat_of(mined)
    with pytest.raises(FimvizError, match="does not hold every frequent set"):
        mine_itemsets(sets, kind="maximal")
    with pytest.raises(FimvizError):
        mine_rules(sets, min_confidence=0.5)


def test_a_damaged_file_is_refused_or_gives_the_same_sets():
    whole = saved(mine_itemsets(DB, min_count=3))
    data_end = len(whole) - 8 - int.from_bytes(whole[-8:-4], "little")
    refused = 0
    for at in range(0, data_end, 3):
        try:
            assert counts(open_result(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])) == oracle.itemsets(
                BOOKSHOP, 3
            )
        except FimvizError:
            refused += 1
    assert refused


def test_other_files_are_refused_with_the_cause(tmp_path):
    table = saved_table(mine_itemsets(DB, min_count=3))
    newer = json.loads(table.schema.metadata[HEADER_KEY]) | {"format": 2}
    with pytest.raises(FimvizError, match="newer fimviz"):
        open_result(table_bytes(table.replace_schema_metadata({HEADER_KEY: json.dumps(newer)}), "parquet"))
    plain = table_bytes(pa.table({"items": [["a"]]}), "parquet")
    whole = table_bytes(table, "parquet")
    for content in b"", whole[:-9], plain, table_bytes(table.slice(1), "parquet"):
        with pytest.raises(FimvizError, match="damaged or is not a saved"):
            open_result(content)
    with pytest.raises(FimvizError, match="limit"):
        read_saved(whole, max_values=10)
    with pytest.raises(FimvizError, match="no file"):
        open_result(tmp_path / "absent.parquet")
    assert is_saved(whole)
    assert not is_saved(plain)
    assert pq.read_table(pa.BufferReader(whole))["items"].type == pa.list_(pa.string())
