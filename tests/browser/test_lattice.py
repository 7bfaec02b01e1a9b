from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.driving import settle, upload
from tests.browser.playing import click_node, counters, drag, picture, player, sentence

BASKETS = "milk,bread,<b>jam</b>\nmilk,bread\nmilk,tea\nbread,tea,milk\nbread\nmilk,bread,tea\ntea\nmilk\n"


def test_the_picture_follows_a_held_slider_on_an_uploaded_file(visit, tmp_path):
    (tmp_path / "shop.csv").write_text(BASKETS)
    page = visit()
    upload(page, tmp_path / "shop.csv")
    expect(player(page)).to_contain_text("of 8 rows")
    expect(player(page).locator(".fv-plot")).to_contain_text("<b>jam</b>")
    drag(page, 0)
    low = picture(page)
    assert counters(page) == {"frequent": "11", "closed": "7", "maximal": "2"}
    track = page.get_by_role("slider", name="Minimum support").bounding_box()
    page.mouse.move(track["x"] + track["width"] * 4 / 7, track["y"] + track["height"] / 2)
    assert counters(page) == {"frequent": "2", "closed": "2", "maximal": "2"}
    assert picture(page) != low
    assert "support=5" not in page.url
    page.mouse.up()
    page.wait_for_url("**support=5**")
    settle(page)
    assert counters(page)["frequent"] == "2"


def test_a_click_gives_the_reason_and_lights_the_rows(visit):
    page = visit()
    assert counters(page) == {"frequent": "19", "closed": "7", "maximal": "2"}
    plain = picture(page)
    click_node(page, "AW")
    assert sentence(page) == "AW is not closed: ACW has the same 4 rows."
    assert page.locator(".fv-lit td:first-child").all_inner_texts() == ["1", "3", "4", "5"]
    assert picture(page) != plain
    page.wait_for_url("**selected=**")
    page.reload()
    expect(player(page).locator(".fv-sentence")).to_contain_text("AW is not closed")
    page.get_by_role("slider", name="Minimum support").press("End")
    assert sentence(page).startswith("AW is infrequent")
    page.get_by_role("button", name="Clear the selection").click()
    assert sentence(page).startswith("At a minimum of 6 rows")


def test_the_page_moves_the_player(visit):
    page = visit(support=5)
    assert counters(page)["frequent"] == "3"
    for _ in range(2):
        page.get_by_role("button", name="Why is AW not closed?").click()
        expect(player(page).locator(".fv-sentence")).to_contain_text("AW is not closed")
        page.get_by_role("button", name="Step forward").click()
        page.get_by_label("Select", exact=True).select_option(label="C")
        page.wait_for_url("**support=4**")
        settle(page)
        assert sentence(page).startswith("C is closed")


@pytest.mark.parametrize(("data", "dark"), [("bookshop", False), ("diapers", True)])
def test_labels_never_overlap_and_all_is_above_the_fold(visit, data, dark):
    page = visit(data=data, dark=dark)
    boxes = player(page).evaluate(
        """player => [...player.querySelectorAll('.fv-picture text')].filter(text => text.style.display !== 'none')
            .map(text => text.getBoundingClientRect().toJSON())"""
    )
    assert len(boxes) > 60
    assert max(box["bottom"] for box in boxes) <= 768
    # The boxes of two lines of one node share a pixel or two of leading.
    for a, b in combinations(boxes, 2):
        assert min(a["right"], b["right"]) <= max(a["left"], b["left"]) or (
            min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"]) + 2
        )
    paper = player(page).locator(".fv-picture .main-svg").first.evaluate("svg => svg.style.backgroundColor")
    assert (paper == "rgb(255, 255, 255)") != dark


def test_the_present_frame_downloads(visit):
    page = visit()
    saved = []
    for name in ("SVG", "PNG", "Step forward", "SVG", "Save this film"):
        button = page.get_by_role("button", name=name)
        if name == "Step forward":
            button.click()
            continue
        with page.expect_download() as download:
            button.click()
        saved.append(download.value.path().read_bytes())
    before, png, after, film = saved
    assert b">ACTW<" in before
    assert before.count(b"Q") != after.count(b"Q")
    assert png.startswith(b"\x89PNG")
    assert b"At a minimum of 3 rows" in film
