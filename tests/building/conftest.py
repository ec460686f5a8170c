from io import BytesIO

import pytest
from support import SWAP, TALKS, write_jsonl

from kg import Store

# Makes a process die at one article, as a crash in a library or the kernel's memory killer would.
POISON = """
import os
from kg.extract import Extractor

def claims(self, article, answers, sound=Extractor.claims):
    return os._exit(9) if article.id == "poison" else sound(self, article, answers)

Extractor.claims = claims
"""


@pytest.fixture(scope="session")
def exported():
    def turtle(folder):
        with Store(folder, create=False) as store:
            store.export(output := BytesIO())
        return output.getvalue()

    return turtle


@pytest.fixture(scope="session")
def articles():
    """Sixty different reports."""
    texts = (f"{SWAP['text'].replace('30', str(n + 2))}\n\n{TALKS['text'] * (n % 3)}" for n in range(60))
    return [{"id": f"a{n}", "date": f"2024-03-{n % 28 + 1:02}", "text": text} for n, text in enumerate(texts)]


@pytest.fixture(scope="session")
def wire(tmp_path_factory, articles):
    return write_jsonl(tmp_path_factory.mktemp("wire") / "wire.jsonl", *articles)


@pytest.fixture(scope="session")
def local_graph(tmp_path_factory, wire, exported):
    """What one process makes of them."""
    with Store(folder := tmp_path_factory.mktemp("local")) as store:
        assert store.build(wire, workers=1).added == 60
    return exported(folder)


@pytest.fixture
def poisoned(tmp_path, articles):
    """The same with one more in their midst, and a module that makes it deadly."""
    (module := tmp_path / "sitecustomize.py").write_text(POISON, "utf-8")
    return write_jsonl(tmp_path / "poisoned.jsonl", *articles[:9], SWAP | {"id": "poison"}, *articles[9:]), module
