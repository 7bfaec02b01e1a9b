from playwright.sync_api import expect

from tests.browser.driving import settle, upload
from tests.browser.playing import counters, drag, player, sentence


def edit_first_count(page, row, text):
    """The grid is a canvas, so its cells are found by position."""
    grid = page.get_by_test_id("stDataFrame").last
    grid.scroll_into_view_if_needed()
    settle(page)
    # The grid ignores a click until it has seen the pointer, and a double click would depend on the machine's speed.
    cell = {"x": 340, "y": 49 + 33 * row}
    grid.hover(position=cell)
    settle(page)
    grid.click(position=cell, delay=100)
    grid.locator("td[aria-selected=true]").wait_for(state="attached")
    settle(page)
    page.keyboard.press("Enter")
    page.locator("input.gdg-input").fill(text)
    page.keyboard.press("Enter", delay=150)
    settle(page)


def test_a_click_follows_a_pattern_and_an_edit_changes_the_ranks(visit):
    page = visit("measures")
    expect(page.get_by_text("disagree most on")).to_contain_text("E10: rank 10 of 10")
    page.locator(".textpoint text").get_by_text("E7", exact=True).nth(3).click(force=True)
    expect(page.get_by_text("follows E7")).to_be_visible()
    assert "selected=E7" in page.url

    edit_first_count(page, row=9, text="0")
    expect(page.get_by_text("disagree most on")).not_to_contain_text("E10", timeout=60_000)


def test_measures_stay_flat_or_move_while_the_slider_is_held(visit):
    page = visit("measures", view="properties")
    values = player(page).locator(".scatterlayer .trace").nth(3).locator("text")
    expect(values).to_have_count(28)
    before = values.all_text_contents()
    drag(page, 1)
    expect(player(page)).to_contain_text("20 of the 28 measures have moved")
    expect(values.nth(8)).not_to_have_text(before[8])
    assert values.all_text_contents()[:8] == before[:8]


def test_tea_and_coffee_then_the_search_on_the_lattice(visit):
    page = visit("correlation", dark=True)
    expect(page.get_by_text("but so do 90% of all rows")).to_be_visible()
    expect(page.get_by_text("vs 22.5")).to_be_visible()
    page.get_by_role("button", name="Ten times the rows").click()
    expect(page.get_by_text("χ² = 37 is significant at the 5% level")).to_be_visible()

    page.get_by_text("Correlated sets, step by step").click()
    player(page).get_by_role("button", name="next significant set").click()
    expect(player(page)).to_contain_text("{Coffee, Tea} is significant")
    expect(player(page)).to_contain_text("Table of CT")
    drag(page, 1)
    expect(player(page)).to_contain_text("{Coffee, Tea} and {Bagel, Doughnut, Milk}")


def test_the_paradox_vanishes_under_the_held_slider_and_counts_can_be_edited(visit):
    page = visit("simpson")
    labels = player(page).locator(".scatterlayer .trace").first.locator("text")
    expect(labels).to_have_text(["93.1%", "73%", "78%"])
    assert counters(page)["verdict"] == "Reversal"
    drag(page, 0.3)
    expect(labels.last).not_to_have_text("78%")
    assert labels.all_text_contents()[:2] == ["93.1%", "73%"]
    assert counters(page)["verdict"] == "Consistent"
    page.mouse.up()
    page.get_by_role("button", name="Back to the observed mix").click()
    expect(player(page)).to_contain_text("As observed")

    edit_first_count(page, row=0, text="20")
    expect(player(page)).to_contain_text("1 of 2 strata points the other way")


def test_a_reversal_is_found_in_an_upload_and_its_names_stay_text(visit, tmp_path):
    path = tmp_path / "trial.csv"
    strata = {"<b>mild</b>": (900, 100, 3200, 800), "**severe**": (2000, 2000, 400, 600)}
    cells = [(drug, cured) for drug in ("<i>new</i>", "old") for cured in ("cured", "ill")]
    lines = [
        f"{case},{','.join(cell)},{count}" for case in strata for cell, count in zip(cells, strata[case], strict=True)
    ]
    path.write_text("\n".join(["case,drug,outcome,Freq", *lines]))
    page = visit("simpson", case="find")
    upload(page, path)
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(player(page)).to_contain_text("every stratum points the other way")
    assert "by=case" in page.url
    assert "adjusted for case" in sentence(page)
    expect(player(page).locator(".xtick text").get_by_text("<b>mild</b>")).to_be_visible()
    expect(page.get_by_test_id("stMarkdown").get_by_text("**severe**")).to_be_visible()
