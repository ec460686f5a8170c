"""The questions that a graph of the two reference articles must answer."""

import subprocess
import sys

from support import SHARED, needs_shared

from kg import Store

pytestmark = needs_shared


def ask(store, tmp_path):
    store.export(tmp_path / "graph.ttl")
    command = [sys.executable, SHARED / "reference/ask.py", tmp_path / "graph.ttl"]
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def test_dated(tmp_path):
    with Store(tmp_path / "store") as store:
        store.build(SHARED / "reference/dated.jsonl")
        assert ask(store, tmp_path) == ["14 of 14 questions answered"]


def test_undated_answers_all_that_needs_no_date(tmp_path):
    with Store(tmp_path / "store") as store:
        store.build(SHARED / "reference/undated")
        *faults, total = ask(store, tmp_path)
        assert not store.query("ASK { [] pl:date|schema:datePublished [] }").askAnswer
    assert total == "13 of 14 questions answered"
    assert all("February 2020" in fault for fault in faults)
