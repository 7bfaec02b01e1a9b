from fractions import Fraction
from itertools import combinations

import pandas as pd
import pytest

from fimviz.analysis.practice.claims import read_claims
from fimviz.analysis.practice.comparison import compare
from fimviz.analysis.practice.diagnosis import diagnose
from fimviz.analysis.practice.truth import Task
from fimviz.figures.practice import differences_film
from fimviz.io.writing import table_bytes
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions
from fimviz.results.itemsets import Itemsets
from fimviz.scenes.miner_check import telling_items

ROWS = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]
BOOKSHOP = Transactions.from_baskets(ROWS)
SHOP = Transactions.from_baskets(
    [["whole milk", "jam, red"], ["whole milk", "tea (green)"], ["whole milk", "jam, red"]]
)
NUMBERS = Transactions.from_baskets(["12", "13", "12"])


def frequent(rows=ROWS, least=3, held=lambda items, row: set(items) <= set(row)):
    sets = ("".join(items) for size in range(1, 6) for items in combinations("ACDTW", size))
    counts = {items: sum(held(items, row) for row in rows) for items in sets}
    return {items: count for items, count in counts.items() if count >= least}


def maximal(sets):
    return {items: count for items, count in sets.items() if not any(set(items) < set(other) for other in sets)}


def closed(sets):
    return {a: n for a, n in sets.items() if not any(set(a) < set(b) and n == m for b, m in sets.items())}


def rules(keep, sets=None):
    sets = sets or frequent()
    pairs = [(a, b, sets["".join(sorted(a + b))]) for a in sets for b in sets if "".join(sorted(a + b)) in sets]
    return "\n".join(f"{a} -> {b}" for a, b, both in pairs if keep(Fraction(both, sets[a]), Fraction(both, sets[b]), b))


def lines(sets):
    return "\n".join(f"{' '.join(items)}: {count}" for items, count in sets.items())


def check(output, task, repeats=0):
    comparison = compare(task, read_claims("out", output.encode() if isinstance(output, str) else output, task.db))
    return comparison, [bug.title for bug in diagnose(comparison, repeats)]


@pytest.mark.parametrize("format", ["csv", "json", "jsonl", "table", "parquet"])
@pytest.mark.parametrize("db", [SHOP, NUMBERS])
def test_reads_our_own_itemsets(db, format):
    counts = {items: db.count(items) for size in (1, 2) for items in combinations(range(3), size) if db.count(items)}
    comparison, _ = check(table_bytes(Itemsets.from_counts(counts, db, 1).to_arrow(), format), Task(db, 1))
    assert not comparison.faults
    assert all(claim.count for claim in comparison.claims.of.values())


@pytest.mark.parametrize("format", ["csv", "json", "table", "parquet"])
def test_reads_our_own_rules(format):
    from fimviz import mine_rules

    mined = mine_rules(SHOP, min_count=1, min_confidence=0.5)
    comparison, _ = check(table_bytes(mined.to_arrow(), format), Task(SHOP, 1, min_confidence=Fraction(1, 2)))
    assert not comparison.faults
    assert all(claim.confidence for claim in comparison.claims.of.values())


@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_string, lambda frame: frame.to_csv(sep=";")])
def test_reads_mlxtend_frames(write):
    sets = frequent()
    frame = pd.DataFrame({"support": [count / 6 for count in sets.values()], "itemsets": map(frozenset, sets)})
    assert not check(write(frame), Task(BOOKSHOP, 3))[0].faults
    frame.loc[0, "support"] = 0.5
    assert list(check(write(frame), Task(BOOKSHOP, 3))[0].faults.values()) == ["miscounted"]


ITEMSET_OUTPUTS = [
    (NUMBERS, "1  #SUP: 3\r\n2  #SUP: 2\r\n1 2  #SUP: 2\r\n"),
    (NUMBERS, "1 3\n2 2\n1 2 2"),
    (NUMBERS, "1\n2\n1 2"),
    (NUMBERS, "(np.int64(1),): 3\n(np.int64(2),): 2\n(np.int64(1), np.int64(2)): 2"),
    (NUMBERS, "\ufeff[1] 3\n[2] 2\n[1, 2] 2\n\n"),
    (NUMBERS, "1 (100)\n2 (66.6667)\n2 1 (66.6667)"),
    (NUMBERS, "    support itemsets\n0  1.000000      (1)\n1  0.666667      (2)\n2  0.666667   (2, 1)"),
    (NUMBERS, "1.0 (1)\n0.67 (2)\n0.67 (1, 2)"),
    (NUMBERS, '"items" "support" "count"\n"1" "{1}" 1 3\n"2" "{2}" 0.6666667 2\n"3" "{1,2}" 0.6666667 2'),
    (NUMBERS, '"items","support","count"\n"1","{1}",1,3\n"2","{2}",0.6666667,2\n"3","{1,2}",0.6666667,2'),
    (
        SHOP,
        "    items         support   count\n[1] {whole milk}  1.0000000 3\n[2] {jam, red}    0.6666667 2\n"
        "[3] {jam, red,                \n     whole milk}  0.6666667 2",
    ),
    (SHOP, "Whole Milk\t3\njam, red\t2\nwhole milk, jam, red\t2"),
]


@pytest.mark.parametrize(("db", "output"), ITEMSET_OUTPUTS)
def test_reads_itemsets_as_programs_print_them(db, output):
    assert not check(output, Task(db, 2))[0].faults


