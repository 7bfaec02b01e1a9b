"""The entry point: the list of commands, and errors as one sentence."""

import sys
from collections.abc import Callable

import typer

from fimviz.cli.groups import with_option_groups
from fimviz.model.errors import FimvizError

COMMANDS: dict[str, Callable[..., None]] = {}

cli = typer.Typer(
    help="Explore frequent itemsets and association rules. With no command, open the explorer.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name, command in COMMANDS.items():
    cli.command(name)(with_option_groups(command))


@cli.callback()
def _keep_subcommands() -> None:
    pass


def main() -> None:
    try:
        cli(sys.argv[1:] or ["app"], prog_name="fimviz")
    except FimvizError as error:
        sys.exit(str(error))
