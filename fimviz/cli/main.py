"""The entry point: the list of commands, and errors as one sentence."""

import signal
import sys
from importlib import import_module

import typer

from fimviz.cli.groups import with_option_groups
from fimviz.model.errors import FimvizError

# Each is a module of this package with a function `command`.
COMMANDS = (
    "app",
    "inspect",
    "itemsets",
    "rules",
    "explain",
    "trace",
    "measures",
    "simpson",
    "quantitative",
    "constrained",
    "aggregates",
    "multilevel",
    "sequences",
)


def build_cli(first_word: str) -> typer.Typer:
    """Loads only the command that was named, or all of them for the help."""
    cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        cli.command(name)(with_option_groups(import_module(f"fimviz.cli.{name}").command))

    @cli.callback()
    def overview() -> None:
        """Explore frequent itemsets and association rules. With no command, open the explorer."""

    return cli


def main() -> None:
    words = sys.argv[1:] or ["app"]
    # Asked to end, it unwinds as for Ctrl-C, which removes a half-written output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        build_cli(words[0])(words, prog_name="fimviz")
    except FimvizError as error:
        sys.exit(str(error))
