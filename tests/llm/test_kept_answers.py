"""Nothing is paid for twice, and no plain command undoes a model's reading."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from language_model import ANSWER, EXCHANGE, RELEASE, completion, error
from reports import turtle
from support import KG, SWAP, until, write_jsonl

from kg import Article, ModelError, Store
from kg_api import Settings, create_app

FIRST, SECOND = Article(**SWAP), Article(**SWAP | {"id": "second"})
BAKERY = Article(id="bakery", text="The bakery opens at six. Its rye bread is good.")
BY = {"author": "Ines", "reason": "checked"}


def readers(store):
    return sorted(str(row[0]) for row in store.query("SELECT ?reader { [] pl:count 30 ; pl:reader ?reader }"))


@pytest.fixture
def folder(model, tmp_path):
    """A closed store with one article that the model has read."""
    with Store(tmp_path / "store", reader="llm") as store:
        assert store.build(FIRST).added == 1
    model.requests.clear()
    return tmp_path / "store"


def test_a_rebuild_a_refresh_and_a_restore_ask_nothing(model, folder, tmp_path, monkeypatch):
    shutil.rmtree(folder / "graph")
    with Store(folder, reader="llm") as store:
        assert (store.build(FIRST).unchanged, store.refresh().unchanged) == (1, 1)
        store.backup(tmp_path / "backup.zip")
        before = turtle(store)
    monkeypatch.delenv("KG_LLM_URL")
    with Store.restore(tmp_path / "backup.zip", tmp_path / "restored") as store:
        store.correct({"action": "party", "label": "Tchamba Dawn", **BY})  # So every article is stale.
        assert store.refresh().updated == 1
        assert turtle(store) == before
    assert model.requests == []


def test_a_plain_build_reads_as_the_store_was_read(model, folder, monkeypatch):
    monkeypatch.setenv("KG_LLM_MODEL", "a-weaker-one")
    with Store(folder) as store:
        report = store.build(FIRST, SECOND)
        assert (report.unchanged, report.added, len(model.requests)) == (1, 1, 1)
        assert (readers(store), store.info()["store"]["reader"]) == (["llm", "llm"], "llm")


def test_without_a_server_a_plain_build_says_what_it_lacks(folder, monkeypatch):
    monkeypatch.delenv("KG_LLM_URL")
    with Store(folder) as store:
        report = store.build(Article(**SWAP | {"title": "A new headline"}))
        assert "set KG_LLM_URL" in str(report.problems[0])
        assert readers(store) == ["llm"]


def test_naming_the_reader_with_another_model_asks_again(model, folder, monkeypatch):
    for name, asked in (("a-better-one", 1), ("stand-in", 1)):
        monkeypatch.setenv("KG_LLM_MODEL", name)
        model.usual = completion({})
        with Store(folder, reader="llm") as store:
            assert (store.refresh().updated, len(model.requests)) == (1, asked)
    with Store(folder) as store:
        assert (store.refresh().unchanged, readers(store)) == (1, ["llm"])


def test_only_a_refresh_takes_the_store_back_to_the_rules(model, folder):
    with Store(folder, reader="rules") as store:
        store.build(SECOND)
        assert (readers(store), store.info()["store"]["reader"]) == (["llm", "rules"], "llm")
        store.correct({"action": "alias", "party": "Cuba", "alias": "Reuters", **BY})
        assert readers(store) == ["llm", "rules"]
        store.refresh()
        assert (readers(store), store.info()["store"]["reader"]) == (["rules", "rules"], "rules")
    assert model.requests == []


def test_a_correction_outlives_the_change_of_reader(model, tmp_path):
    with Store(tmp_path) as store:
        store.build(FIRST)
        (claim,) = store.query("SELECT ?claim { ?claim a pl:Release ; pl:count 30 }")
        store.correct({"action": "amend", "claim": str(claim[0]), "changes": {"count": 31}, **BY})
    with Store(tmp_path, reader="llm") as store:
        assert store.refresh().warnings == []
        assert store.query('ASK { [] a pl:Release ; pl:count 31 ; pl:reader "llm" }').askAnswer


def test_a_removed_article_takes_its_answers_with_it(folder):
    with Store(folder) as store:
        store.remove(FIRST.id)
    assert kept(folder) == 0


@pytest.mark.parametrize("flag", [{"bodies": True}, {"kind": "overall_total"}])
def test_bodies_and_totals_over_many_swaps_are_in_no_ledger(model, tmp_path, flag):
    model.usual = completion({"exchanges": [EXCHANGE], "releases": [RELEASE | flag]})
    with Store(tmp_path, reader="llm") as store:
        store.build(FIRST)
        assert readers(store) == ["llm"]
        assert [direction["released"] for direction in store.ledger()[0]["directions"]] == [None, None]


def test_on_a_server_only_a_write_spends_the_model(model, folder):
    with Store(folder, reader="llm") as store:
        http = TestClient(create_app(store, Settings(token="secret")), "http://127.0.0.1")
        assert http.post("/api/v1/extract", json=SWAP | {"id": "x"}).json()["releases"][0]["reader"] == "model"
        assert http.post("/read", data={"text": SWAP["text"]}).status_code == 200
        assert http.post("/api/v1/articles", json=SWAP | {"id": "x"}).status_code == 401
        assert model.requests == []
        posted = http.post("/api/v1/articles", json=SWAP | {"id": "x"}, headers={"Authorization": "Bearer secret"})
        assert (posted.status_code, len(model.requests)) == (201, 1)
        with Store(folder) as served:  # Through the server.
            assert served.build(SECOND).added == 1
        assert (readers(store), kept(folder)) == (["llm"] * 3, 3)


def kept(folder):
    with closing(sqlite3.connect(folder / "archive.sqlite")) as archive:
        return archive.execute("SELECT count(*) FROM answers").fetchone()[0]


@pytest.mark.parametrize(("how", "saved"), [(signal.SIGKILL, 3), (signal.SIGINT, 5)], ids=["kill", "Ctrl-C"])
def test_a_build_that_is_ended_midway_loses_no_answer(model, tmp_path, monkeypatch, how, saved):
    monkeypatch.setenv("KG_LLM_CONCURRENCY", "2")
    wire = write_jsonl(tmp_path / "wire.jsonl", *(SWAP | {"id": f"a{number}"} for number in range(8)))
    folder, log = tmp_path / "store", tmp_path / "log"
    model.script = [completion(ANSWER)] * 3 + [model.hang] * 2
    command = [*KG, "build", wire, "--reader", "llm", "--store", folder]
    with log.open("wb") as errors, subprocess.Popen(command, stderr=errors) as build:
        until(lambda: len(model.requests) == 5 and kept(folder) == 3)
        build.send_signal(how)
        until(lambda: build.poll() is not None or "Waiting to keep" in log.read_text("utf-8"))
        model.released.set()
    assert (kept(folder), len(model.requests)) == (saved, 5)
    with Store(folder, reader="llm") as store:
        store.build(wire)
        assert (readers(store), len(model.requests)) == (["llm"] * 8, 5 + 8 - saved)


@pytest.mark.slow
def test_workers_read_the_answers_as_one_process_does(model, tmp_path):
    articles = [Article(**SWAP | {"id": f"a{number}"}) for number in range(12)]
    graphs = []
    for workers in (1, 2):
        with Store(tmp_path / str(workers), reader="llm") as store:
            store.build(*articles, workers=workers)
            graphs.append(turtle(store))
            assert readers(store) == ["llm"] * 12
    assert graphs[0] == graphs[1]


def test_a_refresh_of_the_relevant_leaves_the_others_with_the_rules(model, tmp_path):
    with Store(tmp_path) as store:
        store.build(FIRST, BAKERY)
    with Store(tmp_path, reader="llm") as store:
        report = store.refresh(only_relevant=True)
        assert (report.updated, report.unchanged, readers(store)) == (1, 1, ["llm"])
        store.correct({"action": "party", "label": "Tchamba Dawn", **BY})  # So every article is stale.
        assert store.refresh(only_relevant=True).updated == 2
    assert len(model.requests) == 1


def test_a_refresh_of_the_relevant_leaves_the_others_with_an_earlier_model(model, tmp_path, monkeypatch):
    with Store(tmp_path, reader="llm") as store:
        store.build(BAKERY)
        monkeypatch.setenv("KG_LLM_MODEL", "a-better-one")
        assert (store.refresh(only_relevant=True).skipped, len(model.requests)) == (1, 1)


def test_the_reader_is_remembered_by_a_run_that_stored_nothing(model, tmp_path):
    with Store(tmp_path, reader="llm") as store:
        assert store.build(BAKERY, only_relevant=True).skipped == 1
        assert store.info()["store"]["reader"] == "llm"


def test_the_reader_is_remembered_from_the_first_answer(model, tmp_path, monkeypatch):
    monkeypatch.setenv("KG_LLM_CONCURRENCY", "1")
    long = Article(id="long", text=SWAP["text"] + " The families waited at the border." * 500)
    model.script, model.usual = [error(401, "no"), completion({})], error(402, "Out of credit")
    with Store(tmp_path, reader="llm") as store:
        for reader in ("model", "llm"):
            with pytest.raises(ModelError):
                store.build(long)
            assert store.info()["store"]["reader"] == reader


@pytest.mark.parametrize(
    ("reply", "status", "detail"),
    [
        (error(503, "loading"), 503, "the language model answered HTTP 503: loading"),
        (error(401, "no"), 503, "the language model refused the key"),
        (completion(None, refusal="No."), 422, "article second: the model refused"),
    ],
)
def test_a_server_tells_a_model_that_is_down_from_a_bad_article(model, folder, reply, status, detail):
    model.usual = reply
    with Store(folder) as store:
        http = TestClient(create_app(store, Settings(token="secret")), "http://127.0.0.1")
        posted = http.post("/api/v1/articles", json=SWAP | {"id": "second"}, headers={"Authorization": "Bearer secret"})
    assert (posted.status_code, posted.json()["detail"][: len(detail)]) == (status, detail)
