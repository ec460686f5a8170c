"""Opening what the user names: articles, files, folders, standard input and addresses."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from kg.errors import InputError
from kg.read.draft import File, Found, Result
from kg.read.folders import files_in
from kg.read.identities import with_distinct_ids
from kg.read.inputs import CommandInput, Input
from kg.read.problem import Notice, Problem
from kg.read.streams import seekable
from kg.read.text.language import require_english
from kg.read.text.normalise import normalise
from kg.read.unpacking import articles_in
from kg.read.web.memory import Memory
from kg.records import Article
from kg.resources import SEEDS

Source = Article | Input | str | os.PathLike[str]

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_log = logging.getLogger(__name__)


def read(*sources: Source) -> Iterator[Article | Problem]:
    return articles_from(sources)


def articles_from(
    sources: Iterable[Source],
    *,
    warn: Callable[[str], None] = _log.warning,
    memory: Memory | None = None,
) -> Iterator[Article | Problem]:
    """Each article in the sources, or why it cannot be read. Different articles get different ids.

    `warn` is told of doubts about what was read. `memory` spares the fetches of an earlier run.
    """
    for result in with_distinct_ids(_results(sources, memory)):
        if isinstance(result, Notice):
            warn(str(result))
        elif isinstance(result, Found):
            yield result.article
        else:
            yield result


def _results(sources: Iterable[Source], memory: Memory | None) -> Iterator[Result]:
    web = None
    for source in sources:
        if isinstance(source, Article):
            yield _given(source)
            continue
        options = source if isinstance(source, Input) else Input(source)
        name = os.fspath(options.path)
        from_command_line = isinstance(options, CommandInput)
        if from_command_line and name == "-":
            yield from _read_standard_input(options)
        elif not _ADDRESS.match(name):
            yield from _read_path(name, options)
        elif from_command_line:
            from kg.read.web.reader import WebReader  # The HTTP client is slow to import.

            web = web or WebReader(memory)
            yield from web.read(name, options)
        else:
            yield Problem(name, "only the command line fetches addresses: use `kg build URL`")


def _given(article: Article) -> Result:
    where = f"article {article.id[:80] or '(no id)'}"
    try:
        article = normalise(article)
        require_english(article.text)
    except InputError as error:
        return Problem.from_error(where, error)
    return Found(where, article)


def _read_path(name: str, options: Input) -> Iterator[Result]:
    path = SEEDS if Path(name) == Path("seeds") and not Path(name).exists() else Path(name)
    if not name:
        yield Problem("''", "the path is empty")
    elif name.startswith("www.") and not os.path.lexists(path):
        yield Problem(name, "no such file; an address starts with https://")
    elif not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises at a name that is too long.
        yield from _read_file(path, options, named_by_user=True)
    else:
        yield from _read_folder(path, options)


def _read_folder(folder: Path, options: Input) -> Iterator[Result]:
    empty = True
    for found in files_in(folder):
        empty = False
        if isinstance(found, Problem):
            yield found
        else:
            yield from _read_file(found, options, named_by_user=False)
    if empty:
        yield Problem(str(folder), "the folder holds no articles")


def _read_file(path: Path, options: Input, *, named_by_user: bool) -> Iterator[Result]:
    try:
        stream = path.open("rb")
    except (OSError, ValueError) as error:
        yield Problem.from_error(str(path), error)
        return
    with stream, seekable(stream) as opened:
        # A pipe's name, such as /dev/fd/63, says nothing about the article in it.
        name = path.name if stream.seekable() else ""
        file = File(stream=opened, where=str(path), name=name, named_by_user=named_by_user)
        yield from articles_in(file, options)


def _read_standard_input(options: Input) -> Iterator[Result]:
    with seekable(sys.stdin.buffer) as opened:
        yield from articles_in(File(stream=opened, where="standard input"), options)
