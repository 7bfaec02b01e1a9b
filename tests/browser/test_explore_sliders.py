import pytest
from playwright.sync_api import expect

import fimviz
from tests.browser.driving import THUMB, linked, settle

OPENING = {"data": "titanic", "support": 10, "confidence": "0.5"}


def slider(page, name):
    return page.get_by_role("slider", name=name)


def expect_rules(page, **settings):
    size = len(fimviz.mine_rules("example:titanic", **{"min_count": 10, "min_confidence": 0.5} | settings))
    expect(page.locator(".st-key-headline")).to_have_text(f"{size} rules", timeout=60_000)
    return size


@pytest.mark.parametrize("pause", [0, 60, 150])
def test_quick_moves_are_all_kept_and_leave_the_other_sliders_alone(visit, pause):
    page = visit("explore", **OPENING, min_lift="1.1", max_len=3)
    for name, key, times in (
        ("Confidence", "ArrowRight", 10),
        ("Lift", "ArrowRight", 2),
        ("Most items", "ArrowRight", 1),
    ):
        for _ in range(times):
            slider(page, name).press(key)
            page.wait_for_timeout(pause)
    settle(page)
    moved = {"support": "10", "confidence": "0.6", "min_lift": "1.3", "max_len": "4"}
    assert moved.items() <= linked(page).items()
    size = expect_rules(page, min_confidence=0.6, min_lift=1.3, max_len=4)
    expect(slider(page, "Lift")).to_have_attribute("aria-valuetext", f"1.3 · {size} rules")
    expect(slider(page, "Most items")).to_be_focused()


def test_the_page_follows_a_thumb_that_is_held_there_and_back(visit):
    page = visit("explore", **OPENING)
    x, y, _ = page.evaluate(THUMB, "Confidence")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 300, y, steps=3)
    expect_rules(page, min_confidence=1)
    page.mouse.move(x, y, steps=3)
    page.mouse.up()
    expect_rules(page)


def test_a_huge_result_waits_for_the_thumb_to_be_let_go(visit):
    page = visit(
        "explore", rows="\n".join([", ".join("abcdefghijkl"), "x, y", "x, y"]), support=2, confidence="0.5", max_len=0
    )
    x, y, _ = page.evaluate(THUMB, "Support")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(1, y, steps=3)
    rules = 3**12 - 2**13 + 1 + 2
    expect(page.get_by_test_id("stSidebar")).to_contain_text(f"· {rules:,} rules")
    settle(page)
    assert linked(page)["support"] == "2"
    page.mouse.up()
    expect(page.locator(".st-key-headline")).to_have_text(f"{rules:,} rules", timeout=60_000)


def test_a_moved_slider_gives_way_to_a_typed_value_and_to_the_back_button(visit):
    page = visit("explore", **OPENING)
    support = slider(page, "Support")
    support.press("End")
    settle(page)
    page.get_by_label("Exact support").fill("77")
    page.keyboard.press("Enter")
    size = expect_rules(page, min_count=77)
    expect(support).to_have_attribute("aria-valuetext", f"77 (3.5%) · {size} rules")
    page.go_back()
    expect(support).to_have_attribute("aria-valuetext", "2,201 (100%) · 0 rules", timeout=60_000)
