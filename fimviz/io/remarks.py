"""What may be amiss with a reading, though nothing is sure enough to refuse it."""

import re
from collections.abc import Iterator

from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.words import RETURNS
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Sheet
from fimviz.model.transactions import Transactions


def remarks(sheet: Sheet, plan: Plan, db: Transactions, options: ReadOptions) -> Iterator[str]:
    if not (sheet.has_header or sheet.dialect.layout or options.layout or options.header is False):
        yield from _about_first_row(db)
    if sheet.dialect.separator == " " and not options.separator and any(map(_is_word, db.labels[:100])):
        yield "Lines were cut at their spaces; if a name may have a space in it, add --separator comma."
    if plan.layout == "long":
        yield from _about_returns(sheet, plan)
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


def _about_returns(sheet: Sheet, plan: Plan) -> Iterator[str]:
    """A till may mark a return by a word and leave its quantity above zero."""
    for at in sorted({*range(sheet.width)} - {*plan.ids, *plan.items, plan.quantity}):
        sample = sheet.column(at).sample()
        marked = sample.is_among(RETURNS)
        if marked.any() and plan.quantity is not None:
            marked &= ~(sheet.column(plan.quantity).sample().quantities <= 0)
        if marked.any():
            word = sample.text(int(marked.argmax()))
            yield f"Lines with {word!r} in {sheet.names[at]} count as purchases; remove them if they are not."
