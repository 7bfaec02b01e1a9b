import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pyarrow as pa

from fimviz.io.options import ReadOptions
from fimviz.io.reading import read
from fimviz.io.source import NamedBytes
from fimviz.model.transactions import Transactions
from fimviz.ui.cache import Cache, cached
from fimviz.ui.content import digest, size_of


def test_equal_content_is_one_key():
    first, second = (Transactions.from_baskets(["AB", "BC"]) for _ in range(2))
    assert first.total == 2
    assert digest(first) == digest(second)
    assert digest(first.project((0, 1))) == digest(second.project((0, 1))) != digest(first.project((0, 2)))


def test_the_same_baskets_with_other_private_columns_are_another_key():
    db = Transactions.from_baskets(["AB", "BC"])
    twins = [replace(db, row_attributes=pa.table({"name": names})) for names in (["x", "y"], ["x", "z"])]
    twins.append(replace(db, row_ids=pa.array(["7", "8"])))
    for customer in "xz":
        log = f"order,item,customer\n1,A,{customer}\n1,B,{customer}\n2,B,y\n2,C,y\n".encode()
        loaded = read(NamedBytes("log.csv", log), ReadOptions(layout="long", id="order", item="item")).db
        twins += [loaded, loaded.project((0, 1))]
    assert len({digest(each) for each in [db, *twins]}) == 8


def test_functions_that_share_a_name_or_code_are_told_apart():
    def adder(amount):
        return cached(lambda value: value + amount)

    assert [adder(1)(1), adder(2)(1), cached(lambda value: -value)(1)] == [2, 3, -1]


def test_the_least_recently_used_goes_when_bytes_run_out():
    cache, made = Cache(capacity=2_500, most_entries=10), []
    for key in (b"a", b"b", b"a", b"c", b"a", b"b"):
        cache.get(key, lambda key=key: made.append(key) or np.zeros(1_000, np.int8))
    assert made == [b"a", b"b", b"c", b"b"]
    assert cache.size == 2_000


def test_size_reaches_arrays_inside_objects():
    db = Transactions.from_baskets(["AB"] * 10_000)
    assert 240_000 < size_of({"result": (db, db)}) < 260_000


def test_visitors_who_ask_at_once_share_one_run():
    cache, made, together = Cache(1_000, 10), [], threading.Barrier(8)

    def ask(_):
        together.wait()
        return cache.get(b"key", lambda: threading.Event().wait(0.05) or made.append(1) or "answer")

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(8))) == {"answer"}
    assert made == [1]
