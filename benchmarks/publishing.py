"""Publishes a synthetic store to a SPARQL server of yours, times REST on it, and removes its graphs again."""

import argparse
import secrets
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from labelled import DATA
from stores import built, in_turns, parley, served
from synthetic import extracted

from kg import Store
from kg.store.remote.graph import RemoteGraph

_ROUTES = ("parties", "exchanges", "releases", "statements?q=ceasefire", "parties/russia")


def get(client: httpx.Client, route: str) -> None:
    client.get(f"/api/v1/{route}").raise_for_status()


def withdraw(folder: Path) -> None:
    with Store(folder) as store:
        if isinstance(graph := store._local.contents.graph, RemoteGraph):
            graph.withdraw()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endpoint")
    parser.add_argument("--size", type=int, default=1_000, help="articles")
    parser.add_argument("--source", type=Path, default=DATA / "corpus/topical.jsonl.gz", help="the real articles")
    parser.add_argument("--folder", type=Path, help="keep the real articles' store here")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        local, remote = Path(scratch, "embedded"), Path(scratch, "remote")
        real = extracted(options.source, (options.folder or Path(scratch)) / "real")
        embedded = built(real, options.size, local).seconds
        built(real, options.size, remote)
        stack.callback(withdraw, remote)
        start = time.perf_counter()
        with Store(remote, base=f"https://synthetic.example/{secrets.token_hex(4)}/", endpoint=options.endpoint):
            seconds = time.perf_counter() - start
        print(f"{'':32}{'embedded':>10}{'server':>10}{'ratio':>8}")
        print(f"{'ms for each article':32}{embedded / options.size * 1e3:10.1f}", end="")
        print(f"{seconds / options.size * 1e3:10.1f}{seconds / embedded:8.1f}", flush=True)
        clients = [stack.enter_context(served(*parley(folder))) for folder in (local, remote)]
        for route in _ROUTES:
            here, there = in_turns([partial(get, client, route) for client in clients], rounds=5)
            print(f"{route + ', ms':32}{here * 1e3:10.1f}{there * 1e3:10.1f}{there / here:8.1f}", flush=True)


if __name__ == "__main__":
    main()
