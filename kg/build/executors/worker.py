"""The handle on one worker process.

`multiprocessing` would run the caller's script again in each worker, unless it forked, which is unsafe beside an open
store. Its pools also break as a whole when one worker dies, and outlive a parent that is killed.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from threading import Lock

from kg.build.executors.base import KILLS_ITS_WORKER, Task
from kg.build.executors.outcomes import unwrapped
from kg.errors import InputError, ParleyError
from kg.extract import Extractor
from kg.records import Claims

_ATTEMPTS = 2


class Worker:
    """For one thread, except that any may dismiss it. A process that has died is replaced."""

    def __init__(self, extractor: Extractor) -> None:
        self._setup = (str(extractor.folder), extractor.options)
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._dismissed = Lock(), False

    def claims(self, task: Task) -> Claims:
        for _ in range(_ATTEMPTS):
            started = False
            try:
                if not self._process:
                    self._start()
                    self._ask(self._setup)
                started = True
                claims = self._ask(task)
                assert isinstance(claims, Claims)
                return claims
            except _Died:
                self.close()
        if not started:
            raise ParleyError("a worker died while starting, perhaps for lack of memory. Try `kg build --workers 1`.")
        raise InputError(KILLS_ITS_WORKER)

    def _start(self) -> None:
        with self._lock:
            if self._dismissed:
                raise ParleyError("the build has ended")
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "kg.build.executors.process"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
                    process_group=0,  # Ctrl-C is for the build, which then ends its workers.
                )
            except OSError as error:
                raise ParleyError(f"cannot start a worker: {error.strerror}. Try `kg build --workers 1`.") from None

    def _ask(self, request: object) -> object:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            reply: object = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise _Died from None
        return unwrapped(reply)

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # Leaving closes its pipes and waits for it.
                pass


class _Died(Exception):
    pass
