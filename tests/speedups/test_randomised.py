from fractions import Fraction

import pytest

from fimviz import FimvizError, mine_itemsets
from fimviz.analysis.speedups.randomised import failure_bound, sample_size
from fimviz.analysis.speedups.trials import run_trials
from fimviz.io.examples import load_example

TITANIC = load_example("titanic")


def test_the_sample_is_the_smallest_that_meets_the_bound():
    for epsilon, delta in (0.01, 0.01), (0.001, 0.0001), (0.2, 0.5):
        size = sample_size(epsilon, delta)
        assert failure_bound(size, epsilon) <= delta < failure_bound(size - 1, epsilon)
    assert sample_size(0.01, 0.01) == 26_492


def test_the_result_says_everywhere_that_it_is_approximate():
    sets = mine_itemsets(TITANIC, min_support=0.3, algorithm="randomised", epsilon=0.05, top=4)
    assert "Approximate, from a sample of 738" in repr(sets)
    assert set(sets.to_pandas()["approximate_within"]) == set(sets.to_mlxtend()["approximate_within"]) == {0.05}


def test_failures_over_many_seeds_stay_within_the_bound_and_are_those_of_the_real_runs():
    frequent, trials = run_trials(TITANIC, 660, Fraction("0.07"))
    assert all((trial.strayed | trial.missed).mean(axis=0).max() <= trial.delta for trial in trials)
    smallest = trials[0]
    assert smallest.missed[:40].any()
    for seed in range(40):
        asked = {"epsilon": 0.07, "delta": smallest.delta, "seed": seed}
        found = mine_itemsets(TITANIC, min_count=660, algorithm="randomised", **asked).to_counts()
        assert [itemset not in found for itemset in frequent.sets] == smallest.missed[seed].tolist()
        for itemset, support in zip(frequent.sets, smallest.supports[seed], strict=True):
            assert itemset not in found or found[itemset] == pytest.approx(support * TITANIC.total, abs=0.5)


@pytest.mark.parametrize(
    ("asked", "words"),
    [({"epsilon": 0.3}, "below the minimum support"), ({"delta": 1}, "--delta"), ({"kind": "closed"}, "no 'closed'")],
)
def test_a_bound_that_means_nothing_is_refused(asked, words):
    with pytest.raises(FimvizError, match=words):
        mine_itemsets(TITANIC, min_support=0.2, algorithm="randomised", **asked)
