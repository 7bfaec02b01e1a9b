"""A result's frame does what a pandas user expects of a column of lists."""

import pandas as pd
import pytest

import fimviz

LISTS = [["jam"], ["jam", "tea"], ["tea"]]


@pytest.fixture
def frame():
    sets = fimviz.mine_itemsets([["tea", "jam"], ["tea"], ["tea"], ["jam"]], min_count=1).to_pandas()
    return sets.iloc[sorted(range(3), key=list(sets["items"]).__getitem__)].reset_index(drop=True)


def test_columns(frame):
    assert frame.to_dict("list") == {"items": LISTS, "count": [2, 1, 3], "support": [0.5, 0.25, 0.75]}


def test_iteration_and_filtering(frame):
    assert [row.items for row in frame.itertuples()] == LISTS
    assert frame[frame["items"].apply(lambda items: "tea" in items)]["count"].tolist() == [1, 3]
    assert frame[frame["items"].list.len() == 2]["count"].tolist() == [1]


def test_explode_gives_ordinary_text(frame):
    items = frame.explode("items")["items"]
    assert items.sort_values(ascending=False).str.upper().tolist() == ["TEA", "TEA", "JAM", "JAM"]


def test_parquet_opens_again_also_after_filtering_and_joining(frame, tmp_path):
    pd.concat([frame[frame["count"] > 1], frame]).to_parquet(tmp_path / "sets.parquet")
    opened = pd.read_parquet(tmp_path / "sets.parquet")
    assert list(map(list, opened["items"])) == [["jam"], ["tea"], *LISTS]


def test_csv_keeps_items_apart(frame):
    assert "['jam', 'tea']" in frame.to_csv()


def test_a_frame_sorts_by_its_items():
    frame = fimviz.mine_itemsets("example:bookshop", min_count=3).to_pandas()
    assert list(frame.sort_values("items", ascending=False)["items"]) == sorted(frame["items"], reverse=True)
