import pytest
from playwright.sync_api import expect

from tests.browser.driving import settle
from tests.browser.playing import click_node, counters, cursor, drag, picture, player, sentence


@pytest.mark.parametrize(
    ("name", "settings", "ending"),
    [
        ("apriori", {}, "ends with 13 frequent sets"),
        ("apriori", {"algorithm": "apriori-tid", "data": "diapers", "support": 3}, "ends with 8 frequent sets"),
        ("apriori", {"view": "maximal"}, "3 maximal sets"),
        ("apriori", {"view": "recover"}, "9 closed sets gave 13 frequent sets"),
        ("hash-tree", {"step": 0}, "compared with 9 of 15 candidates"),
        ("charm", {}, "ends with 7 closed sets"),
        ("rule-lattice", {"view": "steps"}, "keeps 5 of its 14 rules"),
    ],
)
def test_a_lesson_plays_to_its_end_and_steps_back(visit, name, settings, ending):
    page = visit(name, **settings)
    first = sentence(page), counters(page), picture(page)
    player(page).get_by_label("Speed").select_option(
        index=player(page).get_by_label("Speed").locator("option").count() - 1
    )
    player(page).get_by_role("button", name="Play").click()
    expect(player(page).locator(".fv-sentence")).to_contain_text(ending, timeout=90_000)
    assert picture(page) != first[2]
    for _ in range(cursor(page)):
        page.keyboard.press("ArrowLeft")
    expect(player(page)).to_have_attribute("data-cursor", "0")
    assert (sentence(page), counters(page), picture(page)) == first


def test_breakpoints_clicks_and_the_address_bar(visit, visit_at):
    page = visit("apriori")
    player(page).get_by_role("button", name="Run to next prune").click()
    expect(player(page).locator(".fv-sentence")).to_contain_text("{I1, I3, I5} is pruned")
    assert counters(page) == {"generated": "18", "pruned": "1", "counted": "15", "comparisons": "135"}
    click_node(page, "1235")
    expect(player(page).locator(".fv-sentence")).to_contain_text("{I1, I2, I3, I5} is pruned")
    page.wait_for_url(f"**step={cursor(page)}*")
    assert sentence(visit_at(page.url)) == sentence(page)


def test_the_player_s_place_is_held_until_its_script_arrives(visit):
    page = visit("charm")
    below = page.get_by_role("heading", name="What each order costs")
    settled = below.bounding_box()["y"]
    page.route("**/player-streamlit.js", lambda _: None)
    page.reload()
    page.locator(".fv-host").wait_for(state="attached")
    below.wait_for()
    expect(below).not_to_be_in_viewport()
    assert page.locator(".fv-player").count() == 0
    assert below.bounding_box()["y"] == pytest.approx(settled, abs=40)


def test_long_names_never_cut_a_sentence_short(visit):
    names = [f"{word} from the cooperative of the upper valley" for word in ("milk", "bread", "honey", "cheese")]
    page = visit("charm", rows="\n".join([",".join(names), ",".join(names[:3]), ",".join(names[1:])]), support=1)
    slider, words = page.get_by_role("slider", name="Step"), page.locator(".fv-sentence")
    for step in range(int(slider.get_attribute("max")) + 1):
        slider.fill(str(step))
        assert words.evaluate("words => words.scrollHeight <= words.clientHeight + 2"), sentence(page)


def test_the_keys_still_step_after_a_button_or_the_present_switch(visit):
    page = visit("apriori")
    for control in page.get_by_role("button", name="A prune"), page.get_by_text("Present", exact=True):
        control.click()
        settle(page)
        before = cursor(page)
        page.keyboard.press("PageDown")
        assert cursor(page) > before
        page.wait_for_url(f"**step={cursor(page)}*")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()


def test_another_view_starts_from_its_first_step(visit):
    page = visit("apriori", step=12)
    page.get_by_role("radio", name="Closed pass").click()
    expect(page.locator(".fv-sentence")).to_contain_text("F(1), of 5 sets, is checked")


def test_the_rule_lattice_follows_the_slider_while_it_is_dragged(visit):
    page = visit("rule-lattice")
    before = picture(page)
    assert counters(page) == {"kept": "5", "tested, failed": "2", "never tested": "7"}
    drag(page, 0.3)
    expect(player(page).locator(".fv-sentence")).to_contain_text("keeps all of its 14 rules")
    assert picture(page) != before
    page.mouse.up()
    page.wait_for_url("**confidence=*")
    settle(page)
    assert counters(page)["kept"] == "14"
