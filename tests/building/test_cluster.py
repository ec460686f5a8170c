"""A real Dask scheduler and two workers, each a process of its own on loopback."""

import json
import os
import socket
import sys
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from support import kg

from kg import ModelError, ParleyError, Store
from kg.extract.nlp.pipeline import pipeline_folder

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")

# Dask listens on the dashboard's address even when there is no dashboard.
LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


@contextmanager
def running(folder, role, *arguments, env):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *map(str, arguments)]
    with (folder / f"{role}.log").open("ab") as log:
        process = psutil.Popen(command, stderr=log, cwd=folder, env=os.environ | env)
    try:
        yield process
    finally:
        if process.poll() is None:
            for each in (process, *process.children(recursive=True)):
                each.kill()
        process.wait()


@contextmanager
def cluster(folder, *worker_options, workers=2, **env):
    env["DASK_TEMPORARY_DIRECTORY"] = str(folder)
    with ExitStack() as stack:
        file = folder / "scheduler.json"
        scheduler = stack.enter_context(running(folder, "scheduler", "--port", 0, "--scheduler-file", file, env=env))
        options = ("--scheduler-file", file, "--nthreads", 1, "--memory-limit", 0, *worker_options)
        started = [stack.enter_context(running(folder, "worker", *options, env=env)) for _ in range(workers)]
        while not (file.exists() and file.read_bytes().endswith(b"}")):
            assert scheduler.poll() is None, (folder / "scheduler.log").read_text("utf-8")
            time.sleep(0.1)
        address = json.loads(file.read_bytes())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(workers, timeout=120)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=started)


def test_the_graph_is_the_local_one_though_a_worker_is_killed(tmp_path, wire, local_graph, exported):
    with cluster(tmp_path, "--no-nanny") as dask, distributed.Client(dask.address, set_as_default=False) as client:
        in_flight = []

        def kill_one(report):
            in_flight.append(len(client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.tasks))))
            if report.added == 10:
                dask.workers[0].kill()

        with Store(tmp_path / "store") as store:
            report = store.build(wire, cluster=dask.address, progress=kill_one)
        loads = client.run(lambda: sys.modules["kg.extract.nlp.pipeline"].load.cache_info().misses)
    assert (report.added, report.problems) == (60, [])
    assert exported(tmp_path / "store") == local_graph
    assert list(loads.values()) == [1]
    assert 2 < max(in_flight) < 30


def test_an_article_that_kills_its_worker_is_reported_and_the_rest_go_on(tmp_path, poisoned, local_graph, exported):
    path, module = poisoned
    # With no failure allowed, Dask also blames all the articles that waited on the same worker.
    with cluster(tmp_path, "--preload", module, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0") as dask:
        done = kg("build", path, "--store", tmp_path / "store", "--cluster", dask.address)
    assert (done.returncode, "article poison: the worker died" in done.stderr) == (1, True)
    assert "60 added, 0 updated, 0 unchanged, 0 skipped, 1 failed" in done.stderr
    assert exported(tmp_path / "store") == local_graph


def test_a_build_that_loses_its_scheduler_says_so_and_resumes(tmp_path, wire, local_graph, exported):
    with cluster(tmp_path, "--no-nanny", workers=1) as dask, Store(tmp_path / "store") as store:
        with pytest.raises(ParleyError, match="lost the Dask scheduler"):
            store.build(wire, cluster=dask.address, progress=lambda done: done.added == 10 and dask.scheduler.kill())
        assert store.build(wire).unchanged >= 10
    assert exported(tmp_path / "store") == local_graph


def test_a_worker_with_another_pipeline_is_refused(tmp_path, wire):
    (other := tmp_path / "other").mkdir()
    (other / "config.cfg").touch()
    meta = json.loads((pipeline_folder(None) / "meta.json").read_bytes())
    (other / "meta.json").write_text(json.dumps(meta | {"version": "0.0.1"}), "utf-8")
    with (
        cluster(tmp_path, "--no-nanny", workers=1, KG_MODEL=str(other)) as dask,
        Store(tmp_path / "store") as store,
        pytest.raises(ModelError, match="another version"),
    ):
        store.build(wire, cluster=dask.address)


def test_a_cluster_without_workers_is_not_waited_for_for_ever(tmp_path, wire, monkeypatch):
    monkeypatch.setattr("kg.build.executors.cluster._NO_WORKERS_SECONDS", 1)
    with (
        cluster(tmp_path, workers=0) as dask,
        Store(tmp_path / "store") as store,
        pytest.raises(ParleyError, match="has had no workers"),
    ):
        store.build(wire, cluster=dask.address)


def test_a_result_that_is_lost_with_the_last_worker_is_not_waited_for_for_ever(tmp_path, wire, monkeypatch):
    from kg.build.executors.cluster import ClusterExecutor

    def wait_then_kill(executor, future, wait=ClusterExecutor._wait):
        wait(executor, future)
        dask.workers[0].kill()

    monkeypatch.setattr(ClusterExecutor, "_wait", wait_then_kill)
    monkeypatch.setattr("kg.build.executors.cluster._CONNECT_SECONDS", 3)
    monkeypatch.setattr("kg.build.executors.cluster._NO_WORKERS_SECONDS", 1)
    with (
        cluster(tmp_path, "--no-nanny", workers=1) as dask,
        Store(tmp_path / "store") as store,
        pytest.raises(ParleyError, match="has had no workers"),
    ):
        store.build(wire, cluster=dask.address)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{port}", "carrier-pigeon://127.0.0.1:{port}", ""])
def test_a_wrong_address_is_named(tmp_path, wire, monkeypatch, address):
    monkeypatch.setattr("kg.build.executors.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as unused, Store(tmp_path) as store:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ParleyError, match="cannot reach a Dask scheduler"):
            store.build(wire, cluster=address.format(port=unused.getsockname()[1]))


def test_a_server_of_another_kind_is_not_waited_for_for_ever(tmp_path, wire, monkeypatch):
    monkeypatch.setattr("kg.build.executors.cluster._CONNECT_SECONDS", 0.2)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        Store(tmp_path) as store,
        pytest.raises(ParleyError, match="does not answer as one"),
    ):
        store.build(wire, cluster=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_a_wrong_scheme_ends_the_command_with_one_line(tmp_path, wire):
    done = kg("build", wire, "--store", tmp_path, "--cluster", "carrier-pigeon://127.0.0.1")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
