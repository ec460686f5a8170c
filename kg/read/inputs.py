"""A place to read from, with what the user knows about it."""

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from kg.errors import InputError
from kg.read.text.dates import parse_date

FIELDS = ("text", "id", "title", "date", "publisher", "url")


@dataclass(frozen=True)
class Input:
    """A file or folder, and how to read it. A bare path is an `Input` with no options."""

    path: str | os.PathLike[str]
    _: KW_ONLY
    date: str | None = None
    """The day of publication for articles that give none."""
    publisher: str | None = None
    """The publisher for articles that name none."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The column or JSON key of each field with an unusual name, as in `{"text": "Write-up"}`."""
    day_first: bool | None = None
    """Whether 03/09/2020 is in September. With None, the rest of the file has to settle it."""

    def __post_init__(self) -> None:
        for name in self.columns:
            if name not in FIELDS:
                known = ", ".join(FIELDS)
                raise InputError(f"{name!r} is not a field of an article. The fields are {known}")
        if self.date is not None:
            parse_date(self.date, self.day_first)


class CommandInput(Input):
    """What was typed on the command line, where `-` is standard input and an address is fetched.

    It is private, so that no string that reaches the library or the server can open a connection.
    """
