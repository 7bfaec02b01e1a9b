"""The Practice page: seeded exercises, and a check of the student's own miner."""

from fimviz.analysis.practice.topics import TOPICS
from fimviz.ui import controls, frame
from fimviz.ui.practice import exercises, miner

# What two faulty miners print for the bookshop at a count of 3.
STRICT_MINER = "A: 4\nC: 6\nD: 4\nT: 4\nW: 5\nA C: 4\nA W: 4\nC D: 4\nC T: 4\nC W: 5\nA C W: 4"
MAXIMAL_MINER = "C D W: 3\nA C T W: 3"
BOOKSHOP = {"view": "miner", "data": "bookshop", "support": "3"}

frame.start(
    hint="Click nodes or buttons to mark your answer. Each mistake gets its reason, and the step that decides it.",
    idea=(
        "Each exercise is drawn from a **seed**, again and again until the interesting case occurs: a set that is "
        "closed but not maximal, a candidate that is counted in vain, a leaf that is reached twice. One seed gives a "
        "whole class the same sheet.\n\n**Check my miner** holds the output of your own program against the right "
        "answer. It names a bug when a miner with that bug would give your output."
    ),
    tries={
        "A leaf too far": {"view": "leaves", "seed": 7},
        "An off-by-one miner": {**BOOKSHOP, "output": STRICT_MINER},
        "Closed or maximal?": {**BOOKSHOP, "kind": "closed", "output": MAXIMAL_MINER},
    },
)
with frame.toolbar():
    views = {key: topic.title for key, topic in TOPICS.items()} | {"miner": "Check my miner"}
    view = controls.segmented("Exercise", "view", views)

if view == "miner":
    miner.show()
else:
    exercises.show(view)
