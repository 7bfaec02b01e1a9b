"""The files that a path, a folder or a glob stands for."""

import glob
import os
from pathlib import Path

from fimviz.io.saved import is_saved
from fimviz.io.source import NamedBytes
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed, natural_key


def names_several(source: object) -> bool:
    """A folder, or a pattern that is not itself the name of a file."""
    if not isinstance(source, str | os.PathLike):
        return False
    path = Path(source).expanduser()
    try:
        return path.is_dir() or (glob.has_magic(str(path)) and not path.exists())
    except OSError:
        return False


def find_files(source: str | os.PathLike[str]) -> list[Path]:
    """In natural order, without empty files, saved results, and names such as _SUCCESS and .part-0.crc."""
    path = Path(source).expanduser()
    matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    found = {file.absolute() for match in matches for file in _files_in(match)}
    files = [file for file in found if file.stat().st_size and not is_saved(file)]
    if not files:
        raise FimvizError(f"{os.fspath(source)!r} is empty or matches no file of data; check the path.")
    kinds = sorted({suffix for file in files if (suffix := suffix_of(file))[1:].isalpha()})
    if len(kinds) > 1:
        raise FimvizError(
            f"{os.fspath(source)!r} holds files of several kinds ({listed(kinds)}); "
            f"choose one with a quoted glob, such as 'folder/*{kinds[0]}'."
        )
    return sorted(files, key=lambda file: natural_key(str(file)))


def suffix_of(path: Path) -> str:
    return NamedBytes(path.name, b"").suffix


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.is_file() else []
    return [file for child in path.iterdir() if not child.name.startswith((".", "_")) for file in _files_in(child)]
