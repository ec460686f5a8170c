import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from support import KG, SWAP, TALKS, kg, serving

from kg import Article, ModelError, ParleyError, Store
from kg.build.executors import local
from kg.extract import Extractor
from kg.extract.nlp.pipeline import pipeline_folder

pytestmark = pytest.mark.slow

SCRIPT = """
import sys, psutil
from kg import Store

print("started")
seen = set()
with Store("store") as store:
    report = store.build(sys.argv[1], workers=2, progress=lambda _: seen.update(psutil.Process().children()))
print(report.added, len(seen), len(psutil.Process().children()), "spacy" in sys.modules)
"""


def workers_of(process):
    found = []
    for child in process.children():
        try:
            found += [child] if "kg.build.executors.process" in child.cmdline() else []
        except psutil.NoSuchProcess:
            continue
    return found


def eventually(condition):
    for _ in range(2400):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("it did not happen in two minutes")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_two_workers_give_the_same_graph_to_a_script_without_a_main_guard(tmp_path, wire, local_graph, exported):
    (tmp_path / "script.py").write_text(SCRIPT, "utf-8")
    done = subprocess.run(
        [sys.executable, "script.py", wire], cwd=tmp_path, capture_output=True, text=True, timeout=240
    )
    assert (done.stdout, done.stderr) == ("started\n60 2 0 False\n", "")
    assert exported(tmp_path / "store") == local_graph


def stored(folder):
    with closing(sqlite3.connect(folder / "archive.sqlite")) as archive:
        return archive.execute("SELECT count(*) FROM articles").fetchone()[0]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("after", [0, pytest.param(3, marks=pytest.mark.slow)])
def test_a_stopped_build_leaves_no_worker_and_resumes(tmp_path, wire, local_graph, exported, stop, after):
    command = [*KG, "build", str(wire), "--store", str(tmp_path), "--workers", "2"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as build:
        workers = eventually(lambda: len(found := workers_of(build)) == 2 and found)
        eventually(lambda: stored(tmp_path) >= after)
        build.send_signal(stop)
        assert "Traceback" not in build.communicate(timeout=120)[1]
    eventually(lambda: all(map(has_ended, workers)))
    with Store(tmp_path) as store:
        assert after <= store.build(wire, workers=1).unchanged < 60
    assert exported(tmp_path) == local_graph


@pytest.mark.parametrize(("cores", "shares", "expected"), [(4, 1, 0), (4, 3, 3), (2, 3, 2), (1, 3, 0)])
def test_by_default_there_are_as_many_workers_as_cores_and_input_warrant(monkeypatch, cores, shares, expected):
    monkeypatch.setattr(local, "affordable_workers", lambda: cores)
    executor = local.LocalExecutor(Extractor(), None)
    try:
        for _ in range(shares * 10):
            executor.submit(Article(text="Talks go on. " * 1_600))
        eventually(lambda: len(workers_of(psutil.Process())) >= expected)
        assert len(workers_of(psutil.Process())) == expected
    finally:
        executor.close()
    assert not workers_of(psutil.Process())


def test_an_article_that_comes_twice_is_added_once(tmp_path):
    with Store(tmp_path) as store:
        report = store.build(Article(**SWAP), Article(**TALKS), Article(**SWAP))
    assert (report.added, report.updated, report.unchanged) == (2, 0, 1)


def test_a_fault_at_one_article_does_not_end_the_build(tmp_path, monkeypatch):
    sound = Extractor.claims
    monkeypatch.delenv("KG_DEBUG", raising=False)

    def faulty(self, article, *answers):
        return [][0] if article.id == "swap" else sound(self, article, *answers)

    monkeypatch.setattr(Extractor, "claims", faulty)
    with Store(tmp_path) as store:
        report = store.build(Article(**SWAP), Article(**TALKS))
    assert (report.added, report.failed) == (1, 1)
    assert "article swap: a fault in Parley (IndexError" in str(report.problems[0])


def test_no_workers_is_an_error(tmp_path):
    with Store(tmp_path) as store, pytest.raises(ParleyError, match="1 or more"):
        store.build(Article(**SWAP), workers=0)


def test_a_pipeline_that_workers_cannot_load_is_named(tmp_path, wire):
    (tmp_path / "config.cfg").write_text("[nlp]", "utf-8")
    (tmp_path / "meta.json").write_bytes((pipeline_folder(None) / "meta.json").read_bytes())
    with Store(tmp_path / "store", model=str(tmp_path)) as store, pytest.raises(ModelError, match="cannot load"):
        store.build(wire, workers=2)
    assert not workers_of(psutil.Process())


def test_an_article_that_kills_its_worker_is_reported(tmp_path, poisoned, local_graph, exported):
    path, module = poisoned
    done = kg("build", path, "--store", tmp_path / "store", "--workers", 2, env={"PYTHONPATH": str(module.parent)})
    assert (done.returncode, "article poison: the worker died" in done.stderr) == (1, True)
    assert exported(tmp_path / "store") == local_graph


def test_a_killed_worker_is_replaced(tmp_path, wire, local_graph, exported):
    def kill_one(report):
        if report.added == 5:
            workers_of(psutil.Process())[0].kill()

    with Store(tmp_path) as store:
        assert store.build(wire, workers=2, progress=kill_one).added == 60
    assert exported(tmp_path) == local_graph


def test_workers_build_into_a_served_store(tmp_path, wire, local_graph, exported):
    with serving("--store", tmp_path):
        assert "60 added" in kg("build", wire, "--store", tmp_path, "--workers", 2).stderr
    assert exported(tmp_path) == local_graph
