"""What only a store on a SPARQL server meets: other people's graphs, accounts, and requests that fail."""

import shutil
from base64 import b64encode
from dataclasses import replace
from threading import Event

import pytest
import servers
from fastapi.testclient import TestClient
from reports import freed, put, report, returned, swap, turtle
from servers import ROW_CAP, gate
from support import kg

from kg import InputError, QueryError, Store, StoreError, query_endpoint, retry
from kg.store.remote import connection, graph
from kg_api import Settings, create_app

pytestmark = pytest.mark.slow

FIRST = report("first", "2024-03-14", swap(), freed(30, on="2024-03-12"))
SECOND = report("second", "2024-03-15", swap(), returned(12, on="2024-03-12"))
PASSWORD = "correct-horse"


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(connection, "_RETRY", replace(connection._RETRY, first_pause=0))


@pytest.fixture
def expected(remote):
    with remote.embedded() as store:
        put(store, FIRST, SECOND)
        return turtle(store)


@pytest.mark.parametrize("remote", ["virtuoso"], indirect=True)
def test_a_store_is_published_and_brought_back(remote, expected):
    folder = remote.folder.with_name("embedded")
    options = "--store", folder, "--endpoint", remote.server.url
    assert "kg build --endpoint" in kg("export", *options).stderr
    assert remote.server.graphs(under=remote.base) == set()
    assert kg("build", *options).returncode == 0
    assert f"{remote.base}graph/article/first" in remote.server.graphs(under=remote.base)
    assert kg("export", *options).stdout.encode() == expected
    Store(folder, endpoint="embedded").close()
    remote.server.drop(under=remote.base)
    with Store(folder) as store:
        assert turtle(store) == expected


def test_other_graphs_on_the_server_are_left_alone(remote, tmp_path):
    theirs = {f"{remote.base}notes", f"{remote.base}graph/notes"}
    with remote.open() as store:
        put(store, FIRST)
        for name in theirs:
            remote.server.send("update", f"INSERT DATA {{ GRAPH <{name}> {{ <urn:a> <urn:b> 'theirs' }} }}")
        (tmp_path / "own.nt").write_text("<urn:a> <urn:b> <urn:ours> .")
        with pytest.raises(InputError, match="left alone"):
            store.import_rdf(tmp_path / "own.nt", graph=f"{remote.base}notes")
        store.import_rdf(tmp_path / "own.nt")
        assert b"theirs" not in turtle(store)
    remote.open(base=remote.base.replace("desk", "new.desk")).close()
    assert remote.server.graphs(under=remote.base) == {*theirs, f"{remote.base}import/own"}
    kept = remote.server.send("query", f"SELECT ?o {{ GRAPH <{remote.base}notes> {{ ?s ?p ?o }} }}")
    assert [row["o"]["value"] for row in kept] == ["theirs"]


def test_a_second_store_cannot_take_the_same_base(remote, expected, tmp_path):
    with remote.open() as store:
        put(store, FIRST, SECOND)
        with pytest.raises(StoreError, match="--base of its own"):
            Store(tmp_path / "embedded", endpoint=remote.server.url)
        assert turtle(store) == expected
    with Store(tmp_path / "embedded") as refused:
        assert refused.info()["store"]["endpoint"] == "embedded"


def test_a_write_that_is_cut_off_at_any_request_is_finished_by_the_next_run(remote, expected, monkeypatch):
    monkeypatch.setattr(graph, "_TRIPLES", 40)
    allowed = sent = 0

    def fail_after_the_allowed(headers, form):
        nonlocal sent
        sent += "update" in form
        return (500, {}) if sent > allowed else None

    with gate(remote.server, fail_after_the_allowed) as url:
        while sent >= allowed:
            remote.open().close()
            allowed, sent = allowed + 1, 0
            try:
                with remote.open(endpoint=url) as store:
                    put(store, FIRST, SECOND)
            except StoreError as error:
                assert "500" in str(error)
            with remote.open() as store:
                assert turtle(store) == expected
                store.remove("first", "second")
    assert allowed > 8


def test_a_server_that_lost_the_graph_or_has_a_copy_s_writes_is_filled_again(remote, expected, tmp_path):
    with remote.open() as store:
        put(store, FIRST)
        remote.server.drop(under=remote.base)
        with pytest.raises(StoreError, match="no longer as this store left it"):
            put(store, SECOND)
    with remote.open() as store:
        assert turtle(store) == expected
    with Store(shutil.copytree(remote.folder, tmp_path / "copy")) as copy:
        copy.remove("first")
    with remote.open() as store:
        assert turtle(store) == expected


