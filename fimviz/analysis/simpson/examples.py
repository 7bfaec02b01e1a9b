"""Three published cases of the paradox."""

from dataclasses import dataclass

import numpy as np

from fimviz.analysis.simpson.stratified import Stratified
from fimviz.measures.published import BERKELEY
from fimviz.measures.typed import Cells


@dataclass(frozen=True)
class Case:
    title: str
    credit: str
    counts: Stratified


def _counts(x: str, y: str, by: str, strata: dict[str, Cells]) -> Stratified:
    return Stratified(x, y, by, tuple(strata), np.array(list(strata.values())))


CASES = {
    "kidney": Case(
        "Kidney stones",
        "Charig, Webb, Payne and Wickham 1986",
        _counts(
            "open surgery",
            "success",
            "stone size",
            {"small stones": (81, 6, 234, 36), "large stones": (192, 71, 55, 25)},
        ),
    ),
    "hdtv": Case(
        "HDTV",
        "Tan, Steinbach and Kumar, Introduction to Data Mining",
        _counts(
            "HDTV", "exercise machine", "customer group", {"students": (1, 9, 4, 30), "employees": (98, 72, 50, 36)}
        ),
    ),
    "berkeley": Case(
        "Berkeley",
        "Bickel, Hammel and O'Connell 1975",
        _counts("male", "admitted", "department", BERKELEY),
    ),
}
