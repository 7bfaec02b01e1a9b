"""Results in each format, files that appear whole, and the inspect command."""

import csv
import json
import subprocess
import sys
from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fimviz import FimvizError, Transactions
from fimviz.io.editing import basket_table
from fimviz.io.writing import table_bytes, write_object, write_table
from fimviz.model.item_lists import ItemLists
from tests.io.samples import baskets, load, log

FIMVIZ = Path(sys.executable).with_name("fimviz")
LABELS = ["=1+1", "a, b", 'say "hi"', "{x}", "back\\slash", "茶", "it's", "@home"]
SETS = [[0], [1, 2], [3, 4, 5], [6, 7]]
TABLE = pa.table(
    {
        "items": ItemLists.of(SETS).to_arrow(LABELS),
        "name": ["=cmd", "-2", None, "\x1b[31m"],
        "count": [1, 2, 3, 4],
        "lift": [np.inf, np.nan, -np.inf, 1 / 3],
    }
)


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_json_keeps_labels_and_spells_out_odd_numbers(format):
    text = table_bytes(TABLE, format).decode()
    rows = json.loads(text) if format == "json" else list(map(json.loads, text.splitlines()))
    assert [row["items"] for row in rows] == [[LABELS[item] for item in items] for items in SETS]
    assert [row["lift"] for row in rows] == ["inf", None, "-inf", 1 / 3]
    assert [row["name"] for row in rows] == TABLE["name"].to_pylist()


def test_no_csv_cell_is_a_formula():
    rows = list(csv.reader(StringIO(table_bytes(TABLE.rename_columns({"name": "=A1"}), "csv").decode())))
    assert len(rows) == 5
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("format", ["csv", "json", "jsonl", "parquet"])
@pytest.mark.parametrize("weights", [None, [1, 5, 2, 9]])
def test_downloaded_baskets_read_back_the_same(format, weights):
    db = Transactions.from_baskets([[LABELS[item] for item in items] for items in SETS], weights)
    again, _ = load(table_bytes(basket_table(db), format), f"baskets.{format}")
    assert (baskets(again), again.weights.tolist()) == (baskets(db), db.weights.tolist())


def test_a_text_table_cannot_steer_the_terminal():
    assert b"\x1b" not in table_bytes(TABLE, "table")


def test_many_batches_make_one_document():
    table = pa.table({"items": ItemLists(np.arange(300_001), np.arange(300_000) % 2).to_arrow(["a", "b"])})
    assert json.loads(table_bytes(table, "json")) == [{"items": ["a"]}, {"items": ["b"]}] * 150_000


def test_an_empty_result_is_still_a_document():
    assert json.loads(table_bytes(TABLE[:0], "json")) == []
    assert table_bytes(TABLE[:0], "csv") == b'"items","name","count","lift"\n'


def test_parquet_keeps_the_metadata():
    table = pq.read_table(BytesIO(table_bytes(TABLE.replace_schema_metadata({"rows": "9"}), "parquet")))
    assert (table.schema.metadata[b"rows"], table["items"].to_pylist()) == (b"9", TABLE["items"].to_pylist())


def test_the_suffix_chooses_the_format(tmp_path):
    write_object({"odds": np.inf, "phi": np.nan, "n": np.int64(3)}, tmp_path / "one.json")
    assert json.loads((tmp_path / "one.json").read_text()) == {"odds": "inf", "phi": None, "n": 3}
    with pytest.raises(FimvizError, match="xlsx"):
        write_table(TABLE, tmp_path / "rules.xlsx")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def batches():
        yield from TABLE.to_batches()
        raise FimvizError("stopped")

    target = tmp_path / "rules.csv"
    target.write_text("old")
    with pytest.raises(FimvizError, match="stopped"):
        write_table(pa.RecordBatchReader.from_batches(TABLE.schema, batches()), target)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


def test_a_closed_pipe_is_quiet():
    script = (
        "import pyarrow as pa; from fimviz.io.writing import write_table as w; w(pa.table({'n': range(10**6)}), None)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.stdout.close()
        assert (writer.stderr.read(), writer.wait()) == (b"", 0)


def test_inspect_reads_standard_input_without_loading_pandas():
    command = [sys.executable, "-X", "importtime", FIMVIZ, "inspect", "-", "--format", "json"]
    done = subprocess.run(command, input=log(), capture_output=True, text=True, check=True)
    facts = json.loads(done.stdout)
    assert (facts["layout"], facts["transactions"], facts["items"], facts["notes"]) == ("long", 4, 3, [])
    assert "pandas.core" not in done.stderr
