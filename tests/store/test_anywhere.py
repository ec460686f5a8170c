"""One suite for the embedded graph, Oxigraph's server and Virtuoso."""

from collections import Counter
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from rdflib import Graph
from reports import COLOMBIA, freed, person, put, report, returned, role, swap, turtle
from servers import ROW_CAP
from support import kg

from kg import QueryError, Store
from kg.store.queries.examples import example_queries
from kg_api import Settings, create_app
from kg_api.rest.models import COLLECTIONS

FIRST = report("first", "2024-03-14", swap(), freed(30, on="2024-03-12"), role(person("Marta Quiroga", COLOMBIA)))
SECOND = report("second", "2024-03-15", swap(), freed(30, on="2024-03-12"), returned(12, on="2023"))
OWN = """
<{base}party/eln> <urn:desk:founded> 1964 ; <http://www.w3.org/2000/01/rdf-schema#label> "Elenos"@es .
[] <urn:desk:watches> <{base}party/eln> ; <urn:desk:since> 2020 .
"""


def client(store):
    return TestClient(create_app(store, Settings(token="t")), "http://127.0.0.1", headers={"Authorization": "Bearer t"})


def rows(store, query):
    """In Virtuoso, the other tests' graphs and its own share the default graph."""
    base = store.info()["store"]["base"]
    return [row for row in store.query(query) if row[0].startswith(base)]


def test_the_sample_reports_give_the_same_graph_ledgers_rest_and_pages(anywhere, samples):
    with anywhere.open() as store, anywhere.embedded() as expected:
        for each in (store, expected):
            put(each, *samples)
        assert turtle(store) == turtle(expected)
        assert store.ledger() == expected.ledger() != []
        assert store.info()["store"]["triples"] == expected.info()["store"]["triples"] > 5 * ROW_CAP
        ours, theirs = client(store), client(expected)
        for name in COLLECTIONS:
            page = theirs.get(f"/api/v1/{name}?limit=500").json()
            assert ours.get(f"/api/v1/{name}?limit=500").json() == page
            for item in page["items"][:1]:
                assert ours.get(item["url"]).json() == theirs.get(item["url"]).json()
                address = "/id/" + item["iri"].removeprefix(anywhere.base)
                for accept in ("text/html", "text/turtle"):
                    reply = ours.get(address, headers={"Accept": accept})
                    assert (reply.status_code, reply.text) == (
                        200,
                        theirs.get(address, headers={"Accept": accept}).text,
                    )


def test_each_example_query_has_the_same_rows(anywhere, samples):
    if anywhere.server:
        anywhere.server.drop(under="https://")  # What earlier tests left, under any base.
    with anywhere.open() as store, anywhere.embedded() as expected:
        for each in (store, expected):
            put(each, *samples)
        for name, query in example_queries().items():
            found, wanted = (Counter(map(tuple, each.query(query))) for each in (store, expected))
            assert found == wanted, name


def test_updates_removals_and_corrections_leave_nothing_behind(anywhere):
    with anywhere.open() as store, anywhere.embedded() as expected:
        put(store, report("first", "2020-01-01", swap(), freed(7), role(person("Ana Ferrer"))), SECOND)
        put(store, FIRST, report("third", None, freed(99)))
        store.remove("third")
        put(expected, FIRST, SECOND)
        for each in (store, expected):
            each.correct({"action": "reject", "claim": FIRST[1].roles[0].id, "reason": "misread", "author": "desk"})
        assert store.info()["store"]["triples"] == expected.info()["store"]["triples"]
        assert turtle(store) == turtle(expected)
        assert store.validate() == []
        store.remove("first", "second")
        assert store.info()["store"]["triples"] == 0


def test_any_text_and_any_number_survive(anywhere):
    text = 'She said "} ; DROP ALL \\u0022 """ 🕊 é\u2028 <b> \t\x01 and left.\\\n\n' + "A long paragraph. " * 10_000
    article, claims = report('../a "b" <c>#?', "1999", freed(10**20))
    with anywhere.open() as store:
        put(store, (replace(article, text=text), claims))
        ((_, identifier, body),) = rows(store, "SELECT ?a ?id ?t { ?a schema:identifier ?id ; schema:articleBody ?t }")
        assert (str(identifier), str(body)) == (article.id, text)
        assert client(store).get("/api/v1/releases").json()["items"][0]["count"] == 10**20


def test_no_result_is_cut(anywhere):
    counts = list(range(1, ROW_CAP + 21))
    with anywhere.open() as store:
        put(store, report("long", None, *map(freed, counts)))
        query = f"SELECT ?n {{ GRAPH <{anywhere.base}graph/article/long> {{ ?release pl:count ?n }} }}"
        assert sorted(int(row.n) for row in store.query(query)) == counts
        assert [int(row.n) for row in store.query(f"{query} ORDER BY DESC(?n) LIMIT 210")] == counts[::-1][:210]


def test_the_endpoint_answers_every_form_of_query_and_refuses_the_rest(anywhere):
    with anywhere.open() as store:
        put(store, FIRST)
        http = client(store)

        def ask(query, accept="*/*", **more):
            return http.post("/sparql", data={"query": query, **more}, headers={"Accept": accept})

        assert [ask(f"ASK {{ party:{name} a pl:Party }}").json()["boolean"] for name in ("eln", "peru")] == [
            True,
            False,
        ]
        assert ask("SELECT ?l { <party/eln> rdfs:label ?l }", "text/csv").text.split() == ["l", "ELN"]
        built = ask("CONSTRUCT WHERE { party:eln rdfs:label ?l }", "application/rdf+xml")
        assert len(Graph().parse(data=built.text, format="xml")) == 1
        elsewhere = {"default-graph-uri": f"{anywhere.base}graph/party/colombia"}
        assert ask("ASK { party:eln a pl:Party }", **elsewhere).json()["boolean"] is False
        for query in ("DROP ALL", "SELECT * { SERVICE <urn:elsewhere> {} }", "SELECT (<bif:length>('a') AS ?n) {}"):
            assert ask(query).status_code == 400
        with pytest.raises(QueryError, match="line 1, column "):
            store.query("SELECT * { ?s }")


def test_imported_rdf_joins_in_queries_and_changes_nothing_else(anywhere, tmp_path):
    (tmp_path / "own.ttl").write_text(OWN.format(base=anywhere.base))
    with anywhere.open() as store:
        put(store, FIRST)
        http = client(store)
        before = http.get("/api/v1/parties").json()
        (name,) = store.import_rdf(tmp_path / "own.ttl")
        founded = "SELECT ?party ?year { ?party a pl:Party ; <urn:desk:founded> ?year }"
        assert [int(row.year) for row in rows(store, founded)] == [1964]
        assert http.get("/api/v1/parties").json() == before
        watched = "SELECT ?party ?year { [] <urn:desk:watches> ?party ; <urn:desk:since> ?year }"
        assert [int(row.year) for row in rows(store, watched)] == [2020]
        store.remove_import(name)
        assert rows(store, founded) == []


def test_the_store_remembers_where_its_graph_is_and_commands_work_beside_its_server(anywhere):
    with anywhere.open() as store:
        put(store, FIRST, SECOND)
        expected = turtle(store)
    with Store(anywhere.folder) as store:
        client(store)
        assert kg("export", "--store", anywhere.folder).stdout.encode() == expected
        assert store.info()["store"]["endpoint"] == (anywhere.server.url if anywhere.server else "embedded")
    assert (anywhere.folder / "graph/CURRENT").exists() == (anywhere.server is None)
