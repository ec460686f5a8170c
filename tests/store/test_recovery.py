"""What the next start makes of a store that was left in a bad way. `tests/endurance` kills real processes."""

import shutil
import sqlite3
from contextlib import closing
from threading import Timer

import pyoxigraph
import pytest
from fastapi.testclient import TestClient
from reports import turtle
from support import SWAP, TALKS

from kg import Article, Store, StoreError
from kg.store.graph import EmbeddedGraph
from kg_api import Settings, create_app


@pytest.fixture
def expected(built):
    with Store(built) as store:
        return turtle(store)


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built, tmp_path / "store")


def test_a_damaged_graph_is_made_again(folder, expected):
    (folder / "graph/CURRENT").write_text("damaged")
    with Store(folder) as store:
        assert turtle(store) == expected


def test_after_a_power_cut_the_graph_is_not_trusted(folder, expected):
    pyoxigraph.Store(folder / "graph").clear()
    with closing(sqlite3.connect(folder / "archive.sqlite")) as archive, archive:
        archive.execute("UPDATE settings SET value = '1000' WHERE name = 'open since boot'")
    with Store(folder) as store:
        assert turtle(store) == expected


def test_a_server_shows_no_half_of_a_write_that_failed(tmp_path, expected, monkeypatch):
    replace = EmbeddedGraph.replace

    def full_after_the_articles(graph, graphs):
        if any("/graph/party/" in name for name in graphs):
            raise StoreError("No space left on device")
        replace(graph, graphs)

    with Store(tmp_path) as store:
        http = TestClient(
            create_app(store, Settings(token="t")), "http://127.0.0.1", headers={"Authorization": "Bearer t"}
        )
        assert http.get("/sparql?query=ASK{}").status_code == 200
        with monkeypatch.context() as patch:
            patch.setattr(EmbeddedGraph, "replace", full_after_the_articles)
            assert http.post("/api/v1/articles", json=[SWAP, TALKS]).status_code == 503
            assert [http.get(path).status_code for path in ("/readyz", "/api/v1/releases", "/healthz")] == [
                503,
                503,
                200,
            ]
            assert not http.get("/sparql?query=ASK{?s ?p ?o}").json()["boolean"]
        assert http.get("/readyz").status_code == 200
        assert http.get("/sparql?query=ASK{[] a pl:Party}").json()["boolean"]
        assert turtle(store) == expected


def test_a_frozen_view_does_not_see_later_writes(folder):
    with Store(folder) as store, store._local.snapshot() as view:
        store.remove("swap", TALKS["id"])
        assert view.archive.get("swap") and view.graph.answer("ASK { [] pl:count 30 }").parsed().askAnswer


def test_a_second_opener_waits_its_turn(folder, monkeypatch):
    monkeypatch.setenv("KG_WAIT", "240")
    Timer(0.3, Store(folder).close).start()
    with Store(folder) as second:
        assert second.build(Article(**SWAP)).unchanged == 1


def test_somebody_elses_graph_folder_is_left_alone(tmp_path):
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph/notes.txt").write_text("mine")
    with pytest.raises(StoreError, match="other files"):
        Store(tmp_path)
    assert (tmp_path / "graph/notes.txt").exists()
