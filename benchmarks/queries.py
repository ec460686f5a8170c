"""Times the example queries over HTTP on a synthetic graph: Parley, Oxigraph's own server, and rdflib-endpoint."""

import argparse
import statistics
import subprocess
import sys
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
from kg.rdf import Names
from kg.store.queries.answers import JSON_RESULTS
from kg.store.queries.examples import example_queries
from kg.store.remote.results import declared

_ROUNDS = 7
_SLACK_SECONDS = 0.003
_PROGRAMS = Path(sys.executable).parent


def ask(client: httpx.Client, path: str, query: str) -> httpx.Response:
    return client.post(path, data={"query": query}, headers={"Accept": JSON_RESULTS}).raise_for_status()


def size(reply: httpx.Response) -> int:
    return len(reply.json()["results"]["bindings"])


def once(client: httpx.Client, query: str, rows: int) -> float | None:
    """The seconds that rdflib-endpoint takes. It is too slow to ask more often."""
    start = time.perf_counter()
    try:
        reply = ask(client, "/", query)
    except httpx.HTTPStatusError:
        return None
    seconds = time.perf_counter() - start
    return seconds if size(reply) == rows else None


def compare(folder: Path, scratch: Path, with_rdflib: bool) -> None:
    quads, triples, loaded = scratch / "graph.nq", scratch / "graph.nt", scratch / "oxigraph"
    with Store(folder, create=False) as store:
        print(f"{store.info()['store']['triples']:,} synthetic triples", flush=True)
        store.export(quads, format="nquads")
        store.export(triples, format="ntriples")
    for step in (("load", "--file", quads), ("optimize",)):
        subprocess.run([_PROGRAMS / "oxigraph", *step, "--location", loaded], check=True, capture_output=True)
    oxigraph = _PROGRAMS / "oxigraph", "serve-read-only", "--location", loaded, "--bind", "127.0.0.1:{port}"
    rdflib = _PROGRAMS / "rdflib-endpoint", "serve", "--host", "127.0.0.1", "--port", "{port}", triples
    with ExitStack() as stack:
        slow = stack.enter_context(served(*rdflib)) if with_rdflib else None
        ours = stack.enter_context(served(*parley(folder, "--query-timeout", 120)))
        theirs = stack.enter_context(served(*oxigraph, "--union-default-graph"))
        print(f"{'query':16}{'rows':>8}{'Parley ms':>12}{'Oxigraph ms':>13}{'ratio':>7}{'rdflib ms':>12}{'ratio':>8}")
        speedups, within = [], 0
        for name, example in example_queries().items():
            query = declared(example, Names().prefixes)
            calls = [partial(ask, ours, "/sparql", query), partial(ask, theirs, "/query", query)]
            (rows,) = {size(call()) for call in calls}
            own, plain = in_turns(calls, _ROUNDS)
            within += own <= 1.5 * plain + _SLACK_SECONDS
            line = f"{name:16}{rows:8,}{own * 1e3:12,.1f}{plain * 1e3:13,.1f}{own / plain:7.2f}"
            if slow and (seconds := once(slow, query, rows)):
                speedups.append(seconds / own)
                line += f"{seconds * 1e3:12,.0f}{seconds / own:8.1f}"
            elif slow:
                line += "  (rdflib failed, or gave other rows: left out)"
            print(line, flush=True)
    print(f"{within} of {len(example_queries())} are within 1.5 times Oxigraph's server, plus 3 ms")
    if speedups:
        print(f"{statistics.geometric_mean(speedups):.1f} times as fast as rdflib-endpoint (geometric mean)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=3_500, help="articles; the default gives a million triples")
    parser.add_argument("--source", type=Path, default=DATA / "corpus/topical.jsonl.gz", help="the real articles")
    parser.add_argument("--folder", type=Path, help="keep the stores here, and use those that are there")
    parser.add_argument("--no-rdflib", action="store_true", help="leave out rdflib-endpoint, which takes most time")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        home = options.folder or Path(scratch)
        if not (folder := home / f"synthetic-{options.size}").exists():
            built(extracted(options.source, home / "real"), options.size, folder)
        compare(folder, Path(scratch), not options.no_rdflib)


if __name__ == "__main__":
    main()
