import secrets
from dataclasses import dataclass
from pathlib import Path

import pytest
import servers

from kg import Store


@pytest.fixture(scope="session")
def oxigraph(tmp_path_factory):
    with servers.oxigraph(tmp_path_factory.mktemp("oxigraph"), "--union-default-graph") as server:
        yield server


@pytest.fixture(scope="session")
def virtuoso(tmp_path_factory):
    with servers.virtuoso(tmp_path_factory.mktemp("virtuoso")) as server:
        yield server


@pytest.fixture
def samples(seeded):
    """The sample reports with their claims."""
    archive = seeded._local.archive
    return [archive.get(article.id) for article in archive.articles()]


@dataclass
class Place:
    """Where a test keeps its store. Tests share a server, so each has a base of its own."""

    folder: Path
    base: str
    server: servers.Server | None

    def open(self, **options):
        return Store(self.folder, **{"base": self.base, "endpoint": self.server and self.server.url} | options)

    def embedded(self):
        """Another store under the same base, to compare with."""
        return Store(self.folder.with_name("embedded"), base=self.base)


def _place(request, tmp_path, monkeypatch):
    server = None if request.param == "embedded" else request.getfixturevalue(request.param)
    for name, value in server.environment.items() if server else ():
        monkeypatch.setenv(name, value)
    return Place(tmp_path / "store", f"https://desk.example/{secrets.token_hex(4)}/", server)


@pytest.fixture(params=["embedded", "oxigraph", pytest.param("virtuoso", marks=pytest.mark.slow)])
def anywhere(request, tmp_path, monkeypatch):
    return _place(request, tmp_path, monkeypatch)


@pytest.fixture(params=["oxigraph", "virtuoso"])
def remote(request, tmp_path, monkeypatch):
    return _place(request, tmp_path, monkeypatch)
