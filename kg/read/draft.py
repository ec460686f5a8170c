"""What passes between the steps of reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BufferedReader
from typing import NamedTuple

from kg.read.problem import Notice, Problem
from kg.records import Article


@dataclass(frozen=True, kw_only=True)
class File:
    """Bytes to read: a file on disk, a member of an archive, or a download."""

    stream: BufferedReader
    where: str
    name: str = ""
    url: str | None = None
    media_type: str = ""
    charset: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    named_by_user: bool = True
    """False for a file that was only found in a folder or an archive."""


@dataclass(frozen=True, kw_only=True)
class Draft:
    """An article as its file gives it, with the date as it is written."""

    where: str
    text: str
    id: str | None = None
    title: str | None = None
    date: str | None = None
    publisher: str | None = None
    url: str | None = None
    file_name: str = ""
    """Set when the file holds this article alone, so that a date in its name is this article's."""
    summary: bool = False
    """A feed's entry that leaves the full text to the page at `url`."""
    revision: str = ""
    """When a feed last changed the entry."""


class Found(NamedTuple):
    where: str
    article: Article


Item = Draft | Problem | Notice
Result = Found | Problem | Notice
