"""The costly work: queries, parsing and writes. Each kind has a queue of its own, so none can starve REST's reads."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict
from threading import Event
from typing import TypeVar

from anyio import CapacityLimiter, Semaphore, move_on_after, to_thread
from fastapi import Request
from starlette.requests import ClientDisconnect

from kg import Store
from kg.build.posting import articles_in
from kg.errors import BusyError, InputError
from kg.records import Article, Claims
from kg.store.queries.answers import JSON_RESULTS, TURTLE, Answer, Question
from kg.store.queries.engine import check_size
from kg.store.queries.guarded import GuardedQueries
from kg.store.queries.workers.worker import Limits
from kg_api.settings import Settings

T = TypeVar("T")
# Lower than for a stored article, since anybody who may read may ask for this.
MAX_EXTRACTED_CHARACTERS = 100_000
_MEGABYTE = 1_000_000


class Queue:
    """Runs `at_once` jobs, each on a thread. Up to `waiting` more wait for up to `seconds`, and hold no thread."""

    def __init__(self, jobs: str, *, at_once: int, waiting: int, seconds: float) -> None:
        self._turns, self._threads = Semaphore(at_once, fast_acquire=True), CapacityLimiter(at_once)
        self._places, self._seconds, self._refusal = at_once + waiting, seconds, f"the server has too many {jobs} to do"

    async def run(self, job: Callable[[], T]) -> T:
        if not self._places:
            raise BusyError(self._refusal)
        self._places -= 1
        try:
            with move_on_after(self._seconds) as wait:
                await self._turns.acquire()
            if wait.cancelled_caught:
                raise BusyError(self._refusal)
            try:
                return await to_thread.run_sync(job, limiter=self._threads)
            finally:
                self._turns.release()
        finally:
            self._places += 1


class Work:
    def __init__(self, store: Store, settings: Settings) -> None:
        memory, result = settings.query_memory * _MEGABYTE, round(settings.query_result * _MEGABYTE)
        limits = Limits(settings.query_timeout, memory, result)
        self.graph = GuardedQueries(store._workspace, limits, full_text=settings.full_text)
        store._owner.services.callback(self.graph.close)
        self.queries = Queue("queries", at_once=settings.query_workers, waiting=128, seconds=limits.seconds / 2)
        self.extractions = Queue("extractions", at_once=1, waiting=32, seconds=30)
        self.writes = Queue("writes", at_once=1, waiting=64, seconds=60)


def _work(request: Request) -> Work:
    work: Work = request.app.state.work
    return work


async def run_query(
    request: Request,
    sparql: str,
    result_type: str = JSON_RESULTS,
    graph_type: str = TURTLE,
    *,
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
) -> Answer:
    """Answers somebody else's query within the server's limits, and stops it if they hang up."""
    check_size(sparql)
    work, question = _work(request), Question(sparql, result_type, graph_type, default_graphs, named_graphs)
    abandoned = Event()
    watch = asyncio.create_task(_set_on_disconnect(request, abandoned))
    try:
        return await work.queries.run(lambda: work.graph.answer(question, abandoned))
    except BusyError:
        if abandoned.is_set():
            raise ClientDisconnect from None
        raise
    finally:
        watch.cancel()


async def _set_on_disconnect(request: Request, event: Event) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    event.set()


async def run_extraction(request: Request, article: Article) -> tuple[Article, Claims]:
    """The article as it would be stored, and what it says. Nothing is stored."""
    if len(article.text) > MAX_EXTRACTED_CHARACTERS:
        raise InputError(f"the text has {len(article.text):,} characters; the limit is {MAX_EXTRACTED_CHARACTERS:,}")

    def extract() -> tuple[Article, Claims]:
        (read,) = articles_in([asdict(article)])
        return read, request.app.state.store._extractor().claims(read)

    return await _work(request).extractions.run(extract)


async def run_write(request: Request, write: Callable[[], T]) -> T:
    return await _work(request).writes.run(write)
