import json
import re

import pytest

import fimviz
from fimviz.io.saved import saved_table
from fimviz.io.writing import table_bytes
from tests import oracle
from tests.apps import checked, open_page, upload

BOOKSHOP = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]
VIEWS = "scatter", "table", "matrix", "network", "parallel", "map"


def size(app):
    assert not app.error
    headline = next(text.value for text in app.markdown if re.fullmatch(r"\*\*[\d,]+ [a-z ]+\*\*", text.value))
    return int(re.sub(r"\D", "", headline))


def click(app, label):
    return checked(next(button for button in app.button if button.label == label).click().run())


def captions(app):
    """By the name of each slider, the caption of each stop."""
    sliders = [slider for group in app.sidebar.get("bidi_component") for slider in json.loads(group.proto.json)]
    return {slider["name"]: {stop["value"]: stop["caption"] for stop in slider["stops"]} for slider in sliders}


def move(app, name, stop):
    """AppTest cannot work the player's sliders, so this sets the link as they do."""
    assert stop in captions(app)[name]
    app.query_params[name] = stop
    return checked(app.run())


def said(app):
    return " ".join(text.value for text in [*app.markdown, *app.caption, *app.info, *app.error]).replace("\\", "")


@pytest.mark.parametrize("data", ["bookshop", "five-baskets", "diapers", "titanic", "synthetic"])
def test_it_opens_on_a_result_of_a_comfortable_size(data):
    assert 1 <= size(open_page("explore", data=data)) <= 2000


@pytest.mark.parametrize("rows", ["a, b", "\n".join([", ".join(f"item {n}" for n in range(30))] * 3)])
def test_one_row_and_long_equal_rows_open_without_an_explosion(rows):
    assert 1 <= size(open_page("explore", rows=rows)) <= 2000


def test_data_without_rules_says_so():
    assert "no two items occur together" in said(open_page("explore", rows="a\na\na"))


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_shows_the_same_result(view):
    app = open_page("explore", data="bookshop", support=3, confidence="0.8", show=view)
    assert size(app) == len(oracle.rules(BOOKSHOP, 3, 0.8))


def test_the_slider_tells_the_size_before_it_is_moved():
    app = open_page("explore", data="bookshop", support=3, confidence="0.8")
    assert captions(app)["support"]["2"].endswith(f" {len(oracle.rules(BOOKSHOP, 2, 0.8))} rules")


def test_the_lift_slider_tells_the_size_of_every_stop_with_the_other_filters_on():
    app = open_page("explore", data="bookshop", support=2, confidence="0.5", exclude=["T"], min_lift="1.2")
    promised = dict(caption.split(" · ") for caption in captions(app)["min_lift"].values())
    assert len(set(promised.values())) > 2
    for lift in "0", "1", "1.2", "1.5":
        move(app, "min_lift", lift)
        assert promised["any" if lift == "0" else lift] == f"{size(app)} rules"


@pytest.mark.parametrize("kind", ["frequent", "closed", "maximal", "generators"])
def test_itemsets_of_each_kind(kind):
    app = open_page("explore", data="bookshop", support=2, mode="itemsets", kind=kind, max_len=4)
    assert size(app) == len(oracle.itemsets(BOOKSHOP, 2, kind, max_len=4))


def test_an_empty_result_offers_a_way_out():
    app = open_page("explore", data="bookshop", support=6, exclude=["C"])
    assert size(app) == 0
    assert size(click(app, "Use settings that suit the data")) > 0


def test_the_pin_shows_what_entered_and_left():
    app = click(open_page("explore", data="bookshop", support=3, confidence="1"), "Pin")
    move(app, "support", "2")
    entered = len(oracle.rules(BOOKSHOP, 2, 1)) - len(oracle.rules(BOOKSHOP, 3, 1))
    assert f"+ {entered} entered" in said(app)
    assert "− 0 left" in said(app)
    assert size(click(app, "Back to the pinned settings")) == len(oracle.rules(BOOKSHOP, 3, 1))


