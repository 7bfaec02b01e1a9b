import json

import pytest

from tests.apps import checked, open_page, upload

VIEWS = [
    ("apriori", {}),
    ("apriori", {"algorithm": "naive"}),
    ("apriori", {"algorithm": "apriori-tid", "prune": False}),
    ("apriori", {"view": "closed"}),
    ("apriori", {"view": "maximal"}),
    ("apriori", {"view": "recover"}),
    ("hash-tree", {"source": "level"}),
    ("charm", {"order": "support"}),
    ("rule-lattice", {}),
    ("rule-lattice", {"view": "steps"}),
]
DATA = {
    "one row": {"rows": "tea,milk,jam"},
    "one item": {"rows": "tea\ntea"},
    "nothing frequent": {"rows": "a,b\nc,d\ne,f", "support": 3},
    "odd names": {"rows": "<b>茶</b>,$x$,*молоко*\n<b>茶</b>,$x$\n$x$,*молоко*", "support": 1},
    "weighted": {"data": "titanic"},
    "large": {"data": "synthetic"},
}


def sentences(app):
    """The narration of the page's film, or None if it has no player."""
    players = app.get("bidi_component")
    film = players and json.loads(json.loads(players[0].proto.json)["film"])
    return [frame["sentence"] for frame in film["frames"]] if film else None


def captions(app):
    return " ".join(caption.value for caption in app.main.caption)


@pytest.mark.parametrize("data", DATA)
def test_every_view_shows_a_film_or_says_why_not(data):
    for page, settings in VIEWS:
        app = open_page(page, **settings, **DATA[data])
        assert not app.error
        assert not app.warning
        assert bool(sentences(app)) != bool(app.info), (page, settings)


@pytest.mark.parametrize("page", ["apriori", "hash-tree", "charm", "rule-lattice"])
def test_every_try_button_sets_up_a_film(page):
    app = open_page(page)
    keys = [button.key for button in app.button if str(button.key).startswith("try-")]
    assert len(keys) == 3
    for key in keys:
        checked(app.button(key=key).click().run())
        assert sentences(app)
        assert not app.error
        assert not app.warning


def test_switching_pruning_off_counts_what_was_pruned():
    app = open_page("apriori")
    assert sum("is pruned" in sentence for sentence in sentences(app)) == 5
    checked(app.toggle(key="setting-prune").set_value(False).run())
    assert not any("is pruned" in sentence for sentence in sentences(app))
    assert any(sentence.startswith("{I1, I2, I3, I5} is not frequent: its count of 1") for sentence in sentences(app))


def test_large_data_runs_on_some_items_and_says_so():
    assert "runs on 6 of the 200 items" in captions(open_page("apriori", data="synthetic"))


def test_an_item_left_out_overrules_a_closed_set():
    app = open_page("charm", data="bookshop", items=["A", "D", "T", "W"])
    (expander,) = app.main.expander
    assert "would not be closed" in expander.label
    assert "AW is not closed" in expander.markdown[0].value


def test_the_hash_tree_offers_data_only_where_it_uses_it():
    assert "setting-data" not in [menu.key for menu in open_page("hash-tree").selectbox]
    app = upload(open_page("hash-tree", source="level"), "shop.csv", b"tea,jam,milk\ntea,jam\nmilk,jam\nmilk,tea\n")
    assert "{jam, milk, tea} reached" in sentences(app)[-1]


def test_bad_typed_sets_get_a_plain_message():
    assert "one size" in open_page("hash-tree", candidates="12 345").error[0].value
    assert "needs a count" in open_page("apriori", view="recover", family="AB").error[0].value


def test_a_link_opens_the_rules_of_any_set():
    app = open_page("rule-lattice", data="bookshop", itemset=["C", "D", "T"])
    assert sentences(app)[0] == "CDT keeps all of its 6 rules."
    assert "below the minimum" in app.warning[0].value


def test_choosing_a_set_puts_its_items_in_the_link():
    app = open_page("rule-lattice")
    checked(app.selectbox(key="setting-itemset").set_value(1).run())
    assert sentences(app)[0].startswith("ACW keeps")
