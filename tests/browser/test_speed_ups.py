from collections import Counter

import pytest
from playwright.sync_api import expect

from fimviz import mine_itemsets, mine_rules
from fimviz.io.saved import saved_table
from fimviz.io.writing import write_table
from tests.browser.driving import FIMVIZ, serving, settle, upload
from tests.browser.playing import counters, drag, picture, player, sentence


@pytest.mark.parametrize(
    ("view", "ending", "counter", "value"),
    [
        ("hash-buckets", "ruled out 4 and let 3 false survivors through", "ruled out", "4"),
        ("reduction", "ends with 9 frequent sets", "rows left", "3"),
        ("partition", "exactly 9 sets, in 2 passes", "frequent", "9"),
        ("sampling", "exactly 9 sets, in 2 passes", "misses", "1"),
    ],
)
def test_a_speed_up_runs_to_its_end_and_back(visit, view, ending, counter, value):
    page = visit("speed-ups", view=view)
    first = sentence(page), picture(page)
    player(page).get_by_label("Step", exact=True).press("End")
    expect(player(page).locator(".fv-sentence")).to_contain_text(ending)
    assert counters(page)[counter] == value
    assert picture(page) != first[1]
    player(page).get_by_label("Step", exact=True).press("Home")
    expect(player(page).locator(".fv-sentence")).to_have_text(first[0])


def test_the_buckets_are_drawn_as_high_as_their_loads_and_their_pairs_get_their_fates(visit):
    page = visit("speed-ups", step="end")
    stacks, shelf = player(page).locator(".fv-plot .barlayer .trace").all()
    heights = Counter()
    for box in stacks.locator("path").evaluate_all("bars => bars.map(bar => bar.getBoundingClientRect().toJSON())"):
        if box["height"]:
            heights[round(box["x"] + box["width"] / 2)] += box["height"]
    unit = max(heights.values()) / 5
    assert [round(heights[x] / unit) for x in sorted(heights)] == [4, 2, 3, 2, 2, 5, 5]
    judged = {text for text in shelf.locator("text").all_text_contents() if " " in text}
    assert judged == {"✕ AE", "✕ BD", "✕ BE", "✕ DE", "! AD", "! CD", "! CE", "✓ AB", "✓ AC", "✓ BC"}


def test_one_bucket_rules_nothing_out(visit):
    page = visit("speed-ups", step="end", buckets=2)
    page.get_by_role("slider", name="Buckets").press("ArrowLeft")
    page.wait_for_url("**buckets=1*")
    settle(page)
    expect(player(page).locator(".fv-sentence")).to_contain_text("ruled out 0 and let 7 false survivors through")


@pytest.mark.parametrize(("view", "words"), [("compare", "all 9 find the same"), ("randomised", "Approximate")])
def test_a_sweep_follows_its_slider_while_it_is_dragged(visit, view, words):
    page = visit("speed-ups", view=view)
    before = sentence(page), picture(page)
    drag(page, 0.9)
    expect(player(page).locator(".fv-sentence")).not_to_have_text(before[0])
    assert words in sentence(page)
    assert picture(page) != before[1]


def test_the_comparison_sets_the_support(visit):
    page = visit("speed-ups", view="compare")
    drag(page, 1)
    page.mouse.up()
    page.wait_for_url("**support=7*")


def test_uploaded_saved_rules_are_browsed_without_their_data(visit, tmp_path):
    write_table(saved_table(mine_rules("example:bookshop", min_count=3)), tmp_path / "rules.parquet")
    page = visit("speed-ups")
    upload(page, tmp_path / "rules.parquet")
    page.get_by_text("22 rules from 6 transactions").wait_for()
    page.locator(".js-plotly-plot").first.wait_for()


def test_the_app_opens_on_saved_itemsets(visit_at, tmp_path):
    write_table(saved_table(mine_itemsets("example:bookshop", min_count=3)), tmp_path / "sets.parquet")
    with serving(command=(FIMVIZ, "app", tmp_path / "sets.parquet", "--no-browser", "--port")) as url:
        page = visit_at(url)
        page.get_by_text("19 itemsets from 6 transactions").wait_for()
        page.locator(".js-plotly-plot").first.wait_for()
        page.close()
