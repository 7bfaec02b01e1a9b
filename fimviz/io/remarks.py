"""What may be amiss with a reading, though nothing is sure enough to refuse it."""

import re
from collections.abc import Iterator

from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Sheet
from fimviz.model.transactions import Transactions


def remarks(sheet: Sheet, db: Transactions, options: ReadOptions) -> Iterator[str]:
    if not (sheet.has_header or sheet.dialect.layout or options.layout or options.header is False):
        yield from _about_first_row(db)
    if sheet.dialect.separator == " " and not options.separator and any(map(_is_word, db.labels[:100])):
        yield "Lines were cut at their spaces; if a name may have a space in it, add --separator comma."
    if options.drop:
        yield f"Dropped as asked: {', '.join(options.drop)}."
    if len(db) > 1 and db.rows.lengths.max() == 1:
        spelt = not options.letters and all(re.fullmatch(r"[^\W_]{1,26}", label) for label in db.labels[:100])
        hint = "--letters reads ACTW as four items" if spelt else "check the separator and the layout"
        yield f"No transaction has more than one item; {hint}."


def _is_word(label: str) -> bool:
    return len(label) > 2 and label.isalpha()


def _about_first_row(db: Transactions) -> Iterator[str]:
    first = list(db.rows[0])
    if len(db) < 3 or not first or db.item_counts[first].max() > 1:
        return
    if len(first) == db.rows.lengths.max() > 1:
        yield "The first row was read as a basket, though its items are in no other; if it is a header, add --header."
    elif len(first) == 1:
        yield "The first row was read as a basket, though its item is in no other; if it is a title, add --skip-rows 1."
