"""From a source to transactions: open a sheet, decide on a plan, extract the entries, merge the spellings."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fimviz.io.attributes import Attributes
from fimviz.io.entries import Entries, extract
from fimviz.io.layouts.decide import decide
from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.words import PLACEHOLDERS
from fimviz.io.options import ReadOptions
from fimviz.io.remarks import remarks
from fimviz.io.report import LAYOUT_WORDS, Report
from fimviz.io.sheet import Sheet
from fimviz.io.sheets import open_sheet
from fimviz.io.source import Source
from fimviz.io.spelling import Spellings, merge_spellings
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions, find_items

_PREVIEW_ROWS = 100


class Loaded(NamedTuple):
    db: Transactions
    report: Report


def read(source: Source, options: ReadOptions) -> Loaded:
    return read_sheet(open_sheet(source, options), options)


def read_sheet(sheet: Sheet, options: ReadOptions) -> Loaded:
    plan = decide(sheet, options)
    entries = extract(sheet, plan)
    spellings = merge_spellings(entries.texts, entries.counts, options.keep_case)
    entries = _items_only(entries, spellings, options, plan)
    codes = spellings.ids.take(entries.codes)
    if not len(codes):
        raise FimvizError(
            f"No items are left when the data is read as {LAYOUT_WORDS[plan.layout]} ({plan.reason}); "
            "check the options, or choose another --layout."
        )
    bare = Transactions.from_pairs(entries.rows, codes, spellings.labels, entries.row_count, entries.weights)
    report = Report(
        dialect=sheet.dialect,
        plan=plan,
        columns=sheet.names,
        preview=sheet.grid.head(_PREVIEW_ROWS),
        rows=sheet.height,
        transactions=bare.total,
        items=len(bare.labels),
        dropped={**sheet.dropped, **entries.dropped},
        repeats=len(codes) - len(bare.rows.items),
        merged=spellings.merged,
        placeholders={
            label: bare.count((item,)) for item, label in enumerate(bare.labels) if label.lower() in PLACEHOLDERS
        },
        empty_baskets=int(bare.weights[bare.rows.lengths == 0].sum()),
        remarks=tuple(remarks(sheet, bare, options)),
    )
    attributes = Attributes(sheet, plan, entries, spellings, bare)
    db = replace(
        bare,
        row_ids=entries.keys,
        row_attributes=attributes.of_rows,
        item_attributes=attributes.of_items,
        amounts=attributes.of_entries,
        notes=(report.summary, *report.notes),
    )
    return Loaded(db, report)


def _items_only(entries: Entries, spellings: Spellings, options: ReadOptions, plan: Plan) -> Entries:
    """Less the blank and the dropped. An item to drop that the data lacks is refused, as it may be misspelt."""
    unwanted = (-1, *find_items(spellings.labels, options.drop))
    if (gone := np.isin(spellings.ids, unwanted)).any():
        entries = entries.only(~gone.take(entries.codes))
    return entries.without_empty_rows() if options.drop and plan.layout == "long" else entries
