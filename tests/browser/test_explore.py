import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import go_to, linked, settle, upload
from tests.support import public_data


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def click_mark(page, mark):
    """Plotly clicks what it last hovered over, so the pointer jumps there and passes no other mark."""
    mark.wait_for()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".hovertext")
    page.mouse.down()
    page.mouse.up()
    settle(page)


def test_a_new_user_finds_the_hamburger_rule_its_baskets_and_an_export(visit):
    page = visit()
    upload(page, public_data("real/groceries.csv"))
    go_to(page, "Explore")
    page.get_by_label("Exact support").fill("0.001")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-headline")).to_have_text("5,829 rules", timeout=60_000)
    expect(page.get_by_test_id("stSidebar")).to_contain_text("50% · 5,829 rules")

    choose(page, "Table")
    table = page.locator(".st-key-table-rules")
    row = table.locator("tbody tr").all_text_contents()
    place = next(at for at, text in enumerate(row) if "Instant food products, soda" in text)
    box = table.bounding_box()
    page.mouse.click(box["x"] + 120, box["y"] + 35 + 30 * place + 15, delay=50)
    card = page.locator(".pattern-card")
    expect(card).to_contain_text("with Instant food products and soda, 12 also have hamburger meat", timeout=60_000)
    expect(card).to_contain_text("19.0 lift")
    settle(page)

    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))

    baskets = downloaded("Download these rows")
    assert len(baskets) == 12
    assert all(item in row["items"] for row in baskets for item in ("Instant food products", "soda", "hamburger meat"))
    press(page, "Export")
    assert len(downloaded(re.compile("CSV$"))) == 5829


def test_a_box_on_the_scatter_narrows_the_other_views(visit):
    page = visit("explore", data="titanic", support=10, confidence="0.5")
    page.locator(".nsewdrag").wait_for()
    plot = page.locator(".nsewdrag").bounding_box()
    page.mouse.move(plot["x"] + 5, plot["y"] + 5)
    page.mouse.down()
    page.mouse.move(plot["x"] + plot["width"] / 2, plot["y"] + plot["height"] / 2, steps=4)
    page.mouse.up()
    boxed, every = re.findall(r"\d+", page.get_by_role("button", name="Clear the box").inner_text())
    assert 0 < int(boxed) < int(every)
    choose(page, "Table")
    expect(page.get_by_text(f"{boxed} rules, best first by lift")).to_be_visible()


@pytest.mark.parametrize("view", ["scatter", "matrix", "network", "parallel"])
def test_a_click_selects_a_rule(visit, view):
    page = visit("explore", data="titanic", support=10, confidence="0.5", show=view, dark=view == "network")
    marks = page.locator(".scatterlayer .trace").nth(0 if view == "scatter" else -1).locator(".point")
    click_mark(page, marks.nth(2))
    page.wait_for_url(re.compile("then="))
    for item in f"{linked(page)['selected']},{linked(page)['then']}".split(","):
        expect(page.locator(".pattern-card .sides")).to_contain_text(item)


def drawn_dots(page):
    """The place, outline and colour of each dot. A canvas turns any spelling of a colour into its bytes."""
    return (
        page.locator(".scatterlayer .trace")
        .first.locator(".point")
        .evaluate_all(
            """(dots) => dots.map((dot) => {
            const pixel = new OffscreenCanvas(1, 1).getContext("2d");
            const { fill, stroke, strokeWidth } = getComputedStyle(dot);
            pixel.fillStyle = fill;
            pixel.fillRect(0, 0, 1, 1);
            const shape = [dot.getAttribute("transform"), dot.getAttribute("d"), stroke, strokeWidth];
            return [...shape, [...pixel.getImageData(0, 0, 1, 1).data]];
        })"""
        )
    )


@pytest.mark.parametrize(("rank", "dark"), [("lift", False), ("fisher_p", True)])
def test_the_players_dots_are_those_that_plotly_would_draw(visit, rank, dark):
    page = visit("explore", data="titanic", support=10, confidence="0.5", rank=rank, dark=dark)
    page.get_by_role("slider", name="Confidence threshold").press("PageDown")
    settle(page)
    copied = drawn_dots(page)
    assert page.locator(".point[fill^='color-mix']").count() == len(copied) - 1
    expect(page.get_by_text(f"{len(copied)} dots for")).to_be_visible()
    page.locator(".fv-still").evaluate("async (plot) => void (await Plotly.redraw(plot))")
    for (*own, colour), (*plotlys, true_colour) in zip(copied, drawn_dots(page), strict=True):
        assert own == plotlys
        assert colour == pytest.approx(true_colour, abs=1)


def test_a_saved_scatter_holds_every_dot(visit):
    page = visit("explore", data="titanic", support=10, confidence="0.5", picture="svg")
    page.locator(".fv-still").hover()
    with page.expect_download() as download:
        page.locator(".modebar-btn").first.click()
    saved = re.findall(r'class="point\b', download.value.path().read_text())
    assert len(saved) == page.locator(".point").count() > 50


def test_a_click_on_the_map_gives_as_many_rules_as_it_promised(visit):
    page = visit("explore", data="titanic", show="map")
    cell = page.locator(".heatmap-label text").nth(25)
    promised = cell.text_content()
    click_mark(page, cell)
    expect(page.locator(".st-key-headline")).to_have_text(f"{promised} rules", timeout=60_000)


@pytest.mark.parametrize(
    ("button", "title"), [("Rule lattice", "Rule lattice"), ("Lattice", "Lattice"), ("Simpson", "Simpson's paradox")]
)
def test_a_rule_opens_on_the_other_pages(visit, button, title):
    page = visit(
        "explore", data="titanic", support=10, confidence="0.5", selected=["Sex=Female"], then=["Survived=Yes"]
    )
    page.locator(".st-key-links-out button").filter(has=page.get_by_text(button, exact=True)).click()
    page.get_by_role("heading", name=title, level=1).wait_for()
    settle(page)
    expect(page.get_by_test_id("stMain")).to_contain_text("Sex=Female", timeout=60_000)
    expect(page.get_by_test_id("stAlertContentWarning")).to_have_count(0)


@pytest.mark.parametrize(
    ("settings", "chart", "least"),
    [({"show": "matrix"}, "rules-matrix", 600), ({"mode": "why", "why": "Sex=Male"}, "neighbourhood", 680)],
)
def test_a_chart_keeps_its_least_width_in_a_narrow_window(visit, settings, chart, least):
    page = visit("explore", data="titanic", width=500, **settings)
    expect(page.locator(f".st-key-chart-{chart} .main-svg").first).to_have_attribute("width", str(least))
