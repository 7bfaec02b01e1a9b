import csv
import gzip
import io
import random
from itertools import pairwise

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fimviz import FimvizError, count_itemsets, mine_itemsets, read_transactions
from fimviz.analysis.speedups import partition
from fimviz.analysis.streaming import spread
from fimviz.io.options import ReadOptions
from fimviz.io.stream import parquet, text
from fimviz.io.stream.blocks import open_stream
from fimviz.io.stream.bundles import bundles
from fimviz.io.stream.paths import find_files
from fimviz.model.types import KINDS
from tests import oracle
from tests.support import labelled

GOODS = ["tea", "whole milk", "crème fraîche", "bread", "jam", "salt", "eggs"]


@pytest.fixture(autouse=True)
def tiny_blocks(monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 400)
    monkeypatch.setattr(parquet, "BLOCK_VALUES", 60)
    monkeypatch.setattr(spread, "PART_ENTRIES", 100)


def shop(seed, rows=150):
    return [[GOODS["ABCDEFG".index(item)] for item in row] for row in oracle.random_baskets(seed, rows, 7)]


def pieces(rows, seed):
    """Very uneven, with an empty one and one of a single row."""
    cuts = sorted(random.Random(seed).sample(range(30, len(rows) - 1), 2))
    ends = [0, cuts[0], cuts[0], cuts[1], cuts[1] + 1, len(rows)]
    return [rows[start:end] for start, end in pairwise(ends)]


def as_csv(rows):
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()


def till_lines(baskets, seed):
    lines = [[f"R{at}", item] for at, basket in enumerate(baskets) for item in basket]
    random.Random(seed).shuffle(lines)
    return lines


def streamed(source, **asked):
    found = mine_itemsets(source, algorithm="partition", **asked)
    return labelled(found.to_counts(), found.labels), found.total


def write_baskets(folder, baskets, seed):
    for at, rows in enumerate(pieces(sorted(baskets), seed)):
        (folder / f"part-{at}.csv").write_text(as_csv(rows), "utf-8")


def write_packed_baskets(folder, baskets, seed):
    for at, rows in enumerate(pieces(baskets, seed)):
        (folder / f"part-{at}.csv.gz").write_bytes(gzip.compress(as_csv(rows).encode()))


def write_lists(folder, baskets, seed):
    for at, rows in enumerate(pieces(baskets, seed)):
        table = pa.table({"items": pa.array(rows, pa.list_(pa.string()))})
        pq.write_table(table, folder / f"part-{at}.parquet", row_group_size=[7, 500][at % 2])


def write_log(folder, baskets, seed):
    for at, lines in enumerate(pieces(till_lines(baskets, seed), seed)):
        rows = [row[:: -1 if at == 2 else 1] for row in [["receipt", "product"], *lines]]
        encoding = ["utf-8-sig", "utf-8", "utf-16", "utf-8", "cp1252"][at]
        (folder / f"day-{at}.csv").write_bytes(as_csv(rows).encode(encoding))


def write_split_log(folder, baskets, seed):
    for at, lines in enumerate(pieces([["receipt", "product"], *till_lines(baskets, seed)], seed)):
        (folder / f"xa{at}").write_text(as_csv(lines), "utf-8")


def write_parquet_log(folder, baskets, seed):
    for at, lines in enumerate(pieces(till_lines(baskets, seed), seed)):
        columns = {"receipt": [line[0] for line in lines], "product": [line[1] for line in lines]}
        table = pa.table(columns, pa.schema(dict.fromkeys(columns, pa.string())))
        pq.write_table(table.select([1, 0]) if at == 2 else table, folder / f"{at}.parquet", row_group_size=25)


def write_one_hot(folder, baskets, seed):
    for at, rows in enumerate(pieces(baskets, seed)):
        marks = [[int(item in row) for item in GOODS] for row in rows]
        (folder / f"{at}.csv").write_text(as_csv([GOODS, *marks]), "utf-8")


@pytest.mark.parametrize(
    "write",
    [write_baskets, write_packed_baskets, write_lists, write_log, write_split_log, write_parquet_log, write_one_hot],
)
@pytest.mark.parametrize("seed", range(4))
def test_a_folder_gives_what_the_oracle_finds(tmp_path, write, seed):
    baskets = shop(seed)
    write(tmp_path, baskets, seed)
    (tmp_path / "_SUCCESS").write_text("done")
    found = streamed(tmp_path, min_support="20%", kind=KINDS[seed], parts=[None, 2, 5, 400][seed], seed=seed)
    assert found == (oracle.itemsets(baskets, 30, KINDS[seed]), 150)


