"""A worker process. It reads its setup and then articles, and answers each with claims or an error, all as pickles."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from kg.build.executors.outcomes import outcome
from kg.extract import Extractor


def main() -> None:
    gc.set_threshold(50_000)  # As `kg build` does.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a pipeline prints must not get among the replies.
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[requests], daemon=True).start()
    model, options = requests.get()
    extractor = Extractor(model, **options)
    reply: object = outcome(extractor.load)
    with suppress(BrokenPipeError):
        while True:
            pickle.dump(reply, replies)
            replies.flush()
            reply = outcome(partial(extractor.claims, *requests.get()))
    os._exit(0)


def _listen(requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # The build is gone, perhaps killed, and nobody waits for the article that is being read.


if __name__ == "__main__":
    main()
