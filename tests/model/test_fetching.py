"""Finding the base model, and doing without it. The hub is a server on loopback; `.ci/run` makes the real download."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import SWAP, kg, write_jsonl

from kg.extract.nlp.pipeline import pipeline_folder
from kg.extract.readers.model.fetching import base_folder

pytestmark = pytest.mark.slow


@contextmanager
def hub(status):
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(status)
            for name, value in {"Content-Length": "5", "ETag": '"abc"', "X-Repo-Commit": "0" * 40}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"other")

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def articles(tmp_path):
    return write_jsonl(tmp_path / "a.jsonl", SWAP)


@pytest.fixture
def bare(tmp_path):
    """A machine with the spaCy pipeline and no base."""
    return {"KG_CACHE": str(tmp_path / "cache"), "KG_MODEL": str(pipeline_folder(None)), "KG_ENCODER": ""}


def test_without_the_base_the_rules_read_and_a_later_build_reads_again(tmp_path, articles, bare):
    store = ("--store", tmp_path / "store")
    readers = ("query", "SELECT DISTINCT ?reader { [] a pl:Release ; pl:reader ?reader }", "--format", "csv", *store)
    with hub(404) as url:
        first = kg("build", articles, "--refresh", *store, env=bare | {"HF_ENDPOINT": url})
    assert first.returncode == 0
    assert first.stderr.count("The rules read in its place") == 1
    assert kg(*readers).stdout.split() == ["reader", "rules"]

    second = kg("build", articles, *store, env=bare | {"KG_ENCODER": str(base_folder())})
    assert "1 updated" in second.stdout + second.stderr
    with hub(404) as url:
        assert kg("build", "--refresh", *store, env=bare | {"HF_ENDPOINT": url}).returncode == 0
    assert kg(*readers).stdout.split() == ["reader", "model"]
    assert not list((tmp_path / "cache").iterdir())


def test_a_named_reader_never_gives_way_and_a_wrong_download_is_not_kept(tmp_path, articles, bare):
    with hub(200) as url:
        done = kg("extract", articles, "--reader", "model", env=bare | {"HF_ENDPOINT": url})
    assert (done.returncode, done.stdout) == (1, "")
    assert "does not match the checksum" in done.stderr
    assert "KG_ENCODER" in done.stderr
    assert not list((tmp_path / "cache").iterdir())


def test_a_folder_with_another_model_is_refused(tmp_path, articles):
    (tmp_path / "tokenizer.json").write_text("{}")
    done = kg("extract", articles, env={"KG_ENCODER": str(tmp_path)})
    assert (done.returncode, "does not match the checksum" in done.stderr) == (1, True)


def test_the_rules_need_no_base(tmp_path, articles, bare):
    done = kg("extract", articles, "--reader", "rules", env=bare)
    assert json.loads(done.stdout)["releases"]
    assert not (tmp_path / "cache").exists()