@pytest.mark.parametrize("remote", ["oxigraph"], indirect=True)
def test_a_graph_that_is_lost_while_the_store_is_open_is_not_read_as_empty(remote):
    with remote.open() as store:
        put(store, FIRST)
        http = TestClient(create_app(store), "http://127.0.0.1")
        remote.server.drop(under=remote.base)
        for read in (lambda: turtle(store), store.validate, lambda: store.query("ASK { ?s a pl:Release }")):
            with pytest.raises(StoreError, match="no longer as this store left it"):
                read()
        assert [http.get(path).status_code for path in ("/readyz", "/sparql?query=ASK{}")] == [503, 503]
        refusal = http.get("/api/v1/export").json()
        assert refusal["status"] == 503 and refusal["detail"].startswith("the graph on the SPARQL server is no longer")


def test_a_restored_backup_does_not_write_to_the_server(remote, expected, tmp_path):
    with remote.open() as store:
        put(store, FIRST, SECOND)
        store.backup(tmp_path / "backup.zip")
        with Store.restore(tmp_path / "backup.zip", tmp_path / "restored") as restored:
            restored.remove("first")
        assert turtle(store) == expected


def test_a_busy_server_is_tried_again_but_not_for_ever(oxigraph):
    refusals, seen = [2], []

    def busy(headers, form):
        seen.append(form)
        return (503, {}) if len(seen) <= refusals[0] else None

    with gate(oxigraph, busy) as url:
        assert query_endpoint(url, "ASK {}").askAnswer
        refusals[0] = 1000
        with pytest.raises(StoreError, match=r"503.*tried 4 times"):
            query_endpoint(url, "ASK {}")
    assert len(seen) == 3 + 4


def test_a_server_that_asks_for_a_long_wait_gets_no_more_requests(oxigraph, monkeypatch):
    monkeypatch.setattr(retry, "_blocked_until", {})
    seen = []

    def busy(headers, form):
        seen.append(form)
        return 503, {"Retry-After": "3600"}

    with gate(oxigraph, busy) as url:
        with pytest.raises(StoreError, match=r"503.*3,600 seconds"):
            query_endpoint(url, "ASK {}")
        with pytest.raises(StoreError, match="not sent"):
            query_endpoint(url, "ASK {}")
    assert len(seen) == 1


def test_a_server_that_does_not_answer_is_given_up_on(oxigraph, monkeypatch):
    monkeypatch.setenv("KG_ENDPOINT_TIMEOUT", "1")
    given_up = Event()
    with gate(oxigraph, lambda *_: (504, {}) if given_up.wait(60) else None) as url:
        with pytest.raises(StoreError, match="no answer in 1 seconds"):
            query_endpoint(url, "ASK {}")
        given_up.set()


def test_basic_credentials_are_sent_when_asked_for_and_kept_nowhere(oxigraph, tmp_path, monkeypatch):
    token, broken = b64encode(f"desk:{PASSWORD}".encode()).decode(), []

    def guard(headers, form):
        if headers["Authorization"] != f"Basic {token}":
            return 401, {"WWW-Authenticate": 'Basic realm="graphs"'}
        return (500, {}) if broken else None

    with gate(oxigraph, guard) as url:
        with pytest.raises(StoreError, match="set KG_ENDPOINT_USER"):
            query_endpoint(url, "ASK {}")
        monkeypatch.setenv("KG_ENDPOINT_USER", "desk")
        monkeypatch.setenv("KG_ENDPOINT_PASSWORD", PASSWORD)
        with Store(tmp_path, base="https://desk.example/basic/", endpoint=url) as store:
            put(store, FIRST)
            assert b"pl:count 30" in turtle(store)
            broken.append(True)
            with pytest.raises(StoreError, match=r"refused Basic \*\*\*$"):
                put(store, SECOND)
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert url.encode() in kept and PASSWORD.encode() not in kept and token.encode() not in kept


@pytest.mark.parametrize(
    ("offer", "scheme"),
    [
        ('Negotiate, Basic realm="a, Digest b"', "Basic"),
        ('Basic realm="a", Digest realm="a", nonce="1", qop="auth,auth-int", Bearer', "Digest"),
    ],
)
def test_a_scheme_is_found_among_several_in_one_header(oxigraph, monkeypatch, offer, scheme):
    monkeypatch.setenv("KG_ENDPOINT_USER", "desk")

    def guard(headers, form):
        return None if headers.get("Authorization", "").startswith(scheme) else (401, {"WWW-Authenticate": offer})

    with gate(oxigraph, guard) as url:
        assert query_endpoint(url, "ASK {}").askAnswer


