"""A query worker. It reads one line of JSON for each query, and writes one line of JSON and the answer's bytes."""

import json
import math
import os
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

import pyoxigraph as ox

from kg.errors import QueryError, StoreError
from kg.store.queries.answers import Question
from kg.store.queries.engine import Engine

_GRACE_SECONDS = 5


def main() -> None:
    setup = json.loads(sys.argv[1])
    _confine(setup["memory_bytes"])
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[requests], daemon=True).start()
    _reply({"ready": True})
    graph, engine = None, None
    while True:
        request = json.loads(requests.get())
        _end_in(math.ceil(setup["seconds"]) + _GRACE_SECONDS)
        try:
            if engine is None or request["graph"] != graph:
                graph, engine = request["graph"], None
                engine = _engine(graph, request["remote"], setup)
            answer = engine.answer(Question(**request["question"]), setup["result_bytes"])
            _reply({"media_type": answer.media_type}, answer.body)
            del answer
        except (QueryError, StoreError) as error:
            _reply({"error": type(error).__name__, "message": str(error)})
        except (OSError, RuntimeError) as error:
            _reply({"error": StoreError.__name__, "message": f"cannot read the snapshot of the graph: {error}"})
        except BaseException as error:  # A panic in Rust is no Exception.
            engine = None
            _reply({"error": QueryError.__name__, "message": f"the engine failed at this query: {error!r}"})
        _end_in(0)


def _engine(graph: str, remote: bool, setup: dict[str, Any]) -> Engine:
    if not remote:
        return Engine(ox.Store.read_only(graph) if graph else ox.Store(), setup["base"], setup["prefixes"])
    # Imported here so that a worker on a snapshot starts quickly.
    from kg.store.remote.connection import Connection
    from kg.store.remote.engine import GuardedEngine

    return GuardedEngine(Connection(graph, setup["result_bytes"]), setup["base"], setup["prefixes"])


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # The server is gone, perhaps killed, and nobody waits for the query that is running.


def _reply(head: dict[str, Any], body: bytes = b"") -> None:
    sys.stdout.buffer.writelines([json.dumps(head | {"length": len(body)}).encode(), b"\n", body])
    sys.stdout.buffer.flush()


def _confine(memory_bytes: int) -> None:
    """Has the kernel enforce the limits too, where it can. The pool does so on every system."""
    if sys.platform != "win32":
        import resource

        os.nice(5)  # The server's own answers come first.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            # This counts memory that is only reserved too, such as the stacks of RocksDB's threads.
            reserve = 2 * memory_bytes + 2**30 + 2**24 * (os.cpu_count() or 1)
            with suppress(ValueError):  # A lower limit is already in force.
                resource.setrlimit(resource.RLIMIT_DATA, (reserve, reserve))


def _end_in(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)


if __name__ == "__main__":
    main()
