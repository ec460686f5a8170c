"""Keeping apart the different articles that come with one id in one run."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from kg.read.draft import Found, Result
from kg.read.limits import MAX_FIELD_CHARACTERS
from kg.read.problem import Notice
from kg.records import digest

_SCHEMA = """
CREATE TABLE seen (id TEXT PRIMARY KEY, content TEXT UNIQUE, place TEXT, copies INTEGER DEFAULT 1);
"""


def with_distinct_ids(results: Iterable[Result]) -> Iterator[Result]:
    """The second article with the id `a` becomes `a~2`: a hash would change with every edit."""
    # A database without a name spills to disk, so memory does not grow with the input.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.executescript(_SCHEMA)
        for result in results:
            if isinstance(result, Found):
                yield from _distinct(result, seen)
            else:
                yield result


def _distinct(found: Found, seen: sqlite3.Connection) -> Iterator[Result]:
    where, article = found
    content = digest(*(value or "" for value in vars(article).values()), length=32)
    same = seen.execute("SELECT id FROM seen WHERE content = ?", [content]).fetchone()
    if same:
        yield Found(where, replace(article, id=same[0]))
        return
    free_id = article.id
    first = seen.execute("SELECT place, copies FROM seen WHERE id = ?", [article.id]).fetchone()
    if first:
        first_place, copies = first
        while seen.execute("SELECT 1 FROM seen WHERE id = ?", [free_id]).fetchone():
            copies += 1
            free_id = f"{article.id[: MAX_FIELD_CHARACTERS - 10]}~{copies}"
        seen.execute("UPDATE seen SET copies = ? WHERE id = ?", [copies, article.id])
        clash = f"a different article ({first_place}) has the id {article.id!r}"
        yield Notice(where, f"{clash}, so this one is kept as {free_id!r}")
    place = where.encode(errors="replace").decode()  # A file name need not be Unicode.
    seen.execute("INSERT INTO seen (id, content, place) VALUES (?, ?, ?)", [free_id, content, place])
    yield Found(where, replace(article, id=free_id))
