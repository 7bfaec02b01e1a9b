"""fimviz app: open the explorer."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fimviz.cli.reading import Reading
from fimviz.io.options import AmbiguousError
lazy from fimviz.io.source import load
lazy from fimviz.ui import server, sources


def command(
    reading: Reading,
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="Data to open on. Every visitor sees it.")] = None,
    port: Annotated[
        int | None, Option(min=1, max=65535, metavar="N", help="The port. By default the first free one from 8501.")
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 serves a class on your network.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the explorer in a browser."""
    if file is not None:
        source = sources.SERVED[sources.FILE] = sources.Source(file.name, load(file).data, reading.options())
        # A file that cannot be read is refused here. One with several readings asks on the page.
        with suppress(AmbiguousError):
            if not source.is_saved_result:
                sources.read(source)
    server.serve(host, port, browser=not no_browser)
