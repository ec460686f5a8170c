import pytest
from typer.testing import CliRunner

from kg.cli import app
from kg.read import Input, Problem, articles_from


class Reading:
    """What reading some sources gave."""

    def __init__(self, *sources, memory=None):
        self.warnings = []
        items = list(articles_from(sources, warn=self.warnings.append, memory=memory))
        self.problems = [item for item in items if isinstance(item, Problem)]
        self.articles = [item for item in items if not isinstance(item, Problem)]

    @property
    def article(self):
        assert (len(self.articles), self.problems) == (1, [])
        return self.articles[0]

    @property
    def problem(self):
        assert len(self.problems) == 1, self.problems
        return self.problems[0]


@pytest.fixture
def reading():
    return Reading


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `kg` in this process, which has the spaCy pipeline loaded already."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, input=None: CliRunner().invoke(app, arguments, input, catch_exceptions=False)


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read_file(save):
    return lambda name, content, **options: Reading(Input(save(name, content), **options))
