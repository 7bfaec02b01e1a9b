"""A taxonomy from columns of names, matched to the items of the data."""

from collections.abc import Mapping, Sequence

from fimviz.model.errors import FimvizError
from fimviz.model.names import counted, listed
from fimviz.model.taxonomy import Ancestry, Taxonomy
from fimviz.model.transactions import spelling_key

# The cells of one column; "" is a blank.
Cells = Sequence[str]

MAX_LEVELS = 20


def build_taxonomy(items: Sequence[str], children: Cells, above: Sequence[Cells], keep_unplaced: bool) -> Taxonomy:
    """One column `above` gives each child's parent, which may be a child in turn. Several give whole paths."""
    spellings: dict[str, str] = {}
    above = [[spellings.setdefault(spelling_key(cell), cell) for cell in cells] for cells in above]
    if len(above) == 1:
        ancestries = _follow_parents(children, above[0])
    else:
        # The fewer names a column has, the nearer it is to the top; of two that tie, the later one.
        ancestries = _read_paths(children, sorted(above, key=_distinct_names, reverse=True)[::-1])
    paths = [ancestries.get(spelling_key(item), ()) for item in items]
    unplaced = [item for item, path in zip(items, paths, strict=True) if not path]
    if unplaced and not keep_unplaced:
        raise FimvizError(
            f"The taxonomy gives no parent for {counted(len(unplaced), 'item')}, such as "
            f"{listed([*map(repr, unplaced[:3])])}; add the parents, or keep such items with --keep-unplaced."
        )
    return Taxonomy.of(items, paths)


def _distinct_names(cells: Cells) -> int:
    return len(set(cells) - {""})


def _read_paths(children: Cells, top_down: Sequence[Cells]) -> dict[str, Ancestry]:
    paths: dict[str, Ancestry] = {}
    for child, *cells in zip(children, *top_down, strict=True):
        _place(paths, child, tuple(filter(None, cells)))
    return paths


def _follow_parents(children: Cells, parents: Cells) -> dict[str, Ancestry]:
    """A name that is both an item and a parent is a category that holds the item of that name."""
    edges: dict[str, Ancestry] = {}
    for child, parent in zip(children, parents, strict=True):
        if parent and spelling_key(parent) != spelling_key(child):
            _place(edges, child, (parent,))
    paths = {spelling_key(child): _climb(child, edges)[:-1] for child in children}
    return paths | {spelling_key(parent): _climb(parent, edges) for parent in set(parents) if parent}


def _climb(name: str, edges: Mapping[str, Ancestry]) -> Ancestry:
    """From the top down to this name."""
    path = [name]
    while parent := edges.get(spelling_key(path[-1])):
        if parent[0] in path:
            cycle = [*path[path.index(parent[0]) :], *parent]
            raise FimvizError(f"The taxonomy has a cycle, {' → '.join(map(repr, cycle))}; remove one of these links.")
        if len(path) == MAX_LEVELS:
            raise FimvizError(f"The taxonomy has over {MAX_LEVELS} levels above {name!r}, or a long cycle; shorten it.")
        path += parent
    return tuple(reversed(path))


def _place(paths: dict[str, Ancestry], child: str, path: Ancestry) -> None:
    if child and path and (known := paths.setdefault(spelling_key(child), path)) != path:
        raise FimvizError(
            f"The taxonomy puts {child!r} under both {' / '.join(known)!r} and {' / '.join(path)!r}; keep one of them."
        )
