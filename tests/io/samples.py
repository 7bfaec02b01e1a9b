"""Four made-up baskets, and ways to look at what was read."""

from fimviz.io.options import ReadOptions
from fimviz.io.reading import read
from fimviz.io.source import NamedBytes

TEA = [{"tea", "jam"}, {"tea", "jam", "bread"}, {"tea", "bread"}, {"jam"}]
LINES = [(1, "tea"), (1, "jam"), (2, "tea"), (2, "jam"), (2, "bread"), (3, "tea"), (3, "bread"), (4, "jam")]


def log(header="order_id,item", line="{id},{item}"):
    """The four baskets as a till log."""
    lines = [line.format(id=basket, item=item, n=n) for n, (basket, item) in enumerate(LINES, 1)]
    return "\n".join([header, *lines] if header else lines) + "\n"


def load(content, name="data.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return read(NamedBytes(name, data), ReadOptions(**options))


def baskets(db):
    return [{db.labels[item] for item in row} for row in db.rows]


def baskets_of(content, name="data.csv", **options):
    return baskets(load(content, name, **options).db)
