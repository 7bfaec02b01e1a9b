from pathlib import Path

from playwright.sync_api import expect

from fimviz.analysis.practice.topics import make_exercise
from tests.browser.driving import settle
from tests.browser.playing import click_node


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def mark(page, label):
    page.get_by_test_id("stButtonGroup").get_by_text(label, exact=True).click()
    settle(page)


def test_a_wrong_answer_leads_to_its_step_and_back(visit):
    (question,) = make_exercise("pruned", 4).questions
    forgotten, *others = (option for option in question.options if option.right)
    page = visit("practice", view="pruned", seed=4)
    for option in others:
        mark(page, option.label)
    press(page, "Check my answer")
    expect(page.get_by_test_id("stAlert")).to_contain_text("1 mistake")
    press(page, "See the step")
    expect(page.locator(".fv-player")).to_contain_text(forgotten.step)
    press(page, "Back to my answer")
    mark(page, forgotten.label)
    press(page, "Check my answer")
    expect(page.get_by_test_id("stAlert")).to_contain_text("All right")


def test_clicks_on_a_set_mark_it_closed_then_maximal_then_not_at_all(visit):
    label = make_exercise("closed", 4).questions[0].options[0].label
    page = visit("practice", seed=4)
    marks = page.get_by_test_id("stButtonGroup").get_by_role("button", name=label, exact=True, pressed=True)
    for expected in (1, 2, 0, 1):
        click_node(page, label)
        expect(marks).to_have_count(expected, timeout=60_000)
        settle(page)


def test_the_key_downloads(visit):
    page = visit("practice", seed=4)
    with page.expect_download() as download:
        page.get_by_role("button", name="Answer key").click()
    assert make_exercise("closed", 4).questions[0].options[0].reason in Path(download.value.path()).read_text("utf-8")


def test_an_uploaded_output_is_diagnosed_and_drawn(visit, tmp_path):
    (tmp_path / "out.txt").write_text("C D W #SUP: 3\nA C T W #SUP: 3\n")
    page = visit("practice", view="miner", kind="closed")
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(tmp_path / "out.txt")
    page.get_by_text("Closed confused with maximal").wait_for()
    page.locator(".fv-player").get_by_text("5 of 5 differences").first.wait_for()
