"""Compares a small and a large store of synthetic articles: the build, the disk, REST, and adding one article."""

import argparse
import gc
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from labelled import DATA
from stores import apart, built, in_turns, parley, served
from synthetic import Record, extracted, synthetic

from kg.store.base import ExtractedArticle
from kg.store.opening import open_store

_ROUNDS, _ADDED = 15, 20
_LISTS = ("parties", "people", "spokespeople", "agreements", "talks", "exchanges", "releases", "statements", "articles")


def row(name: str, small: float, large: float, note: str = "") -> None:
    print(f"{name:44}{small:12,.1f}{large:12,.1f}{large / small:8.2f}  {note}", flush=True)


def compare_builds(real: Sequence[Record], folders: dict[int, Path]) -> None:
    """The small store is built before and after the large one, since a shared machine's speed drifts."""
    before, large, after = (built(real, size, folders[size]) for size in (min(folders), max(folders), min(folders)))
    row("build, seconds", (before.seconds + after.seconds) / 2, large.seconds)
    row("build, CPU seconds", (before.cpu_seconds + after.cpu_seconds) / 2, large.cpu_seconds)
    row("build, peak MB", before.peak_bytes / 1e6, large.peak_bytes / 1e6)
    for part, pattern in (("archive", "archive.sqlite*"), ("graph", "graph/*")):
        few, many = (sum(f.stat().st_size for f in folder.glob(pattern)) / size for size, folder in folders.items())
        row(f"{part}, kB for each article", few / 1e3, many / 1e3)


def routes(client: httpx.Client) -> dict[str, str]:
    """The items are the most reported of their kind in the small store. The large one has them too."""

    def busiest(collection: str) -> str:
        items = client.get(f"/api/v1/{collection}?limit=500").json()["items"]
        return str(max(items, key=lambda item: item["evidence_total"])["id"])

    def first(collection: str) -> str:
        return str(client.get(f"/api/v1/{collection}?limit=1").json()["items"][0]["id"])

    party, exchange = busiest("parties"), busiest("exchanges")
    return {
        **{f"list of {name}": name for name in _LISTS},
        "list of the busiest party's exchanges": f"exchanges?party={party}",
        "list of the busiest party's statements": f"statements?party={party}",
        "list of completed releases since 2020": "releases?status=completed&since=2020-01-01",
        "item: the busiest party": f"parties/{party}",
        "item: the busiest spokesperson": f"spokespeople/{busiest('spokespeople')}",
        "item: the busiest exchange": f"exchanges/{exchange}",
        "item: a release": f"releases/{first('releases')}",
        "item: an article": f"articles/{first('articles')}",
        "ledger of the busiest exchange": f"exchanges/{exchange}/ledger",
        "search in articles": "articles?q=prisoner+exchange",
        "search in statements": "statements?q=ceasefire",
        "search in statements, a common word": "statements?q=peace",
    }


def compare_rest(folders: dict[int, Path]) -> None:
    def get(client: httpx.Client, path: str) -> int:
        return len(client.get(f"/api/v1/{path}", follow_redirects=True).raise_for_status().content)

    with ExitStack() as stack:
        clients = [stack.enter_context(served(*parley(folder))) for folder in folders.values()]
        for name, path in routes(clients[0]).items():
            few, many = (get(client, path) for client in clients)
            small, large = in_turns([partial(get, client, path) for client in clients], _ROUNDS)
            row(f"{name}, ms", small * 1e3, large * 1e3, f"{few / 1e3:.0f} and {many / 1e3:.0f} kB")


def add_singly(folder: Path, records: Sequence[Record]) -> list[float]:
    """The CPU seconds of each addition. The store is left as it was."""
    gc.set_threshold(50_000)  # As `kg build` does.
    times = []
    with closing(open_store(folder, None, False)) as store:
        for record in records:
            start = time.process_time()
            store.put(ExtractedArticle(*record, "synthetic"))
            store.publish()
            times.append(time.process_time() - start)
        store.remove([article.id for article, _ in records])
    return times


def compare_additions(real: Sequence[Record], folders: dict[int, Path]) -> None:
    records = list(synthetic(real, _ADDED, start=max(folders)))
    small, large = (apart(add_singly, folder, records) for folder in folders.values())
    row("adding one article, median CPU ms", statistics.median(small) * 1e3, statistics.median(large) * 1e3)
    row("adding one article, mean CPU ms", statistics.mean(small) * 1e3, statistics.mean(large) * 1e3)
    row("adding one article, worst CPU ms", max(small) * 1e3, max(large) * 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs=2, type=int, default=[2_000, 20_000], metavar="N")
    parser.add_argument("--source", type=Path, default=DATA / "corpus/topical.jsonl.gz", help="the real articles")
    parser.add_argument("--folder", type=Path, help="keep the stores here")
    parser.add_argument("--parts", nargs="+", choices=["build", "rest", "add"], default=["build", "rest", "add"])
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        home = options.folder or Path(scratch)
        real = extracted(options.source, home / "real")
        folders = {size: home / f"synthetic-{size}" for size in sorted(options.sizes)}
        print(f"{'synthetic articles':44}{min(folders):12,}{max(folders):12,}{'ratio':>8}")
        if "build" in options.parts:
            compare_builds(real, folders)
        if "rest" in options.parts:
            compare_rest(folders)
        if "add" in options.parts:
            compare_additions(real, folders)


if __name__ == "__main__":
    main()
