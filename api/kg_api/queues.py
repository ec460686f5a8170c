"""Queries, extraction and writes each wait in a queue of their own, so that none starves the reads."""

import asyncio
from collections.abc import Callable, Sequence
from threading import Event
from typing import TypeVar

from anyio import CapacityLimiter, Semaphore, move_on_after, to_thread
from fastapi import Request
from starlette.requests import ClientDisconnect

from kg.errors import BusyError, InputError
from kg.interface.web import JSON_RESULTS, TURTLE, Answer, Question
from kg.records import Article
from kg_api.dependencies import backend_of
from kg_api.settings import Settings

T = TypeVar("T")
# Lower than for a stored article, since anybody who may read may ask for this.
MAX_EXTRACTED_CHARACTERS = 100_000


class Queue:
    """Runs `at_once` jobs, each on a thread. Up to `waiting` more wait for up to `seconds`, and hold no thread."""

    def __init__(self, jobs: str, *, at_once: int, waiting: int, seconds: float) -> None:
        self._turns = Semaphore(at_once, fast_acquire=True)
        self._threads = CapacityLimiter(at_once)
        self._places = at_once + waiting
        self._seconds = seconds
        self._refusal = f"the server has too many {jobs} to do"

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


class Queues:
    def __init__(self, settings: Settings) -> None:
        workers, seconds = settings.query_workers, settings.query_timeout / 2
        self.queries = Queue("queries", at_once=workers, waiting=128, seconds=seconds)
        self.extractions = Queue("extractions", at_once=1, waiting=32, seconds=30)
        self.writes = Queue("writes", at_once=1, waiting=64, seconds=60)


def _queues(request: Request) -> Queues:
    queues: Queues = request.app.state.queues
    return queues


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
    backend = backend_of(request)
    backend.check_query(sparql)
    question = Question(sparql, result_type, graph_type, default_graphs, named_graphs)
    abandoned = Event()
    watch = asyncio.create_task(_set_on_disconnect(request, abandoned))
    try:
        return await _queues(request).queries.run(lambda: backend.query(question, abandoned))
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


async def run_extraction(request: Request, extract: Callable[[Article], T], article: Article) -> T:
    """Calls `extract` on the article, unless that is too long."""
    if len(article.text) > MAX_EXTRACTED_CHARACTERS:
        raise InputError(f"the text has {len(article.text):,} characters; the limit is {MAX_EXTRACTED_CHARACTERS:,}")
    return await _queues(request).extractions.run(lambda: extract(article))


async def run_write(request: Request, write: Callable[[], T]) -> T:
    return await _queues(request).writes.run(write)
