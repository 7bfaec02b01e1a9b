"""Partition on a real Dask cluster of two worker processes on 127.0.0.1."""

import os
import signal

import pytest

from fimviz import FimvizError, Transactions, mine_itemsets
from fimviz.io.stream import text
from tests import oracle
from tests.support import labelled

distributed = pytest.importorskip("distributed")

BASKETS = oracle.random_baskets(5, rows=600, items=7)


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **local) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def tills(tmp_path, monkeypatch):
    """Every basket straddles files, and each file is a block."""
    monkeypatch.setattr(text, "BLOCK_BYTES", 8000)
    lines = [f"{at},{item}\n" for at, basket in enumerate(BASKETS) for item in basket]
    for at in range(4):
        (tmp_path / f"till-{at}.csv").write_text("receipt,product\n" + "".join(lines[at::4]))
    return tmp_path


def mined(source, scheduler, **asked):
    sets = mine_itemsets(source, min_count=120, algorithm="partition", scheduler=scheduler, **asked)
    return labelled(sets.to_counts(), sets.labels)


def test_the_cluster_gives_the_same_answer_by_client_or_address(client, tills):
    with distributed.get_task_stream(client) as stream:
        assert mined(tills, client, parts=6) == oracle.itemsets(BASKETS, 120)
    assert len({task["worker"] for task in stream.data}) == 2
    closed = oracle.itemsets(BASKETS, 120, "closed")
    assert mined(Transactions.from_baskets(BASKETS), client.scheduler.address, kind="closed") == closed


def test_bad_data_on_a_worker_is_refused_in_one_sentence(client, tills):
    (tills / "till-9.csv").write_text("receipt,price\n1,2\n")
    with pytest.raises(FimvizError, match=r"till-9\.csv.*no column 'product'"):
        mined(tills, client)


@pytest.mark.parametrize("share", [0.5, 0.87], ids=["while regrouping", "between the passes"])
def test_a_worker_killed_midway_changes_nothing(client, tills, share):
    client.wait_for_workers(2)
    killed = []

    def kill_the_fullest_worker(done):
        if done >= share and not killed:
            held = client.has_what()
            worker = max(held, key=lambda address: len(held[address]))
            assert held[worker]
            killed.append(client.run(os.getpid, workers=[worker])[worker])
            os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    assert mined(tills, client, parts=6, progress=kill_the_fullest_worker) == oracle.itemsets(BASKETS, 120)
    assert killed
