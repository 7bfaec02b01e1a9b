from playwright.sync_api import expect

from tests.browser.driving import settle, upload
from tests.browser.playing import click_node, counters, drag, picture, player, sentence


def press(page, label):
    page.get_by_role("button", name=label).first.click()
    settle(page)


def words(page, text):
    page.get_by_text(text).filter(visible=True).first.wait_for()


def test_cuts_make_and_break_a_rule(visit):
    page = visit("extensions")
    words(page, "age=[30, 50) → status=married holds with count 97")
    words(page, "97 · 92%")
    press(page, "No merging")
    words(page, "No interval makes the rule hold")
    press(page, "Typed cuts")
    words(page, "age=[30, 50) → status=married holds")


def test_the_cut_region_follows_the_bound_while_it_is_dragged(visit):
    page = visit("extensions", view="constrained")
    assert "prunes the search" in sentence(page)
    before = picture(page)
    drag(page, 1)
    expect(player(page).locator(".fv-sentence")).to_contain_text("spares the search 0")
    assert picture(page) != before
    page.mouse.up()
    page.wait_for_url("**bound=*")

    press(page, "A mean must not")
    words(page, "would lose {Bread, Cheese, Wine}")
    assert counters(page)["lost if pruned"] == "2"
    click_node(page, "CGW")
    words(page, "Pruning at its failed subset {Wine}")


def test_an_aggregation_rule_follows_a_typed_condition(visit):
    page = visit("extensions", view="aggregation")
    words(page, "mean 44.8")
    page.get_by_role("textbox", name="Condition").fill("sum(price of drinks) > 10")
    page.keyboard.press("Enter")
    words(page, "sum(price of drinks) > 10 → mean of age")


def test_drilling_into_a_rule(visit):
    page = visit("extensions", view="multilevel")
    words(page, "snacks 104")
    press(page, "chips")
    words(page, "{chips} → {alcohol} has count 36")
    words(page, "so it says nothing new")


def test_gsp_plays_to_a_prune_and_the_flow_shows_its_patterns(visit):
    page = visit("extensions", view="sequential")
    player(page).get_by_role("button", name="Run to next prune").click()
    expect(player(page).locator(".fv-sentence")).to_contain_text("pruned without counting", timeout=60_000)
    press(page, "Patterns as a flow")
    words(page, "+ Stove 3")


def test_an_uploaded_log_is_asked_about_its_dates_and_its_names_stay_text(visit, tmp_path):
    log = tmp_path / "log.csv"
    lines = [
        f"{who}{day},{who},{day},{item}" for who in "12" for day, item in (("01/02/24", "<b>x</b>"), ("02/01/24", "y"))
    ]
    log.write_text("\n".join(["order,customer,date,item", *lines]))
    page = visit("extensions", view="sequential", tab="flow")
    upload(page, log)
    words(page, "may have the day or the month first")
    press(page, "The day comes first")
    words(page, "<b>x</b> 2")


def test_an_uploaded_spmf_file_becomes_the_data(visit, tmp_path):
    (tmp_path / "signs.txt").write_text("1 2 -1 3 -1 -2\n1 -1 3 -1 -2\n3 -1 1 -1 -2\n")
    page = visit("extensions", view="sequential", tab="flow")
    upload(page, tmp_path / "signs.txt")
    words(page, "of which there are 3")
    words(page, "3 · 2")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_taxonomy_file_stays_through_a_change_of_view(visit, tmp_path):
    (tmp_path / "tree.csv").write_text("item,kind\nA,early\nC,early\nD,early\nT,late\nW,late\n")
    page = visit("extensions", view="multilevel", data="bookshop")
    page.get_by_test_id("stSidebar").locator("input[type=file]").last.set_input_files(tmp_path / "tree.csv")
    words(page, "early 6")
    page.get_by_role("radio", name="Constrained").click()
    words(page, "needs a number for each item")
    page.get_by_role("radio", name="Multilevel").click()
    words(page, "early 6")
    press(page, "Remove it")
    words(page, "needs the items' categories")
