import socket

import pytest
from rdflib import Graph, Literal, Namespace, URIRef
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, SPARQLWrapper

from kg.rdf import PL

FREED = "SELECT ?n WHERE { [] a pl:Release ; pl:status pl:Completed ; pl:count ?n } ORDER BY ?n"
PARTIES = "CONSTRUCT WHERE { ?party a pl:Party }"


@pytest.mark.parametrize("method", [GET, POST])
def test_sparqlwrapper(server, method):
    client = SPARQLWrapper(f"{server}/sparql", returnFormat=JSON)
    client.setMethod(method)
    client.setQuery(FREED)
    assert [row["n"]["value"] for row in client.queryAndConvert()["results"]["bindings"]] == ["12", "30"]


def test_rdflib_store(server):
    graph = Graph(SPARQLStore(f"{server}/sparql", context_aware=False))
    (release,) = (each for each in graph.subjects(PL["count"], Literal(45)) if "/release/" in each)
    assert graph.value(release, PL.status) == PL.Demanded


def test_query_as_the_body(http):
    answer = http.post(
        "/sparql", content="ASK { [] pl:count 30 }", headers={"Content-Type": "application/sparql-query"}
    )
    assert answer.json()["boolean"] is True


@pytest.mark.parametrize(
    ("accept", "media_type", "start"),
    [
        ("*/*", "application/sparql-results+json", "{"),
        ("application/json", "application/sparql-results+json", "{"),
        ("application/sparql-results+xml", "application/sparql-results+xml", "<?xml"),
        ("text/csv;q=0.2, text/tab-separated-values", "text/tab-separated-values", "?n\n12"),
        ("text/*", "text/csv", "n\r\n12"),
    ],
)
def test_result_formats(http, accept, media_type, start):
    answer = http.get("/sparql", params={"query": FREED}, headers={"Accept": accept})
    assert answer.headers["content-type"].startswith(media_type)
    assert answer.text.startswith(start)


@pytest.mark.parametrize(
    "accept", ["text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json"]
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_graph_formats(http, accept):
    answer = http.get("/sparql", params={"query": PARTIES}, headers={"Accept": accept})
    assert len(Graph().parse(data=answer.content, format=accept)) == 4


def test_a_format_that_cannot_hold_the_result_is_refused(http):
    assert http.get("/sparql", params={"query": FREED}, headers={"Accept": "text/turtle"}).status_code == 406


def test_from_narrows_the_default_graph(http):
    query = "SELECT ?p FROM <https://w3id.org/parley/id/graph/party/cuba> { ?p a pl:Party }"
    assert len(http.get("/sparql", params={"query": query}).json()["results"]["bindings"]) == 1


def test_a_bad_query_is_told_where_it_is_wrong(http):
    answer = http.get("/sparql", params={"query": "SELECT * WHERE { ?s ?p }"})
    assert (answer.status_code, answer.headers["content-type"]) == (400, "application/problem+json")
    assert "line 1, column " in answer.json()["detail"]


@pytest.mark.parametrize(
    "form", [{"update": "DROP ALL"}, {"query": "DROP ALL"}, {"query": "DELETE WHERE { ?s ?p ?o }"}]
)
def test_updates_are_refused(http, form):
    answer = http.post("/sparql", data=form)
    assert answer.status_code == 400
    assert "read-only" in answer.json()["detail"]
    assert http.get("/sparql", params={"query": "ASK { ?s ?p ?o }"}).json()["boolean"]


@pytest.fixture
def listener():
    """An address on loopback. The test fails if anything has connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/"
        listening.setblocking(False)
        with pytest.raises(BlockingIOError):
            listening.accept()


@pytest.mark.parametrize(
    "query",
    [
        "ASK { SERVICE <@> { ?s ?p ?o } }",
        "ASK { service silent <@> { ?s ?p ?o } }",
        "ASK { SERVICESILENT<@> { ?s ?p ?o } }",
        "ASK { SeRvIcE#note\n<@> { ?s ?p ?o } }",
        "ASK { ?s ?p 1SERVICE<@>{} }",
        "PREFIX x: <@> ASK { SERVICEx:y {} }",
        "BASE <@> ASK { SERVICE <> {} }",
        "ASK { VALUES ?at { <@> } SERVICE?at {} }",
        "ASK { FILTER NOT EXISTS { { SELECT * { SERVICE <@> {} } } } }",
        'ASK { BIND ("""a " # b""" AS ?x) SERVICE <@> {} }',
    ],
)
def test_service_is_refused_and_calls_nobody(http, listener, query):
    answer = http.get("/sparql", params={"query": query.replace("@", listener)})
    assert answer.status_code == 400
    assert "SERVICE is not allowed" in answer.json()["detail"]


@pytest.mark.parametrize(
    "text",
    [
        r"ASK { \u0053ERVICE <@> {} }",
        r"ASK { SE\U00000052VICE <@> {} }",
        "LOAD <@>",
        "loadsilent<@>",
        "ASK {} ; LOAD <@>",
        "INSERT { ?s ?p ?o } WHERE { SERVICE <@> { ?s ?p ?o } }",
    ],
)
def test_nothing_else_calls_out(http, listener, text):
    text = text.replace("@", listener)
    for form in ({"query": text}, {"update": text}):
        assert http.post("/sparql", data=form).status_code == 400
    assert http.post("/sparql", content=text, headers={"Content-Type": "application/sparql-update"}).status_code == 400


def test_a_graphs_name_is_never_fetched(http, listener):
    for dataset in ({}, {"default-graph-uri": listener}):
        assert not http.get("/sparql", params={"query": f"ASK FROM <{listener}> {{ ?s ?p ?o }}"} | dataset).json()[
            "boolean"
        ]


def test_the_service_describes_itself_and_its_graph(http, server):
    sd, void = Namespace("http://www.w3.org/ns/sparql-service-description#"), Namespace("http://rdfs.org/ns/void#")
    everything = Graph().parse(data=http.get("/sparql", params={"query": "CONSTRUCT WHERE { ?s ?p ?o }"}).content)
    for path in ("/sparql", "/.well-known/void"):
        described = Graph().parse(data=http.get(path, headers={"Accept": "application/rdf+xml"}).content, format="xml")
        service = described.value(None, sd.endpoint, URIRef(f"{server}/sparql"))
        dataset = described.value(described.value(service, sd.defaultDataset), sd.defaultGraph)
        assert described.value(dataset, void.triples).toPython() == len(everything)
        assert described.value(described.value(None, void["class"], PL.Party), void.entities).toPython() == 4


def test_a_page_from_another_origin_may_query(http):
    origin = {"Origin": "https://console.example"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for answer in (
        http.options("/sparql", headers=origin | asking),
        http.post("/sparql", data={"query": FREED}, headers=origin),
    ):
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "*")


def test_the_word_service_is_legal_elsewhere(http):
    query = 'SELECT ?service { BIND("Secret Service from Oslo" AS ?service) }'
    (row,) = http.get("/sparql", params={"query": query}).json()["results"]["bindings"]
    assert row["service"]["value"] == "Secret Service from Oslo"
