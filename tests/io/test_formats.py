"""Each file format and each kind of Python object gives the same baskets."""

import gzip
import json
from datetime import datetime
from io import BytesIO, StringIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook
from scipy import sparse

from fimviz import read_transactions
from fimviz.io.options import AmbiguousError
from tests.io.samples import LINES, TEA, baskets, baskets_of, load, log

LISTS = [sorted(basket) for basket in TEA]
NAMES = ["tea", "jam", "bread"]
MATRIX = np.array([[name in basket for name in NAMES] for basket in TEA])
PADDED = pd.DataFrame([basket + [None] * (3 - len(basket)) for basket in LISTS])
LOG = pd.DataFrame(LINES, columns=["order_id", "item"])


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    sink = BytesIO()
    book.save(sink)
    return sink.getvalue()


def parquet(table):
    sink = BytesIO()
    pq.write_table(pa.table(table), sink)
    return sink.getvalue()


ARFF_HEAD = "% made up\n@RELATION shop\n" + "".join(f"@attribute '{name}' {{VALUES}}\n" for name in NAMES) + "@data\n"
SPMF_NAMES = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=jam\n@ITEM=3=bread\n"
FILES = {
    "log.csv.gz": gzip.compress(log().encode()),
    "log.xlsx": workbook(May=[["Corner shop"], [], ["order", "item"], *LINES, [], ["Total", 8]]),
    "baskets.xlsx": workbook(May=LISTS),
    "one-column.xlsx": workbook(May=[[line] for line in log().split()]),
    "ticks.xlsx": workbook(May=[NAMES, *MATRIX.tolist()]),
    "log.parquet": parquet(LOG),
    "lists.parquet": parquet({"id": [1, 2, 3, 4], "items": LISTS}),
    "ticks.parquet": parquet(pd.DataFrame(MATRIX, columns=NAMES)),
    "lists.json": json.dumps(LISTS),
    "lists.jsonl": "\n".join(map(json.dumps, LISTS)),
    "by-id.json": json.dumps({f"T{at}": basket for at, basket in enumerate(LISTS)}),
    "wrapped.json": json.dumps({"shop": "made up", "transactions": LISTS}),
    "records.json": json.dumps([{"id": at, "items": basket} for at, basket in enumerate(LISTS)]),
    "texts.json": json.dumps([", ".join(basket) for basket in LISTS]),
    "amounts.json": json.dumps([dict.fromkeys(basket, 2) for basket in LISTS]),
    "amounts-by-order.json": json.dumps([{"order": at, "items": dict.fromkeys(b, 2)} for at, b in enumerate(LISTS)]),
    "lines.json": json.dumps(
        [{"order": at, "lines": [{"name": n, "qty": int(n in b)} for n in NAMES]} for at, b in enumerate(LISTS)]
    ),
    **{f"{orient}.json": LOG.to_json(orient=orient) for orient in ("records", "columns", "split", "table")},
    "dense.arff": ARFF_HEAD.replace("VALUES", "t") + "t,t,?\nt,t,t\n% between\n\nt,?,t\n?,t,?\n",
    "numbers.arff": ARFF_HEAD.replace("VALUES", "0, 1") + "1,1,0\n1,1,1\n1,0,1\n0,1,0\n",
    "sparse.arff": ARFF_HEAD.replace("VALUES", "f, t") + "{0 t, 1 t}\n{0 t,1 t,2 t}\n{0 t, 1 f, 2 t}\n{1 t}\n",
    "orange.basket": "tea, jam=2\ntea, jam, bread\ntea=1.5, bread, jam=0\njam\n",
    "orange.tab": "tea\tjam\tbread\tnote\nd\td\td\tstring\n\t\t\tmeta\n1\t1\t\ta\n1\t1\t1\tb\n1\t\t1\tc\n\t1\t\td\n",
    "spmf.txt": SPMF_NAMES + "1 2\n# a comment\n1 2 3\n1 3\n2\n",
    "utility.txt": SPMF_NAMES + "1 2:5:2 3\n1 2 3:6:1 2 3\n1 3:2:1 1\n2:4:4\n",
}


@pytest.mark.parametrize("name", FILES)
def test_a_file(name, tmp_path):
    content = FILES[name]
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert baskets(read_transactions(tmp_path / name)) == TEA


