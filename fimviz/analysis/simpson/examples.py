"""Three published cases of the paradox."""

from collections.abc import Mapping
from dataclasses import dataclass

from fimviz.measures.published import BERKELEY
from fimviz.measures.typed import Cells


@dataclass(frozen=True)
class Case:
    title: str
    story: str
    credit: str
    x: str
    others: str
    y: str
    by: str
    strata: Mapping[str, Cells]


CASES = {
    "kidney": Case(
        title="Kidney stones",
        story="Open surgery was compared with keyhole surgery, and was mostly given the large stones.",
        credit="Charig, Webb, Payne and Wickham (1986)",
        x="open surgery",
        others="keyhole surgery",
        y="success",
        by="stone size",
        strata={"small stones": (81, 6, 234, 36), "large stones": (192, 71, 55, 25)},
    ),
    "hdtv": Case(
        title="HDTV",
        story="Employees buy more of both things than students do, which makes one seem to sell the other.",
        credit="Tan, Steinbach and Kumar, Introduction to Data Mining",
        x="HDTV buyers",
        others="the rest",
        y="exercise machines",
        by="customer group",
        strata={"students": (1, 9, 4, 30), "employees": (98, 72, 50, 36)},
    ),
    "berkeley": Case(
        title="Berkeley",
        story="In 1973 women applied mostly to the departments that admitted few of anyone.",
        credit="Bickel, Hammel and O'Connell (1975)",
        x="men",
        others="women",
        y="admission",
        by="department",
        strata=BERKELEY,
    ),
}
