import re

import pytest

from kg.extract.nlp import pattern_cache, patterns
from kg.extract.nlp.pattern_cache import PatternCache

SOURCE = r"(?P<count>\d+) (?>freed|held).(?P<who>[а-я]+)"


def kept(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_the_rules_compile_to_what_re_makes_of_them():
    for name in sorted(patterns.definitions())[::25]:
        pattern = patterns.compiled(name)
        plain = re.compile(pattern.pattern, re.DOTALL)
        assert (pattern, pattern.groupindex) == (plain, plain.groupindex)


def test_a_kept_pattern_is_not_compiled_again(tmp_path, monkeypatch):
    PatternCache(tmp_path, "rules").compile(SOURCE, re.DOTALL)
    monkeypatch.setattr(pattern_cache, "_program", lambda *arguments: pytest.fail("it was compiled"))
    pattern = PatternCache(tmp_path, "rules").compile(SOURCE, re.DOTALL)
    assert pattern.search("30 freed\nони").groupdict() == {"count": "30", "who": "они"}


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:20] + b"?" + data[21:]])
def test_a_damaged_file_is_replaced(tmp_path, damage):
    cache = PatternCache(tmp_path, "rules")
    cache.compile(SOURCE, 0)
    (path,) = kept(tmp_path)
    path.write_bytes(damage(sound := path.read_bytes()))
    assert cache.compile(SOURCE, 0) == re.compile(SOURCE)
    assert path.read_bytes() == sound


def test_no_cache_is_needed(tmp_path):
    (tmp_path / "a file").touch()
    assert PatternCache(tmp_path / "a file", "rules").compile(SOURCE, 0) == re.compile(SOURCE)


def test_another_python_compiles_as_usual(tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_cache, "import_module", lambda name: object())
    assert PatternCache(tmp_path, "rules").compile(SOURCE, 0) == re.compile(SOURCE)
    assert not kept(tmp_path)


def test_old_editions_do_not_pile_up(tmp_path):
    for edition in range(7):
        PatternCache(tmp_path, str(edition)).compile(SOURCE, 0)
    assert len(list(tmp_path.iterdir())) == 4