def test_one_large_log_gives_the_baskets_that_the_reader_gives(tmp_path):
    chance = random.Random(1)
    remarks = ["", 'a 12" dish', "two\nlines, and\n\nmore", '"', "x,\n"]
    lines = [
        [receipt, chance.choice([item, item, item.upper(), f" {item}", "NONE"]), chance.choice([1, 2, 0, -1]), remark]
        for (receipt, item), remark in zip(till_lines(shop(1), 1), chance.choices(remarks, k=2000), strict=False)
    ]
    path = tmp_path / "log.csv"
    path.write_text(as_csv([["Sales report"], [], ["receipt", "product", "quantity", "remark"], *lines]), "utf-8")
    notes = []
    db = read_transactions(path, drop="none")
    expected = labelled(mine_itemsets(db, min_count=2).to_counts(), db.labels)
    assert streamed(path, min_count=2, parts=3, drop="none", on_note=notes.append) == (expected, db.total)
    assert notes[0].startswith("Streaming 1 file as a till log")
    assert any("quantity of zero" in note for note in notes)


def test_a_cut_never_falls_inside_a_quoted_cell():
    chance = random.Random(0)
    for _ in range(300):
        rows = [as_csv([["".join(chance.choices('a",\n ', k=3)) for _ in "ab"]]) for _ in range(4)]
        rows.insert(chance.randrange(4), '12" pizza,b\n')
        ends = [len("".join(rows[:count])) for count in range(6)]
        stop = chance.randrange(ends[-1])
        assert text.last_row_end("".join(rows).encode()[:stop]) == max(end for end in ends if end <= stop)


def test_weights_are_streamed(tmp_path):
    baskets, weights = shop(2), random.Random(2).choices([1, 2, 50], k=150)
    rows = [[";".join(basket), weight] for basket, weight in zip(baskets, weights, strict=True)]
    for at, some in enumerate(pieces(rows, 2)):
        (tmp_path / f"{at}.csv").write_text(as_csv([["items", "count"], *some]), "utf-8")
    expected = oracle.itemsets(baskets, 300, weights=weights)
    assert streamed(tmp_path / "*.csv", min_count=300, weight="count") == (expected, sum(weights))


def test_a_file_of_long_baskets_does_not_explode_the_candidates(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("tea,jam\nbread\n" * 2000)
    (tmp_path / "b.csv").write_text((",".join(f"part {letter}" for letter in "abcdefghijklmnop") + "\n") * 40)
    unions = []
    monkeypatch.setattr(partition, "United", lambda sets, real=partition.United: unions.append(sets) or real(sets))
    assert len(streamed(tmp_path, min_support="5%")[0]) == 4
    assert len(unions[0]) == 4


def test_receipt_numbers_that_restart_in_each_folder_are_asked_about(tmp_path):
    for day, other in ("2024-05-01", "jam"), ("2024-05-02", "salt"):
        (tmp_path / f"date={day}").mkdir()
        table = pa.table({"receipt": [1, 1, 2, 2], "product": ["tea", other] * 2})
        pq.write_table(table, tmp_path / f"date={day}" / "0.parquet")
    with pytest.raises(FimvizError, match="--id receipt --id date"):
        streamed(tmp_path, min_count=1)
    assert streamed(tmp_path, min_count=1, id=["receipt", "date"])[1] == 4


def test_a_folder_is_streamed_without_being_asked_and_reports_progress(tmp_path):
    write_baskets(tmp_path, shop(3), 3)
    shares = []
    found = mine_itemsets(tmp_path, min_count=45, progress=shares.append)
    assert count_itemsets(tmp_path, min_count=45)["itemsets"][0] == len(found) == len(oracle.itemsets(shop(3), 45))
    assert shares == sorted(shares)
    assert shares[0] == 0 < 0.7 < shares[-1] <= 1


@pytest.mark.parametrize("header", [[], [["receipt", "product"]]], ids=["baskets", "log"])
def test_many_tiny_files_are_read_together(tmp_path, monkeypatch, header):
    monkeypatch.setattr(text, "BLOCK_BYTES", 4000)
    baskets = shop(4)
    rows = till_lines(baskets, 4) if header else baskets
    for at in range(50):
        (tmp_path / f"{at}.csv").write_text(as_csv(header + rows[at::50]), "utf-8")
    assert 1 < len(list(bundles(open_stream(find_files(tmp_path), ReadOptions()).blocks))) < 12
    assert streamed(tmp_path, min_count=30, parts=3) == (oracle.itemsets(baskets, 30), 150)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "matches no file"),
        ({"a.csv": b"a,b\n", "notes.md": b"hello"}, r"several kinds \(.csv and .md\)"),
        ({"a.parquet": b"PAR1 cut short"}, "a.parquet .*damaged"),
        ({"a.csv.gz": gzip.compress(b"a,b\nc\n" * 9000)[:-20]}, "a.csv.gz .*damaged"),
        (
            {"a.csv": b"receipt,product\n1,a\n1,b\n2,a\n", "b.csv": b"receipt,price\n3,1\n"},
            "b.csv.*no column 'product'",
        ),
        ({"a.csv": b"\n\n", "b.csv": b"\n"}, "empty"),
    ],
)
def test_a_bad_folder_is_refused_with_the_cause(tmp_path, files, words):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(FimvizError, match=words):
        streamed(tmp_path, min_count=1)
