"""The readers. Each is a module whose `read` gives the `Candidate`s of one document."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from kg.errors import ModelError

if TYPE_CHECKING:
    from kg.extract.candidates import Candidate
    from kg.extract.entities import Document

READERS = ("rules",)
DEFAULT_READER = "rules"


def check_reader(name: str) -> str:
    if name not in READERS:
        raise ModelError(f"{name!r} is no reader: choose one of {', '.join(READERS)}")
    return name


def load_reader(name: str) -> "Callable[[Document], Iterable[Candidate]]":
    """Imported at first use, so that a command which reads no text does not pay for it."""
    read: Callable[[Document], Iterable[Candidate]] = import_module(f"{__name__}.{name}").read
    return read
