"""A visitor's own data. It is only ever bytes from their browser, never a path on the server."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple, get_args, get_origin

from fimviz.io.options import ReadOptions
from fimviz.io.reading import Loaded
from fimviz.io.reading import read as read_source
from fimviz.io.source import MAX_BYTES, NamedBytes
from fimviz.model.errors import FimvizError
from fimviz.ui import link, link_format
from fimviz.ui.cache import cached
from fimviz.ui.work import limits
lazy from fimviz.io.saved import is_saved

TYPED, UPLOAD, FILE = "typed", "upload", "file"
TYPED_NAME = "Typed data"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)
    typed: bool = False

    @property
    def is_saved_result(self) -> bool:
        return not self.typed and is_saved(self.content)

    @property
    def named_bytes(self) -> NamedBytes:
        if self.typed:
            return NamedBytes.pasted(self.content.decode())
        # The teacher's own file is not held to a visitor's limit.
        limit = MAX_BYTES if self in SERVED.values() else limits().unpacked_megabytes * 1_000_000
        return NamedBytes(self.name, self.content, limit)


class Refusal(NamedTuple):
    source: Source
    error: FimvizError


# The file that `fimviz app FILE` offers to every visitor, under the key FILE.
SERVED: dict[str, Source] = {}


@cached
def read(source: Source) -> Loaded:
    return read_source(source.named_bytes, source.options)


def travels(source: Source) -> bool:
    """Whether the source fits in a link."""
    small = source.typed and len(source.content) <= link_format.LONGEST_UNPACKED
    return small and link_format.pack(source.content.decode()) is not None


def link_settings(source: Source | None) -> dict[str, str | None]:
    if source is None or not travels(source):
        return {"rows": None, "reading": None}
    given = source.options.given()
    return {"rows": source.content.decode(), "reading": json.dumps(given, separators=(",", ":")) if given else None}


def from_link() -> Source | None:
    rows = link.text("rows")
    if rows is None:
        return None
    return Source(TYPED_NAME, rows.encode(), link.read("reading", _parse_options, ReadOptions()), typed=True)


def _parse_options(spelt: str) -> ReadOptions:
    try:
        options = ReadOptions(**json.loads(spelt))
    except (TypeError, RecursionError) as error:
        raise ValueError(spelt) from error
    declared = ReadOptions.__annotations__
    for name, value in options.given().items():
        kind = declared[name]
        if name != "layout" and type(value) not in (kind, get_origin(kind), *get_args(kind)):
            raise ValueError(spelt)
    return options
