"""The server's handle on one worker process."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from kg.errors import ParleyError, QueryLimitError, QueryTimeoutError, StoreError, named
from kg.rdf import Names
from kg.store.queries.answers import Answer, Question

_START_SECONDS = 60


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory_bytes: int
    result_bytes: int


class Worker:
    def __init__(self, names: Names, limits: Limits) -> None:
        self._limits = limits
        self._deadline = float("inf")
        self._memory = 0
        self._ready = False
        self._stopped_for: ParleyError | None = None
        setup = json.dumps(asdict(limits) | {"base": names.base, "prefixes": names.prefixes})
        try:
            self._process = psutil.Popen(
                [sys.executable, "-P", "-m", "kg.store.queries.workers.process", setup],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,  # Ctrl-C is for the server, which lets running queries finish.
            )
        except OSError as error:
            raise StoreError(f"cannot start a query worker: {error.strerror}") from None

    @property
    def reusable(self) -> bool:
        """One that has grown is not kept, since a process seldom gives memory back."""
        return not self._stopped_for and self._process.poll() is None and self._memory < self._limits.memory_bytes / 2

    def answer(self, graph: Path | str | None, question: Question) -> Answer:
        """Blocks until the answer is whole, or `enforce_limits` or `stop` ends the process. None is an empty graph."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        # The time that it takes to start is not the query's, or a short deadline would kill each
        # new worker.
        self._deadline = time.monotonic() + _START_SECONDS
        self._ready = self._ready or bool(replies.readline())
        if not self._ready:
            raise self.stop(StoreError("cannot start a query worker"))
        self._deadline = time.monotonic() + self._limits.seconds
        try:
            request = {"graph": str(graph or ""), "remote": isinstance(graph, str), "question": vars(question)}
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            head = json.loads(replies.readline())
            body = replies.read(head["length"])
            if len(body) < head["length"]:
                raise EOFError
        except (OSError, ValueError, EOFError):
            raise self.stop(QueryLimitError("the query is nested too deeply, or needs too much memory")) from None
        finally:
            self._deadline = float("inf")
        if "error" in head:
            raise named(head["error"])(head["message"])
        return Answer(head["media_type"], body)

    def enforce_limits(self) -> None:
        with suppress(psutil.Error):
            self._memory = self._process.memory_info().rss
        if time.monotonic() > self._deadline:
            self.stop(QueryTimeoutError(f"the query was stopped at its deadline of {self._limits.seconds:g} seconds"))
        elif self._memory > self._limits.memory_bytes:
            limit = f"{self._limits.memory_bytes / 1e6:g} MB"
            self.stop(QueryLimitError(f"the query was stopped because it needs more than {limit} of memory"))

    def stop(self, reason: ParleyError) -> ParleyError:
        """Gives the first reason for which it was stopped."""
        self._stopped_for = self._stopped_for or reason
        with suppress(psutil.Error):
            self._process.kill()
        return self._stopped_for

    def close(self) -> None:
        self.stop(StoreError("the worker has been closed"))
        with suppress(OSError), self._process:  # Leaving closes its pipes and waits for it.
            pass
