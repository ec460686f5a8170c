"""Extracts many articles without storing them."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing

from kg.build.answers import Answers
from kg.build.executors import Job, executor_for
from kg.errors import InputError, ModelError
from kg.extract import Extractor
from kg.extract.readers.llm.client import Unavailable
from kg.extract.relevance import is_relevant
from kg.read import Problem
from kg.records import Article, Claims

Extracted = tuple[Article, Claims] | Problem


def extract_all(
    items: Iterable[Article | Problem], extractor: Extractor, answers: Answers | None, *, needs_all: bool = False
) -> Iterator[Extracted]:
    """In the order of the input, while a language model answers ahead.

    With `needs_all`, a model that does not reply is a `ModelError`, and no problem of one article.
    """
    waiting: deque[tuple[Article, Job] | Problem] = deque()
    with closing(executor_for(extractor, answers)) as executor:

        def is_due(first: tuple[Article, Job] | Problem) -> bool:
            return isinstance(first, Problem) or first[1].ready() or executor.full

        for item in items:
            waiting.append(item if isinstance(item, Problem) else (item, executor.submit(item)))
            while waiting and is_due(waiting[0]):
                yield _result(waiting.popleft(), needs_all)
        yield from (_result(entry, needs_all) for entry in waiting)


def relevant(item: Article | Problem) -> Article | Problem:
    """An article about something else becomes a reason to skip it."""
    if isinstance(item, Problem) or is_relevant(item):
        return item
    return Problem(f"article {item.id}", "about something else", skipped=True)


def _result(entry: tuple[Article, Job] | Problem, needs_all: bool) -> Extracted:
    if isinstance(entry, Problem):
        return entry
    article, job = entry
    try:
        return article, job.result()
    except InputError as error:
        if needs_all and isinstance(error, Unavailable):
            raise ModelError(str(error)) from None
        return Problem(f"article {article.id}", str(error))