def test_a_wrong_digest_password_is_named_and_not_shown(virtuoso, tmp_path, monkeypatch):
    monkeypatch.setenv("KG_ENDPOINT_USER", "dba")
    monkeypatch.setenv("KG_ENDPOINT_PASSWORD", PASSWORD)
    with pytest.raises(StoreError, match="check KG_ENDPOINT_USER") as refusal:
        Store(tmp_path, endpoint=virtuoso.update_url)
    assert PASSWORD not in str(refusal.value)


def test_a_write_to_virtuoso_without_an_account_says_how_to_give_one(virtuoso, tmp_path, monkeypatch):
    monkeypatch.delenv("KG_ENDPOINT_USER", raising=False)
    with pytest.raises(StoreError, match="set KG_ENDPOINT_USER"):
        Store(tmp_path, base="https://desk.example/nobody/", endpoint=virtuoso.url)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (f"http://desk:{PASSWORD}@127.0.0.1:{{port}}/query", "must hold no password"),
        (f"http://desk:{PASSWORD}/2@127.0.0.1:{{port}}/query", "must hold no password"),
        (f"desk:{PASSWORD}@127.0.0.1:{{port}}/query", "must hold no password"),
        (f"http://127.0.0.1:{{port}}/query?key={PASSWORD}", "no parameters"),
        ("127.0.0.1:{port}/query", "http or https"),
        ("http://127.0.0.1:{port}/query", "cannot reach"),
    ],
)
def test_a_bad_address_is_refused_and_the_store_stays_where_it_was(tmp_path, address, cause):
    with Store(tmp_path) as store:
        put(store, FIRST)
    with pytest.raises(StoreError, match=cause) as refusal:
        Store(tmp_path, endpoint=address.format(port=servers.free_port()))
    assert PASSWORD not in str(refusal.value)
    with Store(tmp_path) as store:
        assert b"pl:count 30" in turtle(store)


def test_a_port_out_of_range_is_refused():
    with pytest.raises(StoreError, match="http or https"):
        connection.checked_address("http://127.0.0.1:78780/query")


def test_a_redirect_is_named_and_not_followed(oxigraph):
    with gate(oxigraph, lambda *_: (302, {"Location": oxigraph.url})) as url, pytest.raises(StoreError) as refusal:
        query_endpoint(url, "ASK {}")
    assert f"redirects to {oxigraph.url}" in str(refusal.value)


def test_updates_that_go_to_another_server_delete_nothing_there(oxigraph, tmp_path, monkeypatch, caplog):
    base = "https://desk.example/astray/"
    with servers.oxigraph(tmp_path) as plain:
        with Store(tmp_path / "store", base=base, endpoint=plain.url) as store:
            put(store, FIRST)
            # Parley's own reads need no union of the graphs.
            assert TestClient(create_app(store), "http://127.0.0.1").get("/api/v1/releases").json()["total"] == 1
            assert "--union-default-graph" in caplog.text
        oxigraph.send("update", f"INSERT DATA {{ GRAPH <{base}graph/article/first> {{ <urn:a> <urn:b> 1 }} }}")
        monkeypatch.setenv("KG_UPDATE_ENDPOINT", oxigraph.update_url)
        with pytest.raises(StoreError, match="cannot be read there"), Store(tmp_path / "store") as store:
            store.remove("first")
    assert f"{base}graph/article/first" in oxigraph.graphs(under=base)


def test_a_graph_that_the_server_would_cut_is_an_error(virtuoso):
    assert len(virtuoso.send("query", "SELECT * { ?s ?p ?o }")) == ROW_CAP
    assert len(query_endpoint(virtuoso.url, f"SELECT * {{ ?s ?p ?o }} LIMIT {ROW_CAP + 50}")) == ROW_CAP + 50
    with pytest.raises(QueryError, match=f"stops a result at {ROW_CAP} rows"):
        query_endpoint(virtuoso.url, "CONSTRUCT WHERE { ?s ?p ?o }")


def test_strangers_cannot_reach_the_server_s_own_functions(remote):
    with remote.open() as store:
        with pytest.raises(StoreError, match="needs the embedded graph"):
            create_app(store, Settings(full_text=False))
        http = TestClient(create_app(store), "http://127.0.0.1")
        for query in (
            "ASK { FILTER (true || <bif:length>('a')) }",
            "PREFIX b: <bif:> ASK { FILTER EXISTS { ?s ?p ?o FILTER (b:length(?o)) } }",
            "ASK { ?o <bif:contains> 'a' }",
            "SELECT * { { SELECT (SUM(<urn:f>(1)) AS ?n) {} } } ORDER BY ?n",
        ):
            assert "only the functions of SPARQL 1.1" in http.get("/sparql", params={"query": query}).json()["detail"]
        assert http.get("/sparql", params={"query": "ASK { FILTER (xsd:integer('1') = 1) }"}).json()["boolean"]
