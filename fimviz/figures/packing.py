"""A film's JSON, as the player takes it: one Plotly figure, and for each frame the few values that change.

A channel is one thing that can change: a path's pen, a text's colour, an attribute of the figure, a table row.
Channels and values are listed once each, and a frame is a flat list of pairs of their positions.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from plotly.io.json import to_json_plotly

from fimviz.figures import looks, theme
from fimviz.scenes.storyboard import Channel, Storyboard

Changes = dict[Channel, object]


class PathChannel(NamedTuple):
    """Its value is the shape of the figure that the path is now part of. Only the first two fields are sent."""

    kind: str
    path: str
    owner: Channel
    part: int


class Positions[Key: Hashable](dict[Key, int]):
    """Numbers its keys in the order in which they are first asked for."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


def pack(
    board: Storyboard, changes: Iterable[Changes], channels: Positions[Channel], parts: Mapping[str, object]
) -> str:
    """`changes` has an entry for each of the board's frames. `parts` go into the film as they are."""
    values: list[object] = [None]
    known = Positions({repr(None): 0})

    def position(value: object) -> int:
        at = known[repr(value)]
        if at == len(values):
            values.append(value)
        return at

    frames = [
        {
            "sentence": frame.sentence,
            "grain": frame.grain,
            "line": frame.line,
            "tags": frame.tags,
            "value": frame.value,
            "reading": frame.reading,
            "changes": [at for channel, value in changed.items() for at in (channels[channel], position(value))],
        }
        for frame, changed in zip(board.frames, changes, strict=True)
    ]
    # Plotly's encoder also escapes "<", so the text is safe inside a script element.
    text: str = to_json_plotly(
        {
            "title": board.title,
            "slider": board.slider,
            "code": board.code,
            "stops": board.stops,
            "frames": frames,
            "channels": [channel[:2] if isinstance(channel, PathChannel) else channel for channel in channels],
            "values": values,
            "template": theme.TEMPLATE.to_plotly_json(),
            "palette": looks.PALETTE,
            "looks": looks.CHIPS,
            "dark": theme.DARK,
            **parts,
        }
    )
    return text
