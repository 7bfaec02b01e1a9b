import subprocess
import sys

import pytest

from fimviz.analysis.speedups.comparison import compare
from fimviz.analysis.tuning import Tuning
from fimviz.figures.speedups.films import FILMS, speedup_film
from fimviz.io.examples import load_example
from fimviz.model.transactions import Transactions
from fimviz.textbook.buckets import BucketsWeighed, HashBuckets
from tests import oracle
from tests.apps import open_page
from tests.support import ROOT

VIEWS = [*FILMS, "randomised", "compare"]


def test_the_buckets_of_the_nine_orders_are_the_published_ones():
    events = HashBuckets(load_example("nine-orders"), 3, 7).steps()
    assert next(event for event in events if isinstance(event, BucketsWeighed)).loads.tolist() == [2, 2, 4, 2, 2, 4, 4]


def test_each_speed_up_saves_what_it_is_meant_to():
    outcomes = compare(load_example("twelve-baskets"), 3, Tuning(buckets=7, sample_size=6))
    assert all(outcome.agrees for own in outcomes.values() for outcome in own)
    cost = {outcome.title: outcome.cost for outcome in outcomes[3]}
    assert cost["Hash buckets"].counted == cost["Apriori"].counted - 4
    assert cost["Reduction"].comparisons == cost["Apriori"].comparisons - 16
    assert cost["Partition"].passes == cost["Sampling"].passes == 2 < cost["Apriori"].passes


@pytest.mark.parametrize("key", FILMS)
def test_a_film_ends_with_the_right_answer_on_any_small_data(key):
    for seed in range(8):
        baskets = [*oracle.random_baskets(seed, items=1 + seed % 5), "AB"]
        tuning = Tuning(buckets=1 + seed, parts=1 + seed % 6, sample_size=1 + seed, seed=seed)
        ending = speedup_film(key, Transactions.from_baskets(baskets), 2, tuning).frames[-1].sentence
        frequent = oracle.itemsets(baskets, 2)
        items = sum(len(itemset) == 1 for itemset in frequent)
        assert f" {items * (items - 1) // 2 if key == 'hash-buckets' else len(frequent)} " in ending


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("settings", [{}, {"data": "typed", "rows": "a"}, {"data": "twelve-baskets", "support": 12}])
def test_every_view_opens_cold(view, settings):
    app = open_page("speed-ups", view=view, **settings)
    assert not app.error
    assert bool(app.info) != bool(app.get("bidi_component"))


def test_the_lessons_never_load_numba():
    script = f"from tests.apps import open_page\nfor view in {VIEWS}: open_page('speed-ups', view=view)\n"
    subprocess.run(
        [sys.executable, "-c", script + "import sys; assert 'numba' not in sys.modules"], cwd=ROOT, check=True
    )
