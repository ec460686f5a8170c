"""Fetching the spaCy pipeline, from a channel on loopback. `.ci/run` makes the real download."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import pytest
from support import SWAP, kg, write_jsonl

from kg.extract.nlp.pipeline import pipeline_folder
from kg.extract.readers.model.fetching import base_folder

pytestmark = pytest.mark.slow

none_installed = pytest.mark.skipif(
    any(map(find_spec, ("en_core_web_md", "en_core_web_lg"))), reason="an installed pipeline needs no fetching"
)


@contextmanager
def channel(status):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(b"not the pipeline")

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/channel"
        finally:
            server.shutdown()


@none_installed
@pytest.mark.parametrize(("status", "cause"), [(200, "does not match its checksum"), (404, "404")])
def test_a_failed_fetch_says_what_to_do_and_leaves_nothing(tmp_path, status, cause):
    with channel(status) as url:
        environment = {"KG_CACHE": str(tmp_path / "cache"), "KG_MODEL_CHANNEL": url, "KG_ENCODER": str(base_folder())}
        done = kg("extract", write_jsonl(tmp_path / "a.jsonl", SWAP), env=environment)
    assert (done.returncode, done.stdout) == (1, "")
    for expected in (cause, "python -m spacy download", "--model FOLDER"):
        assert expected in done.stderr
    assert not list((tmp_path / "cache").iterdir())


def test_a_folder_is_used_without_fetching(tmp_path):
    articles = write_jsonl(tmp_path / "a.jsonl", SWAP)
    environment = {"KG_CACHE": str(tmp_path / "cache"), "KG_ENCODER": str(base_folder())}
    done = kg("extract", articles, "--model", pipeline_folder(None), env=environment)
    assert json.loads(done.stdout)["releases"]
    assert not (tmp_path / "cache").exists()


def test_a_pipeline_without_a_parser_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path / "blank")
    done = kg("extract", write_jsonl(tmp_path / "a.jsonl", SWAP), "--model", tmp_path / "blank")
    assert (done.returncode, "will not do" in done.stderr) == (1, True)
