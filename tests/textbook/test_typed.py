import pytest

from fimviz.model.errors import FimvizError
from fimviz.textbook.hash_lesson import HashProblem
from fimviz.textbook.typed import typed_closed_sets, typed_sets


@pytest.mark.parametrize(
    "text",
    [
        "145 124",
        "145, 124",
        "145,124",
        "145\n124\n",
        "1,4,5 1,2,4",
        "1 4 5; 1 2 4",
        "1 4 5\n1 2 4",
        "1, 4, 5\r\n1, 2, 4",
        "{1 4 5}, {1 2 4}",
        "{1, 4, 5} (1,2,4)",
        "{145} {124}",
    ],
)
def test_ways_to_type_the_same_sets(text):
    assert [labels for labels, _ in typed_sets(text)] == [["1", "4", "5"], ["1", "2", "4"]]


def test_long_names_stay_whole():
    problem = HashProblem.typed("{whole milk, soda} {soda, tea}", "tea, soda, whole milk")
    assert problem.names.labels == ("soda", "tea", "whole milk")
    assert problem.candidates == ((0, 2), (0, 1))
    assert typed_closed_sets("{bread, jam}: 2, {bread}: 5")[1] == {(0, 1): 2, (0,): 5}
    assert typed_closed_sets("bread, jam: 2\nbread: 5")[1] == {(0, 1): 2, (0,): 5}
    assert typed_closed_sets("AB: 2,A: 5")[1] == {(0, 1): 2, (0,): 5}


@pytest.mark.parametrize(
    ("candidates", "transaction", "cause"),
    [
        ("145 12", "125", "one size"),
        ("", "125", "missing or empty"),
        ("{1,2} 34", "125", "outside the brackets"),
        ("145", " ", "No transaction"),
        ("145 " * 200, "125", "keep to 120"),
    ],
)
def test_bad_candidates_are_explained(candidates, transaction, cause):
    with pytest.raises(FimvizError, match=cause):
        HashProblem.typed(candidates, transaction)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ABC", "needs a count"),
        ("AB:0", "needs a count"),
        ("AB:2 BA:3", "two different"),
        ("AB:3 A:3", "cannot be closed"),
    ],
)
def test_a_bad_family_is_explained(text, cause):
    with pytest.raises(FimvizError, match=cause):
        typed_closed_sets(text)
