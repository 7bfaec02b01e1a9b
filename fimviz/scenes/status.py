"""What can be said of a node, an edge, a region or a table row. `figures.looks` says how each is drawn."""

from enum import StrEnum, auto
from typing import Literal

Tone = Literal["blue", "orange", "green", "gold", "purple", "sky", "grey"]


class Status(StrEnum):
    """The state of a node or a table row. A scene's legend gives each the words that suit its lesson."""

    HIDDEN = auto()
    HEADING = auto()
    PLAIN = auto()
    UNSEEN = auto()
    CANDIDATE = auto()
    INFREQUENT = auto()
    BORDER = auto()
    FAILED = auto()
    PRUNED = auto()
    REMOVED = auto()
    FREQUENT = auto()
    CLOSED = auto()
    MAXIMAL = auto()
    MATCHED = auto()
    FLAGGED = auto()


class Link(StrEnum):
    """The state of an edge."""

    HIDDEN = auto()
    FAINT = auto()
    PLAIN = auto()
    LIVE = auto()
    ACTIVE = auto()
    GUILTY = auto()
    REMOVED = auto()
