from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kg.records import Article, Claims

Task = tuple[Article, Sequence[str]]
"""The arguments of `Extractor.claims`."""
KILLS_ITS_WORKER = "the worker died each time that it read this article, perhaps for lack of memory"


class Job(NamedTuple):
    ready: Callable[[], bool]
    """Whether it is time to take the result, rather than to hand out more work."""
    result: Callable[[], Claims]
    """Waits for it, and is called once. An InputError is about this article alone."""


class Executor(ABC):
    @abstractmethod
    def submit(self, article: Article, answers: Sequence[str] = ()) -> Job:
        """`answers` are a language model's, for the reader `llm`."""

    @property
    @abstractmethod
    def full(self) -> bool:
        """Whether a result has to be taken before another article is submitted."""

    @abstractmethod
    def close(self) -> None:
        """Drops what is unfinished, and leaves nothing running."""
