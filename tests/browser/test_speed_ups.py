import pytest
from playwright.sync_api import expect

from tests.browser.driving import settle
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
