"""Writes over REST, and from other processes while a server holds the store."""

import json
import re
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from reports import turtle
from support import SWAP, TALKS, Server, kg, running, snapshots, until, write_jsonl

from kg import Article, NotFoundError, Store, StoreError

TOKEN = "a-token-for-tests"
WHO = {"author": "Ines", "reason": "checked by phone"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


@pytest.fixture(scope="module")
def writable(folder):
    with Server("--store", folder, env={"KG_TOKEN": TOKEN}) as server:
        yield server


@pytest.fixture
def api(writable):
    """A client with the token. Each test leaves the store empty."""
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with httpx.Client(base_url=f"{writable.address}/api/v1", headers=headers, trust_env=False, timeout=120) as client:
        yield client
        for item in client.get("/articles").json()["items"]:
            client.delete(item["url"]).raise_for_status()


def counts(server):
    """By SPARQL and by REST, which must agree."""
    query = "SELECT ?n { [] a pl:Release ; pl:count ?n } ORDER BY ?n"
    rows = server.http.get("/sparql", params={"query": query}).json()["results"]["bindings"]
    listed = sorted(item["count"] for item in server.http.get("/api/v1/releases").json()["items"] if item["count"])
    assert [int(row["n"]["value"]) for row in rows] == listed
    return listed


def test_each_write_is_visible_to_the_next_read(api, writable, folder):
    added = api.post("/articles", json=SWAP)
    assert (added.status_code, added.json()["outcome"], counts(writable)) == (201, "added", [12, 30])
    assert api.get(added.headers["location"]).json()["title"] == SWAP["title"]
    again = api.post("/articles", json=SWAP)
    assert (again.status_code, again.json()["outcome"]) == (200, "unchanged")
    put = api.put("/articles/swap", json={"text": "Colombia freed 31 ELN prisoners."})
    assert (put.status_code, put.json()["outcome"], counts(writable)) == (200, "updated", [31])
    assert (api.delete("/articles/swap").status_code, counts(writable)) == (204, [])
    assert api.delete("/articles/swap").status_code == 404
    assert len(snapshots(folder)) == 1


def test_a_batch_gives_the_graph_of_a_build(api, built):
    answer = api.post("/articles", json=[SWAP, TALKS, SWAP]).json()
    assert [item["outcome"] for item in answer["items"]] == ["added", "added", "unchanged"]
    with Store(built) as store:
        assert api.get("/export").content == turtle(store)


@pytest.mark.parametrize(
    ("bad", "status", "cause"),
    [
        ({"text": " "}, 422, "article 2: the text is empty"),
        ({"text": "Peru freed 3 prisoners.", "date": "soon"}, 422, "soon"),
        ({"text": "Peru freed 3 prisoners.", "id": "swap"}, 422, "different article has the id"),
        ({"text": "word " * 100_001}, 422, "limit"),
        ({"title": "No text"}, 400, "item 2, text"),
    ],
)
def test_one_bad_article_refuses_its_batch(api, bad, status, cause):
    answer = api.post("/articles", json=[SWAP, bad])
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text
    assert api.get("/articles").json()["total"] == 0


def test_an_article_is_listed_under_a_party_that_it_names_only_as_a_side_of_talks(api):
    api.post("/articles", json={"id": "a", "text": "Peace talks between Peru and Bolivia will resume next month."})
    page = api.get("/articles", params={"party": "bolivia"}).json()
    assert (page["total"], [item["id"] for item in page["items"]]) == (1, ["a"])


@pytest.mark.parametrize("article_id", ["..", "a/b c?#é%2F"])
def test_the_address_of_an_article_leads_to_it(api, article_id):
    url = api.post("/articles", json=SWAP | {"id": article_id}).headers["location"]
    found = api.get(url).json()
    assert (found["id"], found["url"]) == (article_id, url)


def test_put_takes_its_id_from_the_address(api):
    assert api.put("/articles/desk/talks 1", json=TALKS).status_code == 201
    assert api.put("/articles/other", json=TALKS).status_code == 400
    assert api.put("/articles/%20", json={"text": TALKS["text"]}).status_code == 400


def test_extract_stores_nothing_and_needs_no_token(writable):
    claims = writable.http.post("/api/v1/extract", json=SWAP).json()
    assert [release["count"] for release in claims["releases"] if release["count"]] == [30, 12]
    assert counts(writable) == []


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "rebound.example"}, 421),
    ],
)
def test_who_may_not_write(api, headers, status):
    for method, path in (
        ("POST", "articles"),
        ("PUT", "articles/swap"),
        ("DELETE", "articles/a"),
        ("POST", "corrections"),
    ):
        assert api.request(method, path, json=SWAP, headers=headers).status_code == status
    assert api.get("/articles").json()["total"] == 0


def test_a_page_of_this_server_may_write_but_not_with_a_password(api, writable):
    assert api.post("/articles", json=SWAP, auth=("me", TOKEN)).status_code == 401
    assert api.post("/articles", json=SWAP, headers={"Origin": writable.address}).status_code == 201


def test_the_log_has_requests_but_no_token(api, writable):
    api.get(f"/parties/{TOKEN}%0Aforged", params={"access_token": TOKEN})
    until(lambda: re.search(r"127\.0\.0\.1 GET /api/v1/parties/\[token\]%0Aforged 404 \d+ ms", writable.log), 60)
    assert TOKEN not in writable.log


