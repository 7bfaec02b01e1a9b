import json
import sys

import pytest

from fimviz.cli.main import main
from fimviz.cli.trace import LESSONS
from fimviz.textbook.catalogue import ALGORITHMS
from tests.textbook.lecture import NINE_ORDERS, events_of

ROWS = "1,2,5\n2,4\n2,3\n1,2,4\n1,3\n2,3\n1,3\n1,2,3,5\n1,2,3\n"
SEQUENCES = "1 -1 2 -1 -2\n1 -1 2 3 -1 -2\n2 -1 3 -1 -2\n"


@pytest.fixture
def trace(tmp_path, monkeypatch, capfd):
    def run(words, text=ROWS):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "data.txt").write_text(text)
        monkeypatch.setattr(sys, "argv", ["fimviz", "trace", *words.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or capfd.readouterr().out

    return run


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_it_prints_the_narration_of_the_events(trace):
    steps = records(trace("apriori data.txt --min-count 2 --step detail --format jsonl"))
    events = events_of(ALGORITHMS["apriori"].steps(NINE_ORDERS, 2))
    assert [step["sentence"] for step in steps] == [event.narrate(NINE_ORDERS.names) for event in events]
    assert (steps[-1]["pruned"], steps[-1]["comparisons"]) == (5, 153)


def test_the_file_may_come_first(trace):
    output = trace("data.txt apriori --min-count 2")
    assert output == trace("apriori data.txt --min-count 2")
    assert "1235 is pruned without being counted: its subsets 135 and 235 are not frequent" in output


@pytest.mark.parametrize(("step", "grains"), [("phase", {"phase"}), ("decision", {"phase", "decision"})])
def test_the_size_of_a_step(trace, step, grains):
    assert {
        row["grain"] for row in records(trace(f"charm data.txt --min-count 2 --step {step} --format jsonl"))
    } == grains


def test_a_trace_at_its_cap_claims_no_result(trace):
    lines = trace("apriori data.txt --min-count 2 --limit 20").splitlines()
    assert "cap of 20 steps, unfinished, and claims no result" in lines[-1]
    assert not any("search ends" in line for line in lines)


@pytest.mark.parametrize("name", LESSONS)
def test_every_lesson_prints_and_exports(trace, tmp_path, name):
    text = SEQUENCES if name == "gsp" else ROWS
    steps = records(trace(f"{name} data.txt --min-count 2 --format jsonl", text))
    assert len(steps) > 5
    assert trace(f"{name} data.txt --min-count 2 -o lesson.html", text) == ""
    page = (tmp_path / "lesson.html").read_text(encoding="utf-8")
    film = json.loads(page.split('id="film">')[1].split("</script>")[0])
    assert {frame["sentence"] for frame in film["frames"]} & {step["sentence"] for step in steps}


def test_a_film_of_some_items_says_so_in_its_file(trace, tmp_path):
    trace("apriori data.txt --min-count 2 --items 1,2,3 -o lesson.html")
    assert "This lesson runs on 3 of the 5 items" in (tmp_path / "lesson.html").read_text(encoding="utf-8")


def test_a_file_of_candidates_is_walked(trace):
    candidates = "145 124 457 125 458 159 136 234 567 345 356 357 689 367 368"
    output = trace("hash-tree data.txt --transaction 12356", "\n".join(map(",".join, candidates.split())))
    assert "reached 5 of 9 leaves, was compared with 9 of 15 candidates" in output


def test_the_rules_of_one_set(trace):
    output = trace("rules data.txt --itemset a,b,c --min-confidence 0.6", "a,b,c\na,b,c\nb,c\nb,c\nb,c\na,b\na,c\n")
    assert "abc keeps 2 of its 6 rules: bc → a and a → bc failed, so 2 never needed a test." in output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("eclat data.txt --min-count 2", "no trace of 'eclat'"),
        ("data.txt eclat --min-count 2", "no trace of 'eclat'"),
        ("closed data.txt --min-count 99 -o lesson.html", "nothing to draw"),
        ("from-closed data.txt --min-count 99 -o lesson.html", "nothing to draw"),
        ("apriori data.txt", "No support threshold"),
        ("apriori data.txt --min-count 2 --items 1,9", "no item '9'"),
        ("hash-tree data.txt --min-count 2 --level 9", "from 1 to 3"),
        ("rules data.txt --min-count 2 --itemset 3,5", "count of 1"),
    ],
)
def test_bad_requests_are_explained(trace, words, cause):
    assert cause in trace(words)
