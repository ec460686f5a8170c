"""Extraction on this machine. Workers are started only when the text that waits will repay their start."""

import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from kg.build.executors.base import Executor, Job, Task
from kg.build.executors.machine import affordable_workers
from kg.build.executors.worker import Worker
from kg.extract import Extractor
from kg.records import Article, Claims

# A worker could read about this much in the time that it takes to load the pipeline.
_CHARACTERS_A_WORKER = 200_000
# Input that comes more slowly than it can be read, from a feed say, is not held back in the hope of more.
_PATIENCE_SECONDS = 2


class LocalExecutor(Executor):
    """One worker is this process itself. With None, there are as many as the machine and the input warrant."""

    def __init__(self, extractor: Extractor, workers: int | None) -> None:
        self._extractor, self._chosen = extractor, workers is not None
        self._most = workers or affordable_workers()
        self._queue: SimpleQueue[tuple[Task, Future[Claims]] | None] = SimpleQueue()
        self._workers: list[tuple[Worker, Thread]] = []
        self._articles = self._characters = 0

    @property
    def full(self) -> bool:
        if self._most == 1:
            return self._articles > 0
        # Twice the share, so that the others have work while one reads a long article.
        return self._articles > self._most and self._characters > 2 * self._most * _CHARACTERS_A_WORKER

    def submit(self, article: Article, answers: Sequence[str] = ()) -> Job:
        task = article, answers
        future: Future[Claims] = Future()
        self._queue.put((task, future))
        self._articles += 1
        self._characters += len(article.text)
        self._hire()
        due = time.monotonic() + _PATIENCE_SECONDS
        return Job(
            lambda: future.done() if self._workers else time.monotonic() > due, lambda: self._result(task, future)
        )

    def _hire(self) -> None:
        wanted = min(
            self._most, self._articles, self._most if self._chosen else self._characters // _CHARACTERS_A_WORKER
        )
        while wanted > 1 and len(self._workers) < wanted:
            worker = Worker(self._extractor)
            thread = Thread(target=self._feed, args=[worker], name="extraction", daemon=True)
            self._workers.append((worker, thread))
            thread.start()

    def _feed(self, worker: Worker) -> None:
        while job := self._queue.get():
            task, future = job
            try:
                future.set_result(worker.claims(task))
            except Exception as error:
                future.set_exception(error)

    def _result(self, task: Task, future: Future[Claims]) -> Claims:
        article, _ = task
        self._articles -= 1
        self._characters -= len(article.text)
        if self._workers:
            return future.result()
        self._queue.get()  # Results are taken in order, so this is the same article.
        return self._extractor.claims(*task)

    def close(self) -> None:
        with suppress(Empty):
            while True:
                self._queue.get_nowait()
        for worker, _ in self._workers:
            worker.dismiss()
            self._queue.put(None)
        for worker, thread in self._workers:
            thread.join()
            worker.close()
