"""A write is held at a barrier, and reads must answer meanwhile from the state before it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from fastapi.testclient import TestClient
from reports import ELN, RUSSIA, UKRAINE, freed, person, put, report, returned, role, swap

from kg import Store
from kg.store.base import ExtractedArticle
from kg.store.graph import EmbeddedGraph
from kg.store.index import Index
from kg.store.index.mentions import Mentions
from kg_api import Settings, create_app

DAY = "2024-03-04"
FIRST = report("a", DAY, [swap(), freed(47, on=DAY), returned(23, on=DAY)], role(person("Ana Ferrer", ELN), ELN))
SECOND = report("b", DAY, [swap(parties=(RUSSIA, UKRAINE)), freed(70, RUSSIA, UKRAINE, on=DAY)])
THIRD = report("c", DAY, role(person("Luz Marin", ELN), ELN))
LABELS = "SELECT ?label { [] rdfs:label ?label } ORDER BY ?label"
PATHS = (
    *(f"/api/v1/{name}" for name in ("articles", "exchanges", "releases", "people", "changes", "corrections")),
    *("/api/v1/articles/a", "/api/v1/articles/b", "/api/v1/export", "/readyz"),
    *("/", "/corrections", "/id/article/a", "/id/party/eln"),
    f"/sparql?query={LABELS}",
)
# Only a read that waits for the write takes this long, and the test then fails rather than hangs.
PATIENCE = 120
WRITES = {
    "add": lambda store: store._local.add([ExtractedArticle(*each, "given") for each in (SECOND, THIRD)]),
    "remove": lambda store: store.remove("a"),
    "correct": lambda store: store.correct(
        {"action": "reject", "claim": FIRST[1].releases[0].id, "author": "Ines", "reason": "retracted"}
    ),
}


def client(store, **settings):
    return TestClient(create_app(store, Settings(**settings)), "http://127.0.0.1")


def answers(http, paths=PATHS):
    return {path: (response.status_code, response.text) for path in paths for response in [http.get(path)]}


@contextmanager
def held(write, owner, step):
    """Starts the write, and stops it after its first call of this method. Gives a pool for the reads."""
    reached, resumed, original = Event(), Event(), getattr(owner, step)

    def stopping(*arguments):
        original(*arguments)
        reached.set()
        resumed.wait()

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(owner, step, stopping)
        writing = pool.submit(write)
        try:
            assert reached.wait(PATIENCE)
            yield pool
        finally:
            resumed.set()
        writing.result()


@pytest.mark.parametrize(
    ("write", "owner", "step"),
    [
        ("add", Mentions, "replace"),
        ("add", EmbeddedGraph, "replace"),
        ("remove", Index, "replace"),
        ("correct", EmbeddedGraph, "replace"),
    ],
)
def test_reads_answer_from_the_state_before_a_write(tmp_path, write, owner, step):
    with Store(tmp_path) as store:
        put(store, FIRST)
        http = client(store)
        before = answers(http)
        assert [path for path, (status, _) in before.items() if status != 200] == ["/api/v1/articles/b"]
        with held(lambda: WRITES[write](store), owner, step) as pool:
            assert pool.submit(answers, http).result(PATIENCE) == before
        after = answers(http)
        assert all(after[path] != before[path] for path in ("/api/v1/releases", "/api/v1/changes", PATHS[-1]))


@pytest.mark.parametrize("full_text", [True, False])
def test_the_first_query_may_come_during_a_write(tmp_path, full_text):
    (tmp_path / "own.nt").write_text('<urn:x:a> <urn:x:b> "c" .')
    asked = ("?a schema:identifier 'a'", "<urn:x:a> ?p ?o", "?a schema:identifier 'b'", "?a schema:articleBody ?text")

    def ask(http):
        return [http.get("/sparql", params={"query": f"ASK {{ {each} }}"}).json()["boolean"] for each in asked]

    with Store(tmp_path / "store") as store:
        put(store, FIRST)
        store.import_rdf(tmp_path / "own.nt")
        http = client(store, full_text=full_text)
        with held(lambda: WRITES["add"](store), EmbeddedGraph, "replace") as pool:
            assert pool.submit(ask, http).result(PATIENCE) == [True, True, False, full_text]
        assert ask(http) == [True, True, True, full_text]


def test_a_build_shows_nothing_until_it_publishes_and_leaves_no_snapshot(tmp_path):
    with Store(tmp_path) as store:
        http = client(store)
        store._local.put(ExtractedArticle(*FIRST, "given"))
        assert [http.get(path).status_code for path in ("/id/article/a", "/api/v1/articles/a")] == [404, 404]
        store._local.publish()
        assert http.get("/id/article/a").status_code == 200
        assert not list(store._local.layout.scratch.glob("snapshot-*"))
