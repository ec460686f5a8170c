from pathlib import Path
from threading import Condition, Event, Thread

from kg.errors import BusyError
from kg.rdf import Names
from kg.store.queries.answers import Answer, Question
from kg.store.queries.workers.worker import Limits, Worker

_WATCH_SECONDS = 0.05
_CLOSING = "the server is shutting down"
_ABANDONED = "nobody waits for the answer"


class Pool:
    """Keeps workers warm between queries. It starts one whenever none is idle, so the caller bounds their number."""

    def __init__(self, names: Names, limits: Limits) -> None:
        self._names, self._limits = names, limits
        self._changed, self._closed = Condition(), Event()
        self._idle = [Worker(names, limits)]
        self._busy: dict[Worker, Event] = {}
        Thread(target=self._watch, name="query limits", daemon=True).start()

    def answer(self, graph: Path | str, question: Question, abandoned: Event) -> Answer:
        """`graph` is the folder of a snapshot, or the address of a server. Setting `abandoned` stops the query."""
        if abandoned.is_set():
            raise BusyError(_ABANDONED)
        worker = self._take(abandoned)
        try:
            return worker.answer(graph, question)
        finally:
            self._give_back(worker)

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            for worker in self._busy:
                worker.stop(BusyError(_CLOSING))
            self._changed.wait_for(lambda: not self._busy)
            while self._idle:
                self._idle.pop().close()

    def _take(self, abandoned: Event) -> Worker:
        with self._changed:
            if self._closed.is_set():
                raise BusyError(_CLOSING)
            while self._idle and not self._idle[-1].reusable:
                self._idle.pop().close()
            # The one used last has the present snapshot open, and its cache is warm.
            worker = self._idle.pop() if self._idle else Worker(self._names, self._limits)
            self._busy[worker] = abandoned
            return worker

    def _give_back(self, worker: Worker) -> None:
        reusable = worker.reusable
        if not reusable:
            worker.close()
        with self._changed:
            del self._busy[worker]
            if reusable:
                self._idle.append(worker)
            self._changed.notify_all()

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            with self._changed:
                for worker, abandoned in self._busy.items():
                    if abandoned.is_set():
                        worker.stop(BusyError(_ABANDONED))
                    worker.enforce_limits()
