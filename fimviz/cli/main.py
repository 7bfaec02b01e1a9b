"""The entry point: the list of commands, and errors as one sentence."""

import logging
import signal
import sys
from importlib import import_module
lazy from importlib.metadata import version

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
_HELP = ("-h", "--help")


def build_cli(first_word: str) -> typer.Typer:
    """Loads only the command that was named, or all of them for the help."""
    cli = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": list(_HELP), "max_content_width": 120},
    )
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        command = import_module(f"fimviz.cli.{name}").command
        cli.command(name, short_help=command.__doc__.splitlines()[0])(with_option_groups(command))

    @cli.callback()
    def overview() -> None:
        """Explore frequent itemsets and association rules. With no command, open the explorer.

        fimviz --version prints the version.
        """

    return cli


def main() -> None:
    words = sys.argv[1:]
    if words == ["--version"]:
        print(f"fimviz {version('fimviz')}")
        return
    if not words or (words[0].startswith("-") and words[0] not in _HELP):
        words.insert(0, "app")
    # Asked to end, it unwinds as for Ctrl-C, which removes a half-written output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.stderr.isatty():
        log = logging.getLogger("fimviz")
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.INFO)
    try:
        sys.exit(build_cli(words[0])(words, prog_name="fimviz", standalone_mode=False))
    except typer.TyperException as slip:
        helper = f"fimviz {words[0]} --help" if words[0] in COMMANDS else "fimviz --help"
        print(f"{' '.join(slip.format_message().split()).rstrip('.?')}; see {helper}.", file=sys.stderr)
        sys.exit(slip.exit_code)
    except FimvizError as error:
        sys.exit(str(error))
    except MemoryError:
        sys.exit("The job does not fit in memory; raise the threshold, or stream the data with --algorithm partition.")
