"""The Data page, in a real browser."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import go_to, settle, upload

VISITS = """Member;Date;Product
7;01.05.2024;Tea
7;01.05.2024;Jam
7;02.05.2024;tea
7;02.05.2024;Bread
8;01.05.2024;Tea
8;01.05.2024;Jam
8;03.05.2024;Bread
"""


def sidebar(page):
    return page.get_by_test_id("stSidebar")


def test_an_uploaded_till_log_is_previewed_chosen_and_drawn_as_a_lattice(visit, tmp_path):
    (tmp_path / "visits.csv").write_text(VISITS)
    page = visit("data")
    upload(page, tmp_path / "visits.csv")
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("4 transactions of 3 items")
    expect(main).to_contain_text("2 transactions of 3 items")
    expect(main.get_by_test_id("stDataFrame").first).to_contain_text("7 · 01.05.2024")
    expect(sidebar(page)).to_contain_text("2,201 transactions")

    main.get_by_role("button", name="Use this reading").first.click()
    expect(main).to_contain_text("lines with the same Member and Date make a basket")
    expect(main).to_contain_text("'tea' into 'Tea'.")
    settle(page)
    go_to(page, "Lattice")
    expect(sidebar(page)).to_contain_text("4 transactions, 3 items")
    for item in ("Bread", "Jam", "Tea"):
        expect(page.locator(".fv-host")).to_contain_text(item)


def test_a_failed_upload_says_why_and_keeps_the_data(visit, tmp_path):
    (tmp_path / "broken.csv").write_text('tea,jam\n"tea,bread\njam\n')
    page = visit("data", data="bookshop")
    upload(page, tmp_path / "broken.csv")
    expect(page.get_by_test_id("stMain")).to_contain_text("Line 2 opens a quote")
    expect(sidebar(page)).to_contain_text("6 transactions, 5 items")


def test_an_edit_in_the_grid_reaches_the_download_and_other_pages(visit):
    page = visit("data", data="bookshop", view="edit")
    page.get_by_label("Add an item").fill("=Z")
    page.get_by_label("Add an item").press("Enter")
    grid = page.get_by_test_id("data-grid-canvas")
    expect(grid).to_contain_text("=Z")
    settle(page)

    page.locator(".dvn-scroller").click(position={"x": 80, "y": 50})
    expect(page.get_by_test_id("glide-cell-1-0")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("glide-cell-2-0")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Space")
    expect(sidebar(page)).to_contain_text("6 transactions, 6 items")
    settle(page)

    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").filter(has_text="CSV").get_by_role("button").click()
    rows = list(csv.reader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert rows[1] == ["1", "{=Z, A, C, T, W}"]
    go_to(page, "Lattice")
    expect(sidebar(page)).to_contain_text("6 transactions, 6 items")
