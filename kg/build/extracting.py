"""Extracts many articles without storing them."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing

from kg.build.answers import Answers
from kg.build.executors import Job, executor_for
from kg.errors import InputError
from kg.extract import Extractor
from kg.extract.relevance import is_relevant
from kg.read import Problem
from kg.records import Article, Claims

Extracted = tuple[Article, Claims] | Problem


def extract_all(
    items: Iterable[Article | Problem], extractor: Extractor, answers: Answers | None
) -> Iterator[Extracted]:
    """In the order of the input, while a language model answers ahead."""
    waiting: deque[tuple[Article, Job] | Problem] = deque()
    with closing(executor_for(extractor, answers)) as executor:

        def is_due(first: tuple[Article, Job] | Problem) -> bool:
            return isinstance(first, Problem) or first[1].ready() or executor.full

        for item in items:
            waiting.append(item if isinstance(item, Problem) else (item, executor.submit(item)))
            while waiting and is_due(waiting[0]):
                yield _result(waiting.popleft())
        yield from map(_result, waiting)


def relevant(item: Article | Problem) -> Article | Problem:
    """An article about something else becomes a reason to skip it."""
    if isinstance(item, Problem) or is_relevant(item):
        return item
    return Problem(f"article {item.id}", "about something else", skipped=True)


def _result(entry: tuple[Article, Job] | Problem) -> Extracted:
    if isinstance(entry, Problem):
        return entry
    article, job = entry
    try:
        return article, job.result()
    except InputError as error:
        return Problem(f"article {article.id}", str(error))
