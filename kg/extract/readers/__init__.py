"""The readers. Each gives the `Candidate`s of one document."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from kg.errors import ModelError

if TYPE_CHECKING:
    from kg.extract.candidates import Candidate, Dropped
    from kg.extract.entities import Document

    # The second argument holds a language model's answers, which other readers pass over.
    Reader = Callable[[Document, Sequence[str]], Iterable[Candidate | Dropped]]

MODEL, RULES, LLM = "model", "rules", "llm"
# The module that has each one's `read`. It is imported at first use, since most commands read no text.
READERS = {
    MODEL: "kg.extract.readers.model.reader",
    RULES: "kg.extract.readers.rules",
    LLM: "kg.extract.readers.llm.reader",
}
DEFAULT_READER = MODEL


def check_reader(name: str) -> str:
    if name not in READERS:
        raise ModelError(f"{name!r} is no reader: choose one of {', '.join(READERS)}")
    return name


def load_reader(name: str) -> Reader:
    read: Reader = import_module(READERS[name]).read
    return read
