"""Small made-up data sets, each built to make one point about generalised rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

import pyarrow as pa

from fimviz.io.options import ReadOptions
from fimviz.io.reading import read
from fimviz.model.transactions import Transactions


def _with_item_facts(db: Transactions, columns: Sequence[str], facts: Mapping[str, Sequence[object]]) -> Transactions:
    records = [dict(zip(columns, facts[label], strict=True)) for label in db.labels]
    return replace(db, item_attributes=pa.Table.from_pylist(records))


def residents() -> Transactions:
    """Most are married from 30 up to 50, which no single decade has the support to show."""
    chance = Random(3).random
    records = []
    for age in [20, 80, *(20 + int(60 * chance() ** 1.15) for _ in range(298))]:
        married = chance() < (0.15 if age < 30 else 0.9 if age < 50 else 0.4)
        income = round(20 + 45 * chance() + max(0, 30 - abs(age - 50)))
        owns = chance() < (0.9 if income >= 60 else 0.25)
        records.append(
            {
                "age": age,
                "income": income,
                "status": "married" if married else "single",
                "home": "owns" if owns else "rents",
            }
        )
    return read(pa.Table.from_pylist(records), ReadOptions(layout="table")).db


def deli() -> Transactions:
    """The wine is dear, so a bound on the mean price cuts it alone and lets it back in with cheap company."""
    prices = {"Bread": [2.2], "Cheese": [5.5], "Grapes": [3.1], "Olives": [4.3], "Wine": [11.9]}
    names = {name[0]: name for name in prices}
    rows = ["BCW", "BCGW", "BCOW", "BCG", "CGW", "BO", "BCOW", "BG", "BCGW", "GO", "BCO", "CW"]
    return _with_item_facts(Transactions.from_baskets([map(names.__getitem__, row) for row in rows]), ["price"], prices)


def shoppers() -> Transactions:
    """Older shoppers buy the dearer goods."""
    # The price and aisle, and the chance of a purchase at the ages of 20 and of 60.
    goods = {
        "bread": (3.0, "pantry", 0.6, 0.6),
        "cheese": (9.5, "fresh", 0.35, 0.6),
        "coffee": (8.0, "pantry", 0.45, 0.5),
        "cola": (2.5, "drinks", 0.65, 0.1),
        "noodles": (1.5, "pantry", 0.6, 0.15),
        "salmon": (18.0, "fresh", 0.12, 0.6),
        "steak": (21.0, "fresh", 0.2, 0.5),
        "wine": (16.0, "drinks", 0.15, 0.7),
    }
    chance = Random(4).random
    ages = [18 + int(20 * chance() + 40 * chance() * chance()) for _ in range(400)]
    baskets = [
        [name for name, (*_, young, old) in goods.items() if chance() < young + (old - young) * (age - 20) / 40]
        or ["bread"]
        for age in ages
    ]
    db = replace(Transactions.from_baskets(baskets), row_attributes=pa.table({"age": ages}))
    return _with_item_facts(db, ["price", "aisle"], {name: facts[:2] for name, facts in goods.items()})


def kiosk() -> Transactions:
    """Snacks go with alcohol: chips just as snacks do, peanuts far more, and popcorn hardly at all."""
    tree = {
        ("snacks", "food"): "chips peanuts popcorn",
        ("bakery", "food"): "bagel muffin",
        ("alcohol", "drinks"): "beer wine",
        ("hot drinks", "drinks"): "coffee tea",
    }
    sales = {
        "chips beer": 24, "chips wine": 12, "chips": 14, "chips tea": 4, "peanuts beer": 27, "peanuts wine": 3,
        "peanuts": 1, "popcorn beer": 3, "popcorn": 12, "popcorn coffee": 4, "bagel coffee": 22, "bagel tea": 8,
        "muffin coffee": 14, "muffin tea": 9, "bagel": 8, "muffin": 5, "beer": 7, "wine": 6, "coffee": 12, "tea": 5,
    }  # fmt: skip
    db = Transactions.from_baskets(basket.split() for basket, times in sales.items() for _ in range(times))
    paths = {item: path for path, items in tree.items() for item in items.split()}
    return _with_item_facts(db, ["category", "department"], paths)


def camping() -> Transactions:
    """A tent, then a stove with its gas."""
    customers = [
        "Tent Stove+Gas Gas",
        "Tent+Lamp Stove+Gas Gas",
        "Tent Stove Gas",
        "Stove Tent Stove+Gas",
        "Lamp Tent Gas",
    ]
    visits = [
        (f"#{customer}", f"2024-{month:02}-{customer + 9}", visit.split("+"))
        for customer, sequence in enumerate(customers, 1)
        for month, visit in enumerate(sequence.split(), 5)
    ]
    who, dates, baskets = zip(*visits, strict=True)
    return replace(Transactions.from_baskets(baskets), row_attributes=pa.table({"customer": who, "date": dates}))
