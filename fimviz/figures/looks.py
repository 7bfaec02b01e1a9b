"""How each status is drawn. No two differ by colour alone."""

from typing import NamedTuple

from fimviz.figures import theme
from fimviz.figures.geometry import Shape
from fimviz.figures.theme import BLUE, CLEAR, FAINT, GOLD, GREEN, GREY, INK, LINE, MUTED, ORANGE, PANEL, PAPER, PURPLE
from fimviz.scenes.scene import RegionKind
from fimviz.scenes.status import Link, Status, Tone

TONES: dict[Tone, theme.Hue] = {
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "gold": GOLD,
    "purple": PURPLE,
    "sky": theme.SKY,
    "grey": GREY,
}

# From the back of the picture to the front.
SHADE, EDGE, LIT_EDGE, CLASS, BORDER, RING, NODE, STRIKE, SELECTION = range(9)


class Pen(NamedTuple):
    """All paths of one pen make one Plotly shape."""

    depth: int
    stroke: str = CLEAR
    width: float = 0
    dash: str = "solid"
    fill: str = CLEAR


class Look(NamedTuple):
    shape: Shape
    pen: Pen
    ink: str = INK
    note_ink: str = MUTED
    struck: bool = False


NODES = {
    Status.HEADING: Look("box", Pen(NODE, fill=PAPER), MUTED),
    Status.PLAIN: Look("box", Pen(NODE, FAINT, 1, fill=PANEL)),
    Status.UNSEEN: Look("pill", Pen(NODE, LINE, 1, fill=PAPER), FAINT, FAINT),
    Status.CANDIDATE: Look("box", Pen(NODE, BLUE.strong, 1.5, "5px,3px", PAPER)),
    Status.INFREQUENT: Look("pill", Pen(NODE, fill=GREY.soft), MUTED, MUTED),
    Status.BORDER: Look("pill", Pen(NODE, ORANGE.strong, 1.8, "5px,3px", PAPER), ORANGE.strong, ORANGE.strong),
    Status.FAILED: Look("box", Pen(NODE, ORANGE.strong, 1.6, fill=ORANGE.soft)),
    Status.PRUNED: Look("cut", Pen(NODE, ORANGE.strong, 1.4, fill=PAPER), ORANGE.strong, ORANGE.strong, struck=True),
    Status.REMOVED: Look("box", Pen(NODE, LINE, 1, fill=GREY.soft), GREY.strong, GREY.strong, struck=True),
    Status.FREQUENT: Look("pill", Pen(NODE, BLUE.strong, 1.2, fill=BLUE.soft)),
    Status.CLOSED: Look("box", Pen(NODE, BLUE.strong, 1.2, fill=BLUE.strong), PAPER, PAPER),
    Status.MAXIMAL: Look("hexagon", Pen(NODE, GOLD.strong, 2.2, fill=GOLD.soft), INK, INK),
    Status.MATCHED: Look("box", Pen(NODE, GREEN.strong, 2.6, fill=GREEN.soft)),
    Status.FLAGGED: Look("cut", Pen(NODE, PURPLE.strong, 2.4, fill=PURPLE.soft)),
}

EDGES = {
    Link.FAINT: Pen(EDGE, theme.HAIR, 1),
    Link.PLAIN: Pen(EDGE, FAINT, 1.1),
    Link.REMOVED: Pen(EDGE, FAINT, 1, "2px,4px"),
    Link.LIVE: Pen(LIT_EDGE, theme.THREAD, 1.1),
    Link.ACTIVE: Pen(LIT_EDGE, BLUE.strong, 2.4),
    Link.GUILTY: Pen(LIT_EDGE, ORANGE.strong, 2.4, "6px,4px"),
}

EDGE_LABEL = Pen(RING, fill=PAPER)


def ring_pen(tone: Tone) -> Pen:
    return Pen(RING, TONES[tone].strong, 2.5, fill=TONES[tone].soft)


def region_pen(kind: RegionKind, tone: Tone) -> Pen:
    hue = TONES[tone]
    return {
        "shade": Pen(SHADE, hue.strong, 0.9, "1px,3px", hue.wash),
        "border": Pen(BORDER, hue.strong, 2.6),
        "dashed border": Pen(BORDER, hue.strong, 2.4, "8px,5px"),
        "class": Pen(CLASS, hue.strong, 2.2, fill=hue.soft),
    }[kind]


def side_pen(tone: Tone) -> Pen:
    """The wash on the inner side of a border."""
    return Pen(SHADE, fill=TONES[tone].wash)


# A selection dims all but the chosen node and its kin, above and below it.
SELECTION_PENS = {
    "veil": Pen(SELECTION, fill=theme.VEIL),
    "above": Pen(SELECTION + 1, GREEN.strong, 1.8),
    "below": Pen(SELECTION + 1, PURPLE.strong, 1.8),
    "chosen": Pen(SELECTION + 2, INK, 2.5),
}

# The player's style sheet takes its colours from here, and draws table rows and counters like their nodes.
PALETTE = {
    "paper": PAPER,
    "panel": PANEL,
    "grid": theme.GRID,
    "line": LINE,
    "muted": MUTED,
    "ink": INK,
    "accent": BLUE.strong,
    "accent-soft": BLUE.soft,
    "above": GREEN.strong,
    "below": PURPLE.strong,
}
CHIPS = {
    status: {
        "shape": look.shape,
        "dashed": look.pen.dash != "solid",
        "struck": look.struck,
        "color": {"fill": look.pen.fill, "stroke": look.pen.stroke, "ink": look.ink},
    }
    for status, look in NODES.items()
}
