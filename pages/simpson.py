"""The Simpson page: a rule pooled and in each stratum, and the search for rules that reverse."""

from fimviz.analysis.simpson.examples import CASES
from fimviz.ui import controls, frame
from fimviz.ui.judging.simpson import show_case, show_rule, show_search

frame.start(
    hint="Drag the mix: no rate within a stratum changes, yet the pooled bars swap places.",
    idea=(
        "A pooled rate is an average of the strata's rates, weighted by where a group's rows lie. If the group with X "
        "lies mostly in the hard strata, it can do better in **every** stratum and still do worse overall.\n\n"
        "In the vector diagram each stratum is an arrow whose slope is its rate, and whose width is its share of the "
        "group. Steeper arrows can add up to a flatter sum.\n\n"
        "The **Mantel–Haenszel** odds ratio compares the groups only within strata, so the mix cannot turn it round."
    ),
    tries={
        "Same mix for both": {"case": "kidney", "step": "even"},
        "Titanic's crew": {"case": "data", "data": "titanic", "x": ["Class=Crew"], "y": ["Survived=Yes"], "by": "Sex"},
        "Search Berkeley": {"case": "find", "data": "berkeley"},
    },
)
with frame.toolbar():
    titles = {key: each.title for key, each in CASES.items()}
    case = controls.segmented("Case", "case", {**titles, "data": "A rule from the data", "find": "Find reversals"})

if case == "data":
    show_rule()
elif case == "find":
    show_search()
else:
    show_case(case)
