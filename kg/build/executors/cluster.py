"""Extraction on a Dask cluster, whose scheduler gives the articles of a lost worker to the others."""

import asyncio
import os
import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any

from distributed import Client, Future, KilledWorker

from kg.build.executors.base import KILLS_ITS_WORKER, Executor, Job, Task
from kg.build.executors.outcomes import outcome, unwrapped
from kg.errors import InputError, ModelError, ParleyError
from kg.extract import Extractor
from kg.records import Article, Claims

_ARTICLES_A_THREAD = 8
_CONNECT_SECONDS = 10
_LOOK_SECONDS = 2
_NO_WORKERS_SECONDS = 120
_RESUME = "What has been read is kept, and the same command goes on from there."
_Result = Future[Claims | Exception]


class _Client(Client):
    """Dask's own waits for ever on a server of another kind, and after a bad address it hangs when Python exits."""

    async def _start(self, *arguments: Any, **options: Any) -> Any:
        try:
            # A little longer than Dask's own deadline, whose error says more.
            return await asyncio.wait_for(Client._start(self, *arguments, **options), 1.2 * _CONNECT_SECONDS)
        except Exception:
            await self._close()
            raise


class ClusterExecutor(Executor):
    def __init__(self, extractor: Extractor, address: str) -> None:
        self._address = address
        # As bytes, which the scheduler passes on unopened and a worker can use as a key.
        self._setup = pickle.dumps((extractor.model, extractor.options, extractor.version))
        self._out: set[_Result] = set()
        self._threads, self._counted = 0, -float("inf")
        try:
            self._client: Client = _Client(  # type: ignore[no-untyped-call]
                address, timeout=_CONNECT_SECONDS, set_as_default=False, name="parley"
            )
        except Exception as error:  # Another kind of server may answer anything.
            cause = str(error) or "what listens there does not answer as one"
            raise ParleyError(f"cannot reach a Dask scheduler at {address}: {cause}") from None

    @property
    def full(self) -> bool:
        return len(self._out) >= _ARTICLES_A_THREAD * max(1, self._count_threads())

    def submit(self, article: Article, answers: Sequence[str] = ()) -> Job:
        task = article, answers
        future = self._send(task)
        return Job(future.done, partial(self._result, task, future))

    def _send(self, task: Task) -> _Result:
        with self._connected():
            future: _Result = self._client.submit(extract, self._setup, pickle.dumps(task), pure=False)
        self._out.add(future)
        return future

    def _result(self, task: Task, future: _Result) -> Claims:
        with suppress(KilledWorker):
            return self._take(future)
        # Dask blames every article that a dead worker held. Only one that kills when it is alone is the cause.
        for other in self._out:
            self._wait(other)
        try:
            return self._take(self._send(task))
        except KilledWorker:
            raise InputError(KILLS_ITS_WORKER) from None

    def _take(self, future: _Result) -> Claims:
        self._out.remove(future)
        return unwrapped(self._fetch(future))

    def _fetch(self, future: _Result) -> Claims | Exception:
        """A finished result stays on its worker, and is unfinished again if that one is lost."""
        while True:
            self._wait(future)
            with self._connected(), suppress(TimeoutError):
                return future.result(_CONNECT_SECONDS)

    def _wait(self, future: _Result) -> None:
        staffed = time.monotonic()
        while not future.done():
            with self._connected(), suppress(TimeoutError):
                future.exception(_LOOK_SECONDS)
            if self._count_threads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > _NO_WORKERS_SECONDS:
                lacks = f"has had no workers for {_NO_WORKERS_SECONDS} seconds"
                raise ParleyError(f"the cluster at {self._address} {lacks}. {_RESUME}")

    def _count_threads(self) -> int:
        """Asked anew now and then, since workers come and go."""
        if time.monotonic() - self._counted > _LOOK_SECONDS:
            with self._connected():
                self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise ParleyError(f"lost the Dask scheduler at {self._address}. {_RESUME}") from error
            advice = "Parley has to be installed for the scheduler and for every worker."
            raise ParleyError(f"the cluster at {self._address} failed: {error!r}. {advice}") from error

    def close(self) -> None:
        self._client.close()


def extract(setup: bytes, task: bytes) -> Claims | Exception:
    """Runs on a worker. It returns its errors, because Dask's client hangs at one whose traceback it cannot pickle."""
    return outcome(lambda: _extractor(setup).claims(*pickle.loads(task)))


@lru_cache(maxsize=4)
def _extractor(setup: bytes) -> Extractor:
    model, options, version = pickle.loads(setup)
    extractor = Extractor(os.environ.get("KG_MODEL") or model, **options)
    if extractor.version != version:
        raise ModelError("a worker of the cluster has another version of Parley or of the spaCy pipeline")
    return extractor
