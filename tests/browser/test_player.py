"""The player on its own, in an exported file with the network off."""

import pytest
from playwright.sync_api import expect

from fimviz.figures import theme
from fimviz.figures.export import film_html
from fimviz.figures.film import figure_film, scene_film
from fimviz.figures.layouts import tree
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Storyboard
from fimviz.trace import Grain, Line
from tests.browser.playing import click_node, counters, cursor, picture, player, sentence

MARKUP = "<img src=x>&amp;$x$"


def lesson():
    code = [Line("add", 0, "add a node"), Line("judge", 1, "judge it")]
    scene = Scene(MARKUP, code=code, stops={"prune": "next prune"})
    table = scene.table("Nodes", ["name"])
    scene.add("root", MARKUP)
    scene.frame(MARKUP, grain=Grain.PHASE)
    for at, name in enumerate("ABC"):
        scene.add(name, name, Status.CANDIDATE, parent="root")
        table.put(name, name + MARKUP)
        scene.frame(f"{name} is added.", grain=Grain.DETAIL, line="add")
        scene.decide(name, Status.PRUNED if name == "B" else Status.FREQUENT)
        scene.count("judged", at + 1)
        scene.frame(f"{name} is judged.", line="judge", tags=["prune"] * (name == "B"))
    return scene_film(scene, tree)


@pytest.fixture
def offline(browser, tmp_path):
    context = browser.new_context(offline=True)
    faults = []

    def open_film(film):
        (tmp_path / "film.html").write_text(film_html(film), encoding="utf-8")
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        page.goto((tmp_path / "film.html").as_uri())
        player(page)
        return page

    yield open_film
    context.close()
    assert not faults


def test_steps_of_three_sizes_and_back(offline):
    page = offline(lesson())
    first = picture(page)
    for size, visited in (("By phase", [6]), ("By decision", [2, 4, 6]), ("By detail", [1, 2, 3, 4, 5, 6])):
        page.get_by_label("Size of a step").select_option(label=size)
        page.locator(".fv-picture").focus()
        for expected in visited:
            page.keyboard.press("ArrowRight")
            assert cursor(page) == expected
        assert picture(page) != first
        for _ in visited:
            page.keyboard.press("ArrowLeft")
        assert (cursor(page), picture(page), counters(page)) == (0, first, {})


def test_play_breakpoints_and_clicks(offline):
    page = offline(lesson())
    page.get_by_role("button", name="Run to next prune").click()
    assert (sentence(page), counters(page)) == ("B is judged.", {"judged": "2"})
    assert page.locator(".fv-code [aria-current]").inner_text() == "judge it"
    expect(page.get_by_role("button", name="Run to next prune")).to_be_disabled()
    click_node(page, "A")
    assert sentence(page) == "A is judged."
    assert page.locator("tbody tr").count() == 1
    page.get_by_label("Run to", exact=True).select_option(label="C")
    assert sentence(page) == "C is judged."
    page.get_by_label("Speed").select_option(label="16×")
    page.get_by_role("button", name="First step").click()
    page.get_by_role("button", name="Play").click()
    expect(player(page)).to_have_attribute("data-cursor", "6")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_zoomed_picture_follows_the_steps(offline):
    page = offline(lesson())
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    for name in "AC":
        page.get_by_label("Run to", exact=True).select_option(label=name)
        expect(page.locator(".fv-labels text").get_by_text(name, exact=True).last).to_be_in_viewport()


def test_users_text_stays_text(offline):
    page = offline(lesson())
    assert sentence(page) == page.title() == MARKUP
    page.get_by_role("slider", name="Step").press("End")
    assert page.locator("tbody td").first.inner_text() == "A" + MARKUP
    page.locator(".fv-labels text").first.hover(force=True)
    assert page.locator(".fv-labels text").first.text_content() == page.locator(".fv-tip").inner_text() == MARKUP
    assert page.locator("img").count() == 0


def test_any_figure_moves_and_moves_back(offline):
    board = Storyboard("Bars", slider="Mix")
    board.frame("As drawn.", value=0)
    board.plot("data.0.y", [4, 1])
    board.frame("Moved.", value=1)
    page = offline(figure_film(board, theme.new_figure(yaxis_range=[0, 5]).add_bar(y=[1, 2])))

    def ratio():
        left, right = (bar.bounding_box()["height"] for bar in page.locator(".barlayer .point path").all())
        return round(left / right, 1)

    ratios = [ratio()]
    for key in ("End", "Home"):
        page.get_by_role("slider", name="Mix").press(key)
        ratios.append(ratio())
    assert ratios == [0.5, 4, 0.5]
