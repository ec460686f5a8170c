"""Builds and serves the synthetic stores that `scale.py` and `queries.py` measure."""

import gc
import resource
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import httpx
from pydantic import TypeAdapter
from synthetic import Record, synthetic

from kg.store.base import ExtractedArticle
from kg.store.opening import open_store

T = TypeVar("T")
_EXTRACTED = TypeAdapter(ExtractedArticle)


@dataclass(frozen=True)
class Build:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def built(real: Sequence[Record], size: int, folder: Path) -> Build:
    """Makes the store anew, in a process that does nothing else. Making up the articles is not counted."""
    shutil.rmtree(folder, ignore_errors=True)
    lines = folder.with_suffix(".jsonl")
    with lines.open("wb") as file:
        file.writelines(
            _EXTRACTED.dump_json(ExtractedArticle(*record, "synthetic")) + b"\n" for record in synthetic(real, size)
        )
    try:
        return apart(_build, lines, folder)
    finally:
        lines.unlink()


def _build(lines: Path, folder: Path) -> Build:
    gc.set_threshold(50_000)  # As `kg build` does.
    start, cpu_start = time.perf_counter(), time.process_time()
    with closing(open_store(folder, None, True)) as store, lines.open("rb") as file:
        for line in file:
            store.put(_EXTRACTED.validate_json(line))
        store.publish()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Build(time.perf_counter() - start, time.process_time() - cpu_start, peak)


def apart(function: Callable[..., T], *arguments: object) -> T:
    # A fork server is small. A child of this process would inherit its peak memory, spaCy's included.
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


@contextmanager
def served(*command: object) -> Iterator[httpx.Client]:
    """Runs a server on a free loopback port, which takes the place of {port} in the command."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    arguments = [str(each).replace("{port}", str(port)) for each in command]
    with (
        subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=600) as client,
    ):
        try:
            while not _answers(client):
                if process.poll() is not None:
                    sys.exit(f"{' '.join(arguments)} ended with status {process.returncode}")
                time.sleep(0.2)
            yield client
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def _answers(client: httpx.Client) -> bool:
    try:
        client.get("/healthz")
    except httpx.TransportError:
        return False
    return True


def parley(folder: Path, *options: object) -> tuple[object, ...]:
    return sys.executable, "-m", "kg", "serve", "--store", folder, "--port", "{port}", *options


def in_turns(calls: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """The median seconds of each. Taking turns spreads the machine's noise over all of them."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for call, own in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]
