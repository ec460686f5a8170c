import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient
from reports import turtle
from support import kg

from kg import Store, StoreError
from kg.store.archive import FORMAT_VERSION
from kg_api import create_app

FORMATS = Path(__file__).parent / "formats"


def test_the_commands_bring_back_the_whole_store(built, tmp_path):
    (tmp_path / "own.nt").write_text('_:a <urn:x:b> "c"@en .')
    with Store(shutil.copytree(built, tmp_path / "old"), base="https://desk.example/") as old:
        (claim,) = old.query("SELECT ?claim { ?claim a pl:Release ; pl:count 30 }")
        old.correct({"action": "reject", "claim": str(claim[0]), "author": "Ines", "reason": "retracted"})
        old.import_rdf(tmp_path / "own.nt")
        assert kg("backup", tmp_path / "b.zip", "--store", tmp_path / "old").returncode == 0
        assert "Restored 2 articles" in kg("restore", tmp_path / "b.zip", "--store", tmp_path / "new").stderr
        with Store(tmp_path / "new") as new:
            assert (turtle(new), new.corrections()) == (turtle(old), old.corrections())
            assert new._local.archive.changes_after(0, 99) == old._local.archive.changes_after(0, 99)
            assert new.query('ASK { [] <urn:x:b> "c"@en }').askAnswer


def test_a_follower_can_tell_a_restore_from_a_restart(built, tmp_path):
    def history(store):
        with store:
            return TestClient(create_app(store), "http://127.0.0.1").get("/api/v1/changes").json()["history"]

    folder = shutil.copytree(built, tmp_path / "old")
    first = history(Store(folder))
    assert history(Store(folder)) == first
    with Store(folder) as store:
        store.backup(tmp_path / "b.zip")
    assert len({first, *(history(Store.restore(tmp_path / "b.zip", tmp_path / name)) for name in "ab")}) == 3


def test_nothing_is_overwritten_and_a_cut_backup_is_refused(built, tmp_path):
    with Store(built) as store:
        store.backup(tmp_path / "b.zip")
        os.mkfifo(tmp_path / "pipe")
        for taken in (built / "archive.sqlite", tmp_path / "pipe"):
            with pytest.raises(StoreError, match="is no backup"):
                store.backup(taken)
    with pytest.raises(StoreError, match="already a store"):
        Store.restore(tmp_path / "b.zip", built)
    whole = (tmp_path / "b.zip").read_bytes()
    for damaged in (whole[:-50], whole[:500] + b"\0" * 50 + whole[550:]):
        (tmp_path / "b.zip").write_bytes(damaged)
        with pytest.raises(StoreError, match="not a whole backup"):
            Store.restore(tmp_path / "b.zip", tmp_path / "new")
        assert not (tmp_path / "new/archive.sqlite").exists()


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_store_of_each_format_opens_whole(version, tmp_path):
    """The files are backups of `kg build seeds` with corrections and an import. Never make one again: add the next."""
    with ZipFile(FORMATS / f"{version}.zip") as packed:
        packed.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "archive.sqlite")) as archive:
        assert archive.execute("PRAGMA user_version").fetchone() == (version,)
        rows = archive.execute("SELECT id, text, claims FROM articles").fetchall()
    claims = [
        claim
        for *_, stored in rows
        for kind, found in json.loads(stored).items()
        if kind != "unread"
        for claim in found
    ]

    with Store(tmp_path, model="not needed") as store:
        texts = store.query("SELECT ?id ?text { [] schema:identifier ?id ; schema:articleBody ?text }")
        assert {(str(row.id), str(row.text)) for row in texts} == {row[:2] for row in rows}
        opened = [claim for article_id, *_ in rows for claim in store._local.archive.get(article_id)[1]]
        assert sorted(claim.evidence.text for claim in opened) == sorted(claim["evidence"]["text"] for claim in claims)
        passages = {str(row.text) for row in store.query("SELECT ?text { [] oa:exact ?text }")}
        assert {claim["evidence"]["text"] for claim in claims} <= passages
        assert len(claims) > 50
        assert [each["state"] for each in store.corrections()] == ["applied", "undone", "applied"]
        assert store.query("ASK { [] a pl:Release ; pl:count 4321 }").askAnswer
        assert store.query("ASK { GRAPH <urn:example:notes> { party:taliban ?p ?o } }").askAnswer
        assert store.validate() == []