def test_a_follower_sees_additions_corrections_updates_and_removals(api):
    cursor = api.get("/changes", params={"since": 10**9}).json()["cursor"]
    api.post("/articles", json=[SWAP, TALKS])
    claim = api.get("/releases", params={"q": "freed"}).json()["items"][0]["id"]
    rejected = api.post("/corrections", json={"action": "reject", "claim": claim, **WHO}).json()
    api.post("/corrections", json={"action": "undo", "correction": rejected["id"], **WHO})
    api.delete("/articles/swap")
    seen, url = [], f"/changes?since={cursor}&limit=2"
    while url:
        page = api.get(url).json()
        seen, url = seen + [(item["id"], item["action"]) for item in page["items"]], page["next"]
    assert seen == [("swap", "added"), (TALKS["id"], "added"), *[("swap", "updated")] * 2, ("swap", "removed")]
    assert api.get("/changes", params={"since": page["cursor"]}).json()["items"] == []


def test_a_list_keeps_its_etag_until_it_changes(api):
    known = {"If-None-Match": api.get("/releases").headers["etag"]}
    same = api.get("/releases", headers=known)
    assert (same.status_code, same.content) == (304, b"")
    api.post("/articles", json=SWAP)
    assert api.get("/releases", headers=known).status_code == 200


def test_a_broken_corrections_file_is_named_and_stops_no_read(api, folder):
    path = folder / "corrections.jsonl"
    before = path.read_bytes() if path.exists() else b""
    path.write_bytes(b"<<<<<<< ours\n" + before)
    try:
        for answer in (api.get("/corrections"), api.post("/articles", json=SWAP)):
            assert (answer.status_code, answer.json()["detail"][:25]) == (503, "corrections.jsonl, line 1")
        assert api.get("/articles").json()["total"] == 0
    finally:
        path.write_bytes(before)


@pytest.mark.slow
def test_commands_work_while_the_store_is_served(api, writable, folder, built, tmp_path):
    assert "2 added" in kg("build", write_jsonl(tmp_path / "a.jsonl", SWAP, TALKS), "--store", folder).stderr
    assert counts(writable) == [12, 30, 45]
    with Store(built) as store:
        assert kg("export", "--store", folder).stdout.encode() == turtle(store)
    assert "already serves it" in kg("serve", "--port", 0, "--store", folder).stderr


def test_the_library_works_while_the_store_is_served(api, writable, folder, tmp_path):
    (tmp_path / "own.nt").write_text('<urn:x:a> <urn:x:b> "c" .')
    with Store(folder) as store:
        report = store.build(Article(**SWAP), Article(**SWAP), Article(**TALKS))
        assert (report.added, report.unchanged) == (2, 1)
        (claim,) = store.query("SELECT ?claim { ?claim a pl:Release ; pl:count 30 }")
        amended = store.correct({"action": "amend", "claim": str(claim[0]), "changes": {"count": 33}, **WHO})
        assert counts(writable) == [12, 33, 45]
        assert 33 in [(side["released"] or {}).get("min") for each in store.ledger() for side in each["directions"]]
        store.correct({"action": "undo", "correction": amended["id"], **WHO})
        store.remove(TALKS["id"])
        with pytest.raises(NotFoundError):
            store.remove(TALKS["id"])
        store.import_rdf(tmp_path / "own.nt", graph="urn:x:own")
        assert writable.http.get("/sparql", params={"query": "ASK { <urn:x:a> ?p ?o }"}).json()["boolean"]
        assert store.info()["store"]["imports"] == {"urn:x:own": 1}
        store.backup(tmp_path / "backup.zip")
        with Store.restore(tmp_path / "backup.zip", tmp_path / "restored") as restored:
            assert (turtle(restored), restored.corrections()) == (turtle(store), store.corrections())
        store.remove_import("urn:x:own")
    with pytest.raises(StoreError, match="base cannot change"):
        Store(folder, base="https://desk.example/")
    until(lambda: len(snapshots(folder)) == 1, 60)


def test_only_the_holder_of_the_key_gets_through_to_the_store(writable, folder):
    address = folder / "graph/scratch/address.json"
    assert stat.S_IMODE(address.stat().st_mode) == 0o600
    with socket.create_connection(("127.0.0.1", json.loads(address.read_text())["port"]), 60) as connection:
        connection.sendall(b"0" * 64)
        assert connection.recv(100) == b""


@pytest.mark.slow
def test_shutting_down_finishes_what_is_under_way_and_leaves_nothing(tmp_path):
    with Server("--store", tmp_path, env={"KG_TOKEN": TOKEN}) as server, ThreadPoolExecutor() as threads:
        assert counts(server) == []
        workers, size = server.process.children(), server.process.memory_info().rss
        write = threads.submit(
            server.http.post, "/api/v1/articles", json=SWAP, headers={"Authorization": f"Bearer {TOKEN}"}
        )
        until(lambda: server.process.memory_info().rss > size + 20e6)  # It is loading the pipeline.
        assert server.stop(signal.SIGTERM) == 0
        assert write.result().status_code == 201
    assert workers and not running(workers)
    assert not (tmp_path / "graph/scratch").exists()


def test_closing_the_terminal_leaves_nothing(tmp_path):
    with Server("--store", tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as server:
        assert counts(server) == []
        assert server.stop(signal.SIGHUP) == 0
    assert not (tmp_path / "graph/scratch").exists()


def test_a_server_that_could_take_no_write_does_not_start(tmp_path):
    done = kg("serve", "--port", 0, "--store", tmp_path, "--model", "no_such_pipeline")
    assert (done.returncode, "no_such_pipeline" in done.stderr) == (1, True)
