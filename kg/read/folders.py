"""Which files of a folder or an archive may be articles."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from kg.read.problem import Problem

_HOUSEKEEPING = re.compile(
    r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini|(?:README|LICEN[CS]E|CHANGELOG)(?:\.\w+)?",
    re.IGNORECASE | re.DOTALL,
)


def is_housekeeping(name: str) -> bool:
    return name not in (".", "..") and bool(_HOUSEKEEPING.fullmatch(name))


def pages_owning(folder: str) -> list[str]:
    """A browser saves the images and frames of "a.html" in "a_files"."""
    page = folder.removesuffix("_files")
    return [] if page == folder else [f"{page}.html", f"{page}.htm"]


def files_in(folder: Path) -> Iterator[Path | Problem]:
    """The files below a folder, by name. A folder that several links lead to is read once."""
    waiting = [folder]
    visited = set()
    while waiting:
        path = waiting.pop()
        try:
            if path.is_file():
                yield path
            elif not path.is_dir():
                yield Problem(str(path), "not a regular file", skipped=True)
            elif os.path.realpath(path) not in visited:
                visited.add(os.path.realpath(path))
                waiting += sorted(filter(_may_hold_articles, path.iterdir()), reverse=True)
        except OSError as error:
            yield Problem.from_error(str(path), error)


def _may_hold_articles(path: Path) -> bool:
    is_assets = any(path.with_name(page).exists() for page in pages_owning(path.name))
    # Path.is_file would raise in a folder that may not be read.
    is_store = os.path.isfile(path / "archive.sqlite")  # noqa: PTH113
    return not (is_housekeeping(path.name) or is_assets or is_store)