RULE_OUTPUTS = [
    "1 ==> 2 #SUP: 2 #CONF: 0,6666667 #LIFT: 1\n2 ==> 1 #SUP: 2 #CONF: 1 #LIFT: 1",
    "{1} -> {2} (conf: 0.667, supp: 0.667, lift: 1.000)\n{2} -> {1} (conf: 1.000, supp: 0.667, lift: 1.000)",
    "    lhs    rhs support   confidence coverage  lift count\n[1] {}  => {1} 1.0000000 1.0000000 1.0000000 1 3\n"
    "[2] {1} => {2} 0.6666667 0.6666667 1.0000000 1 2\n[3] {2} => {1} 0.6666667 1.0000000 0.6666667 1 2",
    '"rules","support","confidence"\n"{1} => {2}",0.6666667,0.6666667\n"{2} => {1}",0.6666667,1',
    "  antecedents consequents  antecedent support  consequent support   support  confidence  conviction\n"
    "0         (1)         (2)            1.000000            0.666667  0.666667    0.666667  1.0\n"
    "1         (2)         (1)            0.666667            1.000000  0.666667    1.000000  inf",
]


@pytest.mark.parametrize("output", RULE_OUTPUTS)
def test_reads_rules_as_programs_print_them(output):
    comparison, _ = check(output, Task(NUMBERS, 2, min_confidence=Fraction(3, 5)))
    assert not comparison.faults
    assert all(claim.confidence for claim in comparison.claims.of.values())


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "lists no itemset"),
        ("A Z: 3", "has no item"),
        ("A: 4\nA -> C", "mixes itemsets and rules"),
        ("items,count\nA,many", "'many' stands where a count"),
        ("    support itemsets\n0  0.666667  (A)\n..  ...  ...", "shortened or wrapped"),
        ('[{"items": ["A"]', "JSON"),
        ("A " * 5000, "runs past"),
        ("A: 1\n" * 100_001, "more than 100,000"),
        (b"PAR1 and no more", "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refuses_with_the_cause(output, cause):
    with pytest.raises(FimvizError, match=cause):
        check(output, Task(BOOKSHOP, 3))


def test_marks_each_kind_of_difference():
    output = frequent() | {"AD": 3, "C": 5}
    del output["TW"]
    comparison, bugs = check(lines(output) + "\nC A: 4", Task(BOOKSHOP, 3))
    faults = {comparison.name(pattern): fault for pattern, fault in comparison.faults.items()}
    assert faults == {"C": "miscounted", "AD": "extra", "TW": "missing"}
    assert [comparison.name(pattern) for pattern in comparison.claims.repeated] == ["AC"]
    assert bugs == []
    film = differences_film(comparison, telling_items(comparison))
    assert "AD is extra. Its count of 2 is below the minimum of 3." in film.json
    assert "3 of 3 differences" in film.frames[0].sentence


@pytest.mark.parametrize(
    ("sets", "kind", "bugs"),
    [
        (closed(frequent()), "closed", []),
        (frequent(least=4), "frequent", ["> in place of ≥"]),
        (maximal(frequent(least=4)), "maximal", ["> in place of ≥"]),
        (frequent(least=2), "frequent", ["Another threshold"]),
        ({items: count for items, count in frequent().items() if len(items) < 4}, "frequent", ["A lost level"]),
        ({items: count for items, count in frequent().items() if len(items) > 1}, "frequent", ["A lost level"]),
        (maximal(frequent()), "closed", ["Closed confused with maximal"]),
        (closed(frequent()), "maximal", ["Closed confused with maximal"]),
        (maximal(frequent(least=4)), "closed", ["> in place of ≥", "Closed confused with maximal"]),
        (frequent(ROWS[1:]), "frequent", ["The first row is lost"]),
        (frequent(ROWS[:-1]), "frequent", ["The last row is lost"]),
    ],
)
def test_names_the_bug_of_an_itemset_miner(sets, kind, bugs):
    assert check(lines(sets), Task(BOOKSHOP, 3, kind))[1] == bugs


def test_repeated_items_are_blamed_only_where_the_data_has_some():
    rows = ["AACTW", *ROWS[1:]]
    output = lines(
        frequent(rows, held=lambda items, row: row.count(items) if len(items) == 1 else set(items) <= set(row))
    )
    assert check(output, Task(BOOKSHOP, 3), repeats=1)[1] == ["Repeated items counted"]
    assert check(output, Task(BOOKSHOP, 3), repeats=0)[1] == []


LEAST = Fraction(3, 4)


@pytest.mark.parametrize(
    ("output", "bugs"),
    [
        (rules(lambda confidence, *_: confidence >= LEAST), []),
        (rules(lambda confidence, *_: confidence > LEAST), ["> in place of ≥ for confidence"]),
        (rules(lambda confidence, *_: confidence >= LEAST, frequent(least=4)), ["> in place of ≥"]),
        (rules(lambda confidence, _, then: confidence >= LEAST and len(then) == 1), ["One-item consequents only"]),
        (rules(lambda _, backwards, then: backwards >= LEAST), ["Confidence the wrong way round"]),
    ],
    ids=range(5),
)
def test_names_the_bug_of_a_rule_miner(output, bugs):
    comparison, found = check(output, Task(BOOKSHOP, 3, min_confidence=LEAST))
    assert found == bugs
    assert bool(comparison.faults) == bool(bugs)


def test_larger_data_goes_through_the_engine():
    db = Transactions.from_baskets(ROWS * 20)
    output = lines(frequent(ROWS * 20, least=61) | {"AD": 40})
    comparison, _ = check(output, Task(db, 60))
    assert [comparison.facts[pattern].both for pattern in comparison.having("extra")] == [40]
    assert len(comparison.having("missing")) == 8
