"""Each encoding is read exactly, or refused with a cause."""

import gzip
import json

import pytest
from read.forms import PARAGRAPHS, page

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
PLAIN = "The envoy said that the talks would go on."
ACCENTED = "“They are well,” Inés Muñoz said – it’s over."


def json_lines(*texts):
    records = ({"id": n, "text": text} for n, text in enumerate(texts))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["Muñoz of the UN", "“It is,” he said", ACCENTED])
def test_a_short_text(read_file, encoding, text):
    assert read_file("a.txt", text.encode(encoding)).article.text == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_first_accent_may_come_late(read_file, encoding):
    texts = [" ".join([PLAIN] * 2_000)] * 2 + [ACCENTED]
    result = read_file("a.jsonl.gz", gzip.compress(json_lines(*texts).encode(encoding)))
    assert [article.text for article in result.articles] == texts


@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_lie_across_two_blocks(read_file, shift):
    opening = json_lines(PLAIN)
    padding = " " * (65_536 - len(opening) - len('{"id": 0, "text": "') - shift)
    result = read_file("a.jsonl", opening + padding + json_lines(ACCENTED))
    assert [article.text for article in result.articles] == [PLAIN, ACCENTED]


@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [
        ("windows-1251", "cp1251", "Олена"),
        ("iso-8859-1", "cp1252", "“Muñoz”"),
        ("iso-8859-1", "utf-8", "“Muñoz”"),
        ("iso-8859-2", "utf-8", "Łukasz"),
        ("utf-16", "cp1252", "Muñoz"),
        ("no-such-thing", "cp1252", "Muñoz"),
    ],
)
def test_a_declared_encoding_is_a_candidate(read_file, declared, actual, name):
    markup = page(f"<p>{PARAGRAPHS[0]} It was {name}.</p>", head=f'<meta charset="{declared}">')
    assert name in read_file("a.html", markup.encode(actual, "xmlcharrefreplace")).article.text


@pytest.mark.parametrize("between", [0, 2_000])
def test_a_mixture_of_encodings_is_refused(read_file, between):
    utf8 = json_lines(ACCENTED, *[PLAIN] * between).encode()
    result = read_file("a.jsonl", utf8 + json_lines(ACCENTED, PLAIN).encode("cp1252"))
    assert "save it as UTF-8" in result.problem.cause and not result.problem.skipped
    assert {article.text for article in result.articles} <= {ACCENTED, PLAIN}


def test_joined_files_may_each_have_a_byte_order_mark(read_file):
    data = json_lines(PLAIN).encode("utf-8-sig") + json_lines(ACCENTED).encode("utf-8-sig")
    assert [article.text for article in read_file("a.jsonl", data).articles] == [PLAIN, ACCENTED]