def test_a_missing_rule_is_brought_back_and_selected():
    app = open_page("explore", data="bookshop", support=3, confidence="0.9", exclude=["D"], mode="why", why="A -> D")
    assert "holds the excluded D" in said(app)
    click(app, "Bring it back")
    assert size(app) == len(oracle.rules(BOOKSHOP, 2, 0.5))
    assert any("Of the 4 transactions with A, 2 also have D" in card.proto.body for card in app.get("html"))


def test_a_misspelt_item_gets_a_suggestion():
    assert "did you mean 'Diapers'" in said(open_page("explore", data="diapers", mode="why", why="Daipers"))


@pytest.mark.parametrize("label", ["Who survived?", "Only what is new"])
def test_the_things_to_try_give_rules(label):
    assert size(click(open_page("explore"), label)) > 3


@pytest.mark.parametrize(
    "setting", ["box", "min_lift", "significance", "max_len", "rank", "columns", "selected", "kind"]
)
def test_a_damaged_link_gives_the_default(setting):
    assert size(open_page("explore", data="bookshop", show="table", **{setting: "nan,<x>"})) > 0


def test_saved_results_are_browsed_without_their_data():
    def opened(result):
        return checked(upload(open_page("explore"), "r.parquet", table_bytes(saved_table(result), "parquet")).run())

    app = opened(fimviz.mine_itemsets("example:bookshop", min_count=3))
    assert size(app) == len(oracle.rules(BOOKSHOP, 3, 0.5))
    assert size(opened(fimviz.mine_itemsets("example:bookshop", min_count=3, kind="closed"))) == 7
    app = opened(fimviz.mine_rules("example:bookshop", min_count=3, min_confidence=0.8))
    move(app, "support", "4")
    assert size(app) == len(oracle.rules(BOOKSHOP, 4, 0.8))


@pytest.mark.parametrize("mode", ["rules", "itemsets"])
@pytest.mark.parametrize("name", ["max_len", "min_len"])
def test_a_length_slider_foretells_the_size_at_each_stop(mode, name):
    app = open_page("explore", mode=mode, support=10, min_len=2, max_len=3, exclude=["Sex=Male"])
    foretold = [caption.split(" · ") for caption in captions(app)[name].values()][:3]
    assert len({promise for _, promise in foretold}) > 1
    for stop, promise in foretold:
        move(app, name, stop)
        assert size(app) == int(promise.split()[0])


def test_a_box_can_be_typed():
    app = open_page("explore", data="bookshop", support=2, confidence="0.5")
    checked(app.text_input(key="typed-box").set_value("0.6 1").run())
    assert "four numbers" in app.warning[0].value
    checked(app.text_input(key="typed-box").set_value("0.6, 1, 1, 0.8").run())
    inside = len(oracle.rules(BOOKSHOP, 4, 0.8))
    assert f"Clear the box round {inside} of {size(app)} rules" in [button.label for button in app.button]
    assert not app.warning


def test_a_box_that_holds_no_rule_is_cleared_with_a_word():
    app = open_page("explore", data="bookshop", support=3, confidence="0.8", box="support,0,1,confidence,0,0.5")
    assert "holds no rule" in app.warning[0].value
    assert "box" not in app.query_params


@pytest.mark.parametrize("most_sized", [0, 300_000], ids=["slow", "quick"])
def test_the_sliders_stay_when_the_result_is_refused(monkeypatch, most_sized):
    def refuse(*_):
        raise fimviz.TooLargeError("Too many rules.")

    monkeypatch.setattr("fimviz.ui.explore.sliders.MOST_SIZED_RULES", most_sized)
    monkeypatch.setattr("fimviz.ui.explore.results.show_result", refuse)
    app = open_page("explore", data="bookshop", support=3, confidence="0.8")
    assert "Too many rules" in said(app)
    assert len(captions(app)) == 5
