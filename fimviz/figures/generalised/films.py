"""The films of the generalised rules, from plain arguments."""

from fimviz.figures.film import Film, scene_film
from fimviz.figures.layouts import layered
from fimviz.model.sequences import Sequences
from fimviz.scenes.gsp import gsp_scene
from fimviz.textbook.gsp import gsp
from fimviz.trace import record

MOST_GSP_STEPS = 500


def gsp_film(db: Sequences, min_count: int, max_len: int | None = None) -> Film:
    return scene_film(gsp_scene(db, record(gsp(db, min_count, max_len), MOST_GSP_STEPS)), layered)
