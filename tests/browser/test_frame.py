"""The frame around every page, in a real browser."""

import json

from playwright.sync_api import expect

from tests.browser.driving import go_to, settle, upload

MARKUP = (
    "**b** <i>x</i> [l](x) ![i](/y.png) :smile: :red[r] $a$ `c` www.a.bc http://a.bc a@b.cd -> -- &amp; :material/add:"
)


def choose_data(page, title):
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name=title).click()
    settle(page)


def test_the_address_restores_page_data_threshold_and_step(visit, visit_at):
    page = visit("lattice")
    choose_data(page, "Diapers")
    page.get_by_role("slider", name="Support threshold").press("ArrowRight")
    page.wait_for_url("**support=3*")
    go_to(page, "Apriori")
    page.get_by_role("slider", name="Step").fill("9")
    page.wait_for_url("**step=*")
    settle(page)
    again = visit_at(page.url)
    expect(again.get_by_role("heading", level=1)).to_have_text("Apriori")
    expect(again.get_by_test_id("stSidebar")).to_contain_text("3 (60%)")
    expect(again.get_by_role("slider", name="Step")).to_have_value(
        page.get_by_role("slider", name="Step").input_value()
    )


def test_back_undoes_a_change(visit):
    page = visit("charm")
    choose_data(page, "Five baskets")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("5 transactions")
    page.go_back()
    settle(page)
    expect(page.get_by_test_id("stSidebar")).to_contain_text("6 transactions")


def test_pasted_data_reaches_another_visitor_and_an_upload_does_not(visit, visit_at, tmp_path):
    page = visit("charm")
    page.get_by_role("button", name="Paste").click()
    page.get_by_label("One basket a line").fill("thé, 日本茶\nthé, jam\njam")
    page.get_by_role("button", name="Use this data").click()
    page.wait_for_url("**data=typed*")
    expect(visit_at(page.url).get_by_test_id("stSidebar")).to_contain_text("3 transactions, 3 items")
    (tmp_path / "secret.csv").write_text("a,b\nb,c\n")
    upload(page, tmp_path / "secret.csv")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("2 transactions")
    stranger = visit_at(page.url)
    expect(stranger.get_by_test_id("stAlert")).to_contain_text("does not travel")
    assert "secret" not in stranger.content()


def test_presenting_hides_the_controls_and_enlarges_the_rest(visit):
    page = visit("apriori")
    title, player = page.get_by_role("heading", level=1), page.locator(".fv-player")
    before = title.bounding_box()["height"], player.bounding_box()["width"]
    page.get_by_role("switch", name="Present").press("Space")
    page.wait_for_url("**present=1*")
    settle(page)
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.get_by_text("Try this")).to_be_hidden()
    expect(page.get_by_text("AprioriTID").first).to_be_hidden()
    assert title.bounding_box()["height"] > before[0]
    assert player.bounding_box()["width"] > before[1]


def test_users_text_in_a_message_stays_text(visit):
    page = visit("practice", view="miner", rows="a,b\nb,c", output=json.dumps({"items": [MARKUP]}))
    message = page.get_by_test_id("stAlertContentError")
    assert MARKUP in message.inner_text().replace("\u2060", "")
    assert message.get_by_test_id("stMarkdownContainer").locator("p *").count() == 0


def test_a_table_does_not_offer_the_csv_that_keeps_formulas(visit):
    table = visit("explore", show="table").get_by_test_id("stDataFrame").first
    table.hover()
    expect(table.get_by_role("button", name="Fullscreen")).to_be_visible()
    expect(table.locator("button[aria-label^='Download as CSV']")).to_have_count(1)
    expect(table.get_by_role("button", name="Download as CSV")).to_have_count(0)
