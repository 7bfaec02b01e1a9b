"""Putting a column of dates, times or visit numbers in time order."""

from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from fimviz.model.errors import FimvizError
from fimviz.model.types import Ints

DateOrder = Literal["day-first", "month-first"]

_YEAR_LAST = r"^(?P<first>\d{1,2})[./-](?P<second>\d{1,2})[./-](?P<year>\d{4}|\d{2})(?P<clock>(?:[ ,T].*)?)$"
_CLOCK_ALONE = r"^(\d{1,2}:\d{2})"
_NUMBERED = r"^(?P<word>[^\W\d]*)\s?(?P<number>[-+]?\d+(?:\.\d+)?)$"
_FIRST_YEAR_OF_1900S = 69


class DateOrderError(FimvizError):
    """The dates can be read with the day or with the month first."""

    def __init__(self, question: str) -> None:
        super().__init__(f"{question} Say which with --date-order day-first or --date-order month-first.")
        self.question = question


def time_ranks(column: pa.ChunkedArray, name: str, order: DateOrder | None = None) -> Ints:
    """Equal moments get equal ranks, however they are written."""
    encoded = column.combine_chunks().dictionary_encode()
    if encoded.null_count:
        raise FimvizError(f"The column {name!r} is blank in some lines; give every line a time, or remove those lines.")
    values = encoded.dictionary.to_pandas()
    moments = _parse(values.str.strip(), name, order) if pd.api.types.is_string_dtype(values) else values
    return np.asarray(pd.factorize(moments, sort=True)[0][encoded.indices.to_numpy()], np.int64)


def _parse(texts: pd.Series[str], name: str, order: DateOrder | None) -> pd.Series[float] | pd.Series[pd.Timestamp]:
    numbered = texts.str.extract(_NUMBERED)
    if numbered["number"].notna().all() and numbered["word"].str.casefold().nunique() == 1:
        return pd.to_numeric(numbered["number"])
    spelt = _year_first(texts, name, order).str.replace(_CLOCK_ALONE, r"2000-01-01 \1", regex=True)
    moments = pd.to_datetime(spelt.where(spelt.str.contains(r"\d")), format="mixed", utc=True, errors="coerce")
    if moments.isna().any():
        raise FimvizError(
            f"The column {name!r} holds {texts[moments.isna()].iloc[0]!r}, which is not a date or a time"
            f"{f' read {order}' if order else ''}; mend it, or name another column with --time."
        )
    return moments


def _year_first(texts: pd.Series[str], name: str, order: DateOrder | None) -> pd.Series[str]:
    """Rewrites 5/1/2015 as 2015-01-05 or 2015-05-01, in one order for the whole column."""
    parts = texts.str.extract(_YEAR_LAST).dropna()
    if parts.empty:
        return texts
    first, second, year = (parts[part].astype(int) for part in ("first", "second", "year"))
    order = order or _evident_order(texts[parts.index], first, second, name)
    day, month = (parts["first"], parts["second"]) if order == "day-first" else (parts["second"], parts["first"])
    year = year.where(year >= 100, year + np.where(year < _FIRST_YEAR_OF_1900S, 2000, 1900))
    spelt = year.astype(str) + "-" + month.str.zfill(2) + "-" + day.str.zfill(2) + parts["clock"]
    # The parser would quietly swap an impossible month with the day.
    return spelt.where(month.astype(int) <= 12, "").reindex(texts.index).fillna(texts)


def _evident_order(texts: pd.Series[str], first: pd.Series[int], second: pd.Series[int], name: str) -> DateOrder:
    day_first, month_first, unclear = texts[first > 12], texts[second > 12], texts[first != second]
    if len(day_first) and len(month_first):
        raise FimvizError(
            f"The column {name!r} has the day first in {day_first.iloc[0]!r} and the month first in "
            f"{month_first.iloc[0]!r}; write all dates in one order."
        )
    if len(unclear) and not len(day_first) and not len(month_first):
        raise DateOrderError(
            f"In the column {name!r}, a date such as {unclear.iloc[0]!r} may have the day or the month first."
        )
    return "month-first" if len(month_first) else "day-first"