OBJECTS = {
    "lists": LISTS,
    "sets": TEA,
    "generator": lambda: (tuple(basket) for basket in LISTS),
    "padded lists": [[*basket, None, float("nan")] for basket in LISTS],
    "ticks in lists": [NAMES, *MATRIX.astype(int).tolist()],
    "dict of baskets": dict(enumerate(TEA)),
    "dict of columns": LOG.to_dict("list"),
    "log": LOG,
    "categories": LOG.astype("category"),
    "log by index": LOG.set_index("order_id"),
    "series of lists": LOG.groupby("order_id")["item"].agg(list),
    "series of sets": pd.Series(TEA),
    "padded frame": PADDED,
    "ticks": pd.DataFrame(MATRIX, columns=NAMES),
    "sparse ticks": pd.DataFrame(MATRIX, columns=NAMES).astype(pd.SparseDtype(bool)),
    "crosstab": pd.crosstab(LOG["order_id"], LOG["item"]),
    "pivot": LOG.assign(n=2).pivot_table(index="order_id", columns="item", values=["n"]),
    "arrow log": pa.table(LOG),
    "arrow lists": pa.array(LISTS),
    "array of names": PADDED.to_numpy(),
    "open text": lambda: StringIO(log()),
    "open bytes": lambda: BytesIO(log().encode()),
}


@pytest.mark.parametrize("name", OBJECTS)
def test_a_python_object(name):
    source = OBJECTS[name]
    assert baskets(read_transactions(source() if callable(source) else source)) == TEA


@pytest.mark.parametrize("matrix", [MATRIX, MATRIX * 3, sparse.csr_matrix(MATRIX), sparse.coo_array(MATRIX * 2.5)])
def test_a_matrix_names_its_items_by_column(matrix):
    assert baskets(read_transactions(matrix)) == [{str(NAMES.index(item)) for item in basket} for basket in TEA]


def test_an_empty_basket_in_a_list_counts():
    assert baskets(read_transactions([["a"], [], [1, 2.0]])) == [{"a"}, set(), {"1", "2"}]


def test_transactions_and_examples_pass_through():
    db = read_transactions("example:titanic")
    assert read_transactions(db) is db


def test_fimi_numbers():
    assert baskets_of("1 3 4 \n2  3\n\n5", "data.dat") == [{"1", "3", "4"}, {"2", "3"}, {"5"}]


def test_arff_attributes_may_be_quoted_numeric_or_missing():
    text = "@relation r\n@attribute 'the sky' {'sun, mostly', rain}\n@attribute heat real\n@data\n"
    text += "'sun, mostly', 20\nrain,?\n"
    assert baskets_of(text, "data.arff") == [{"the sky=sun, mostly", "heat=20"}, {"the sky=rain"}]


def test_a_cell_left_out_of_sparse_arff_has_the_first_value():
    text = "@relation r\n@attribute tea numeric\n@attribute spend {low, high}\n@data\n{0 2}\n{1 high}\n"
    assert baskets_of(text, "data.arff") == [{"tea", "spend=low"}, {"spend=high"}]


def test_a_workbook_keeps_long_numbers_and_dates_whole():
    rows = [["order", "barcode", "date"], *([1, code, datetime(2024, 5, 2)] for code in (4006381333931, "007"))]
    db, _ = load(workbook(May=rows), "log.xlsx")
    assert db.labels == ("007", "4006381333931")
    assert db.row_attributes["date"].to_pylist() == ["2024-05-02"]


def test_a_sheet_of_notes_is_passed_over_and_named():
    db, report = load(workbook(Readme=[["Made by hand"]], May=LISTS), "shop.xlsx")
    assert (db.total, report.notes[0]) == (4, "Read the sheet May, and not Readme; --sheet picks another.")


def test_a_workbook_of_several_sheets_asks_which():
    content = workbook(May=LISTS, June=[["milk"]])
    with pytest.raises(AmbiguousError, match="--sheet June"):
        load(content, "shop.xlsx")
    assert baskets_of(content, "shop.xlsx", sheet="may") == TEA
    assert baskets_of(content, "shop.xlsx", sheet="June") == [{"milk"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    text = "order;item\n1;café\n1;£5 card\n2;jalapeño\n".replace("\n", line_end)
    assert baskets_of(text.encode(encoding)) == [{"café", "£5 card"}, {"jalapeño"}]


@pytest.mark.parametrize("name", [name for name, content in FILES.items() if isinstance(content, str)])
def test_every_text_format_takes_windows_line_ends(name):
    assert baskets_of(FILES[name].replace("\n", "\r\n"), name) == TEA


def test_utf8_is_never_taken_for_another_encoding():
    assert baskets_of("🍎,×÷\n<b>$${}</b>,§§") == [{"🍎", "×÷"}, {"<b>$${}</b>", "§§"}]


def test_an_encoding_can_be_named():
    assert baskets_of("чай,хлеб\nчай".encode("cp1251"), encoding="cp1251") == [{"чай", "хлеб"}, {"чай"}]
