"""fimviz trace"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from fimviz.cli.method import Tunings
from fimviz.cli.output import Output, note
from fimviz.cli.reading import Reading
from fimviz.cli.sequences import LogColumns
from fimviz.cli.thresholds import MinConfidence, Support
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed
from fimviz.model.types import Kind
from fimviz.trace import Grain
lazy from fimviz.cli import lessons
lazy from fimviz.figures.export import film_html
lazy from fimviz.io.narration import narration
lazy from fimviz.io.writing import write_text
lazy from fimviz.textbook.capping import capped

# Each name, with the function of cli/lessons.py that sets it up.
LESSONS = {
    "naive": "levelwise",
    "apriori": "levelwise",
    "apriori-tid": "levelwise",
    "closed": "sifting",
    "maximal": "sifting",
    "from-closed": "recovery",
    "hash-tree": "hash_tree",
    "apriori-hash-tree": "hash_tree_counting",
    "charm": "charm",
    "rules": "rules",
    "hash-buckets": "speedup",
    "reduction": "speedup",
    "partition": "speedup",
    "sampling": "speedup",
    "correlated": "correlated",
    "gsp": "gsp",
}
# The choices that each function reads, besides the items.
_READS = {
    "levelwise": ("kind", "max_len", "prune"),
    "sifting": ("max_len",),
    "hash_tree": ("level", "transaction", "modulus", "capacity"),
    "hash_tree_counting": ("kind", "max_len"),
    "charm": ("kind", "max_len", "order"),
    "rules": ("itemset", "min_confidence"),
    "speedup": ("kind", "max_len"),
    "gsp": ("max_len",),
}


@dataclass(frozen=True)
class Choices:
    items: Annotated[list[str] | None, Option(metavar="A,B", help="Run on these items only. Repeatable.")] = None
    kind: Annotated[Kind | None, Option(help="Go on from what a miner finds to sets of this kind.")] = None
    max_len: Annotated[int | None, Option(min=1, metavar="N", help="Most items in a set.")] = None
    prune: Annotated[bool, Option(help="apriori, apriori-tid: prune by subsets.")] = True
    order: Annotated[Literal["alphabetical", "support"], Option(help="charm: the order of items.")] = "alphabetical"
    level: Annotated[int | None, Option(min=1, metavar="K", help="hash-tree: take Apriori's C(K).")] = None
    transaction: Annotated[str | None, Option(metavar="A,B", help="hash-tree: walk these items.")] = None
    modulus: Annotated[int, Option(min=1, metavar="N", help="hash-tree: branches at a node.")] = 3
    capacity: Annotated[int, Option(min=1, metavar="N", help="hash-tree: candidates in a leaf.")] = 3
    itemset: Annotated[str | None, Option(metavar="A,B", help="rules: only the rules of this set.")] = None
    min_confidence: MinConfidence = "0.8"

    def unread_by(self, algorithm: str, as_film: bool) -> list[str]:
        read = {"items", *_READS.get(LESSONS[algorithm], ())}
        if as_film and LESSONS[algorithm] in ("sifting", "charm", "speedup"):
            read.remove("max_len")
        given = [name for name, value in vars(self).items() if value != getattr(Choices, name)]
        return [f"--{name.replace('_', '-')}" for name in given if name not in read]


def command(
    algorithm: Annotated[str, Argument(metavar="ALGORITHM", help=f"One of {', '.join(LESSONS)}.")],
    file: Annotated[str, Argument(metavar="FILE", help="The data, or - for standard input.")],
    support: Support,
    choices: Choices,
    tunings: Tunings,
    columns: LogColumns,
    reading: Reading,
    output: Output,
    step: Annotated[Literal["phase", "decision", "detail"], Option(help="The smallest steps to print.")] = "decision",
    limit: Annotated[int, Option(min=1, metavar="N", help="Stop, unfinished, after this many steps.")] = 1_000_000,
) -> None:
    """Narrate an algorithm step by step. With -o lesson.html, write it as a film that plays offline."""
    if algorithm not in LESSONS and (file in LESSONS or Path(algorithm).exists()):
        algorithm, file = file, algorithm
    if algorithm not in LESSONS:
        raise FimvizError(f"There is no trace of {algorithm!r}; choose {listed(list(LESSONS), 'or')}.")
    as_film = output.format is None and output.path is not None and output.path.suffix.lower() in (".html", ".htm")
    if unread := choices.unread_by(algorithm, as_film):
        note(f"This trace of {algorithm} makes no use of {listed(unread, 'or')}.")
    as_text = not as_film and output.chosen_format == "table"
    request = lessons.Request(algorithm, Path(file), reading, columns, support, choices, tunings, as_film)
    lesson: lessons.Lesson = getattr(lessons, LESSONS[algorithm])(request)
    if as_film:
        write_text(film_html(lesson.film(), note=" ".join(request.notes)), output.path)
    else:
        events = capped(lesson.events, min(limit, lesson.most_steps or limit))
        output.write(narration(events, lesson.names, Grain[step.upper()], brief=as_text))
