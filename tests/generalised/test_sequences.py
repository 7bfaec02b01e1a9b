import random

import pytest

import fimviz
from fimviz.io.source import NamedBytes
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.textbook.gsp import Joined, Pruned, gsp
from fimviz.trace import record, run
from tests.generalised import oracles
from tests.generalised.tables import patterns_of
from tests.support import public_data


def spelt(text, **options):
    db = fimviz.read_sequences(NamedBytes("log.csv", text.encode()), **options)
    return [" ".join("+".join(db.labels[item] for item in element) for element in sequence) for sequence in db.lists]


@pytest.mark.parametrize("seed", range(60))
def test_engine_and_gsp_match_brute_force(seed):
    sequences = oracles.random_sequences(seed)
    min_count, max_len = 1 + seed % 3, [None, 1, 2, 3][seed % 4]
    db = fimviz.read_sequences(sequences)
    found = fimviz.mine_sequences(db, min_count=min_count, max_len=max_len)
    assert patterns_of(found) == oracles.sequential_patterns(sequences, min_count, max_len)
    assert len(found) == len(found.to_counts())
    assert run(gsp(db, min_count + 1))[0] == fimviz.mine_sequences(db, min_count=min_count + 1).to_counts()
    assert run(gsp(db, min_count, 2))[0] == fimviz.mine_sequences(db, min_count=min_count, max_len=2).to_counts()


@pytest.mark.parametrize("seed", range(6))
def test_sequences_of_many_blocks(seed):
    chance = random.Random(seed)
    visits = [["x"]] * 40 + [["a"], ["b"], ["c"], ["a", "b"], ["b", "c", "x"]]
    db = fimviz.read_sequences([chance.choices(visits, k=length) for length in (63, 64, 65, 129, 200, 3)])
    without_x = run(gsp(db.project((0, 1, 2)), 4, max_len=4))[0]
    found = fimviz.mine_sequences(db, min_count=4, max_len=4).to_counts()
    assert {
        pattern: count for pattern, count in found.items() if not any(3 in element for element in pattern)
    } == without_x


def test_order_depends_on_neither_threads_nor_rows():
    sequences = [sequence for seed in range(8) for sequence in oracles.random_sequences(seed)]
    one = fimviz.mine_sequences(sequences, min_count=3, threads=1).to_arrow().to_pylist()
    random.Random(0).shuffle(sequences)
    assert fimviz.mine_sequences(sequences, min_count=3, threads=3).to_arrow().to_pylist() == one


def test_published_patterns():
    lines = public_data("spmf/spmPatterns.txt").read_text().splitlines()
    published = {
        tuple(frozenset(element.split()) for element in line.split("#")[0].split("-1")[:-1]): int(
            line.split("#SUP:")[1].split()[0]
        )
        for line in lines
    }
    assert patterns_of(fimviz.mine_sequences(public_data("spmf/contextPrefixSpan.txt"), min_count=2)) == published


def test_sign():
    assert len(fimviz.mine_sequences(public_data("spmf/SIGN.txt"), min_support="25%")) == 4029


def test_gsp_joins_and_prunes_in_the_example():
    db = fimviz.read_sequences("example:camping")
    events = record(gsp(db, 3), 1000).events
    sentences = [event.narrate(db.names) for event in events if isinstance(event, Joined | Pruned)]
    assert (
        "⟨Tent → Stove⟩ ends with ⟨Stove⟩ and ⟨Stove → Gas⟩ starts with it, so they join into ⟨Tent → Stove → Gas⟩."
        in sentences
    )
    assert (
        "⟨Stove → Gas + Stove⟩ is pruned without counting: its subsequence ⟨Stove → Stove⟩ is not frequent."
        in sentences
    )


def test_limit_is_exact():
    assert len(fimviz.mine_sequences(["abc", "def"], min_count=1, limit=14)) == 14
    with pytest.raises(TooLargeError, match="more than 13"):
        fimviz.mine_sequences(["abc", "def"], min_count=1, limit=13)


def test_hopeless_requests_are_refused():
    with pytest.raises(TooLargeError, match="By a forecast"):
        fimviz.mine_sequences([range(200)], min_count=1, limit=1000)
    with pytest.raises(TooLargeError, match="over 500 items"):
        fimviz.mine_sequences(["a" * 600], min_count=1)


def test_spmf_with_names_remarks_and_time_stamps():
    text = "@CONVERTED_FROM_TEXT\r\n@ITEM=1=green tea\r\n# a remark\r\n<0> 1 2 -1 <3> 2 -1 -2\r\n\r\n2 -1 1\r\n"
    assert spelt(text) == ["2+green tea 2", "2 green tea"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("9", "10"),
        ("week 9", "week 10"),
        ("2023-12-31", "2024-01-02"),
        ("31/12/2023", "02/01/2024"),
        ("12/31/2023", "1/2/2024"),
        ("31.12.99", "01.01.00"),
        ("30 Apr 2024", "2 Dec 2024"),
        ("9:05", "10:00"),
        ("1/13/2024 11:00 AM", "1/13/2024 1:00 PM"),
        ("2024-01-01T10:00+05:00", "2024-01-01T08:00Z"),
    ],
)
def test_times_sort_as_times(earlier, later):
    assert spelt(f"customer,date,item\n7,{later},b\n7,{earlier},a\n7,{later},c\n") == ["a b+c"]


def test_day_and_month_order_is_asked_for():
    log = "customer,date,item\n1,01/02/2024,a\n1,02/01/2024,b\n"
    with pytest.raises(FimvizError, match="--date-order"):
        spelt(log)
    assert spelt(log, date_order="day-first") == ["b a"]
    assert spelt(log, date_order="month-first") == ["a b"]


@pytest.mark.parametrize(
    ("lines", "options", "words"),
    [
        ("1,13/01/2024,a\n1,01/14/2024,b", {}, "one order"),
        ("1,13/01/2024,a", {"date_order": "month-first"}, "13/01/2024"),
        ("1,2024-01-01,a\n1,soon,b", {}, "'soon'"),
        ("1,2024-01-01,a", {"time": "when"}, "no column 'when'"),
    ],
)
def test_bad_times_are_named(lines, options, words):
    with pytest.raises(FimvizError, match=words):
        spelt(f"customer,date,item\n{lines}\n", **options)


def test_a_date_and_a_time_column_and_one_moment_in_two_spellings():
    log = (
        "Time,Date,Member,Item\n10:00,2024-01-01,1,c\n9:00,2024-01-01,1,a\n09:00,2024-01-01,1,B\n8:00,2024-01-02,1,d\n"
    )
    assert spelt(log) == ["a+B c d"]


def test_unclear_columns_are_asked_for():
    log = "who,when,what\n1,2,b\n1,1,a\n"
    with pytest.raises(FimvizError, match="--customer and --time"):
        spelt(log)
    assert spelt(log, customer="who", time="when", item="what") == ["a b"]
