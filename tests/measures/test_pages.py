import pytest

from fimviz.ui.text import plain
from tests.apps import checked, open_page, upload

DATA_VIEWS = [
    ("measures", {"patterns": "rules"}),
    ("measures", {"patterns": "rules", "view": "agreement"}),
    *(("correlation", {"view": view}) for view in ("pair", "search", "all")),
    *(("simpson", {"case": case}) for case in ("data", "find")),
]


def said(app):
    return " ".join(each.value for each in (*app.markdown, *app.caption, *app.info, *app.error, *app.warning))


@pytest.mark.parametrize("page", ["measures", "correlation", "simpson"])
def test_every_try_this_button(page):
    app = open_page(page)
    keys = [button.key for button in app.button if str(button.key).startswith("try-")]
    assert len(keys) == 3
    for key in keys:
        checked(app.button(key=key).click().run())
        assert not app.error
        assert not app.warning


@pytest.mark.parametrize(("page", "settings"), DATA_VIEWS)
@pytest.mark.parametrize("rows", [b"tea\n", b"tea,jam,milk\n"])
def test_tiny_data_gives_a_picture_or_a_reason(page, settings, rows):
    app = upload(open_page(page, **settings), "tiny.csv", rows)
    assert app.error or app.info or app.get("plotly_chart") or app.get("bidi_component")


@pytest.mark.parametrize("table", ["1,0,0,0", "0,5,5,0", "2e14,2e14,3e14,3e14"])
@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("measures", {"view": "table"}),
        ("measures", {"view": "properties", "property": "scaling"}),
        ("measures", {"view": "properties"}),
        ("correlation", {}),
    ],
)
def test_extreme_tables(page, settings, table, recwarn):
    app = open_page(page, table=table, **settings)
    assert not app.warning
    assert not [each for each in recwarn if each.category is RuntimeWarning]


def test_the_most_disputed_table_follows_the_choice_and_an_edit():
    app = open_page("measures")
    assert "Phi and Lift disagree most on **E10**: rank 10 of 10 at 0.127, against rank 1 at 3.69." in said(app)
    assert "rank every pattern alike" in said(open_page("measures", one="conviction", other="certainty"))
    assert "most on **rare**" in said(open_page("measures", tables="rare:1,9,0,990\nb:50,1,1,50\nc:9,2,2,9"))


@pytest.mark.parametrize("view", ["bump", "ranks", "agreement"])
def test_one_table_of_undefined_values_can_be_ranked(view):
    app = open_page("measures", view=view, tables="only:2,0,0,0", measures=["phi"])
    assert app.get("plotly_chart") or app.get("bidi_component")


def test_a_cell_slider_and_typed_counts_change_the_measures():
    app = open_page("measures", view="table", table="20,5,70,5")
    assert "| Conviction | **0.5**" in said(app)
    assert "| Conviction | **∞**" in said(checked(app.slider(key="cell-1").set_value(0).run()))
    assert "four counts" in said(checked(app.text_input(key="cells").set_value("1,2").run()))


def test_the_property_matrix_has_a_counter_example_for_every_no():
    (table,) = [each.value for each in open_page("measures", view="matrix").markdown if each.value.startswith("|")]
    assert table.count(" yes]") + table.count("**no**") == 28 * 4
    assert table.count("&nbsp;→&nbsp;") == table.count("**no**")


def test_the_search_over_all_items_finds_what_was_planted():
    (table,) = open_page("correlation", view="all").dataframe
    assert [*map(list, table.value["items"])] == [["Coffee", "Tea"], ["Bagel", "Doughnut", "Milk"]]


def test_a_finding_opens_on_its_own_strata():
    app = open_page("simpson", case="find", data="berkeley")
    checked(next(button for button in app.button if button.label == "Open this finding").click().run())
    assert app.selectbox(key="setting-by").value == "Dept"
    assert "Partial reversal, with a Mantel–Haenszel odds ratio of 0.905 (95% interval 0.772 to 1.06)" in said(app)


def test_a_link_with_only_the_rule_picks_the_telling_split():
    app = open_page("simpson", case="data", data="titanic", x=["Class=Crew"], y=["Survived=Yes"])
    assert app.selectbox(key="setting-by").value == "Sex"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("a:8,2,5,5\nb:4,6,1,9", "Consistent"),
        ("a:8,2,5,5", "Consistent"),
        ("a:3,0,2,0\nb:1,0,4,0", "Consistent"),
        ("a:8,2,0,0\nb:0,0,1,9", plain("no stratum of stone size holds both groups")),
        ("\n".join(f"s{at}:{at},5,9,{at}" for at in range(1, 20)), "The largest 6 of 19 strata"),
    ],
)
def test_edited_strata(rows, words):
    assert words in said(open_page("simpson", kidney=rows))


def test_mined_rules_open_on_thresholds_that_give_some():
    rows = "\n".join(f"item {row % 7}, item {7 + row % 11}, item {18 + row % 5}" for row in range(200))
    app = upload(open_page("measures", patterns="rules"), "sparse.txt", rows.encode())
    assert not app.error
    assert "200 transactions" in said(app)
    assert "the most disputed, and" in said(app)


def test_the_search_over_many_items_opens_on_a_result():
    app = open_page("correlation", view="all", data="synthetic")
    assert not app.error
    assert len(app.dataframe[0].value) > 100
