"""Each bad item is named with its cause, and the rest is read."""

import gzip
import json
import sys
import tracemalloc
import zlib

import pytest
from read.forms import CAPTURE, ENTRY, SAME_TEXT, TEXT, as_bytes, page, pdf, rss, table, warc, word, workbook, zipped

from kg.read import read

SPANISH = "El gobierno liberó el martes a treinta presos en un canje que fue negociado durante varios meses."
LINES = "".join(json.dumps({"id": n, "text": f"{TEXT} {n}"}) + "\n" for n in range(500))
SKIPPED = {
    "spanish.txt": (SPANISH, "not English (it looks like 'es')"),
    "chinese.txt": ("政府周二在一次经过数月谈判的交换中释放了三十名囚犯。", "not English"),
    "scan.pdf": (pdf(" "), "a scan with no text"),
    "scan.docx": (word(" "), "has no text"),
    "noise.txt": (bytes(range(256)) * 8, "a binary file"),
    "photo.jpg": (b"\xff\xd8\xff\xe0", "a binary file"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "save it as docx"),
    "empty.txt": ("", "empty"),
    "shell.html": ("<html><body><script>go()</script></body></html>", "no article was found"),
    "missing.html": ("<html><h1>Not found</h1><p>Sorry, there is no such page.</p>", "no article was found"),
    "sitemap.xml": ("<?xml version='1.0'?><urlset/>", "neither RSS nor Atom"),
    "gone.warc": (warc(("https://wire.example/a", "404 Not Found", "text/html", b"Gone")), "HTTP 404"),
}
FAILED = {
    "prices.csv": ("item,price\nrice,3\n", "no text column among: item, price"),
    "prices.xlsx": (workbook(A=[["item", "price"], ["rice", 3]]), "no text column"),
    "cut.zip": (zipped({"a.txt": TEXT})[:-30], "a broken archive"),
    "cut.txt.gz": (gzip.compress(TEXT.encode())[:-30], "a broken archive"),
    "cut.warc": (warc(CAPTURE)[:-300], "a broken archive"),
    "cut.warc.gz": (warc(CAPTURE, packed=True)[:-300], "a broken archive"),
    "cut.rss": (rss(ENTRY)[:-40], "cut short"),
    "cut.pdf": (pdf()[:200], "a broken PDF"),
    "locked.pdf": (pdf(password="secret"), "password"),
    "long.txt": ("The war went on. " * 30_000, "the limit is 500,000"),
    "longer.txt": ("The war went on. " * 300_000, "limit of 500,000"),
    "long.csv": ("id,text\na," + "x" * 9_000_000, "limit of 500,000"),
    "long.json": (json.dumps({"text": "x" * 9_000_000}), "limit of 500,000"),
    "blank.csv": ("\n" * 200_000, "more blank lines"),
    "deep.json": ("[" * 100_000, "nested deeper"),
    "deep.jsonl": ('{"a":' * 100_000, "nested deeper"),
    "deep.html": (page("<div>" * 5_000), "nested deeper"),
    "wide.html": (page("<b>x</b>" * 60_000), "more elements"),
    "deep.zip": (zipped({"a": zipped({"b": zipped({"c": zipped({"d": zipped({"e": TEXT})})})})}), "nested deeper"),
}


@pytest.mark.parametrize("name", SKIPPED | FAILED)
def test_the_cause_is_named(read_file, name):
    content, cause = (SKIPPED | FAILED)[name]
    result = read_file(name, content)
    assert name in result.problem.where
    assert cause in result.problem.cause
    assert (result.problem.skipped, result.articles) == (name in SKIPPED, [])


@pytest.mark.parametrize("text", ["Yemen: Houthis free 113 detainees, ICRC says", "Ukraine, Russia swap 95 POWs each."])
def test_terse_english_is_english(read_file, text):
    assert read_file("a.txt", text).article.text == text


def test_bombs_are_refused(read_file):
    blank = b" " * 60_000_000
    bombs = {
        "a.jsonl.gz": gzip.compress(blank),
        "a.zip": zipped({"a.jsonl": blank}),
        "a.docx": zipped({"word/document.xml": blank}),
        "a.pdf": b"%PDF-1.4\nstream\n" + zlib.compress(blank),
    }
    for name, data in bombs.items():
        assert "250 times its size" in read_file(name, data).problems[-1].cause


def test_what_precedes_a_break_is_read(read_file):
    result = read_file("a.jsonl.gz", gzip.compress(LINES.encode())[:-100])
    assert len(result.articles) > 400
    assert "a broken archive" in result.problem.cause


def test_a_file_of_nothing_but_failures_is_given_up(read_file):
    problems = read_file("a.jsonl", "x\n" * 20_000).problems
    assert (len(problems), "the rest is not read" in problems[-1].cause) == (10_001, True)


def test_a_line_past_the_limit_costs_that_line_alone(read_file):
    result = read_file("a.jsonl", json.dumps({"text": "x" * 9_000_000}) + "\n" + LINES)
    assert (len(result.articles), result.problem.where[-9:]) == (500, "a.jsonl:1")


@pytest.mark.parametrize("name", ["page.html", "book.xlsx", "word.docx", "print.pdf", "crawl.warc", "feed.rss"])
def test_a_damaged_file_is_never_passed_over_in_silence(read_file, name):
    data = as_bytes(SAME_TEXT[name])
    for at in range(0, len(data), len(data) // 7):
        result = read_file(name, data[:at] + b"\xff<\0" * 9 + data[at + 27 :])
        assert result.articles or result.problems


def test_housekeeping_files_are_not_articles(save, reading, tmp_path):
    for name in ("a.html", "a_files/frame.html", "README.md", ".git/HEAD", "~$a.docx", "notes.py"):
        save(name, page() if name.endswith("html") else TEXT)
    (tmp_path / "loop").symlink_to(tmp_path)
    result = reading(tmp_path)
    assert ([article.id for article in result.articles], result.problem.where) == (["a"], str(tmp_path / "notes.py"))


def test_the_frames_of_a_zipped_page_are_not_articles(read_file):
    assert read_file("a.zip", zipped({"in/a.html": page(), "in/a_files/frame.html": page()})).article.id == "a"


def test_an_address_without_its_scheme_is_explained(reading):
    assert "https://" in reading("www.wire.example/swap").problem.cause


def test_a_missing_extra_is_named(read_file, monkeypatch):
    monkeypatch.setitem(sys.modules, "pdfminer.pdfdocument", None)
    assert "parley-kg[pdf]" in read_file("a.pdf", SAME_TEXT["print.pdf"]).problem.cause


def test_memory_does_not_grow_with_the_file(save):
    def peak(rows):
        text = "The envoy said that the talks would go on. " * 250
        path = save("a.csv", table([["id", "date", "text"], *([n, "2020-09-03", text] for n in range(rows))]))
        tracemalloc.start()
        try:
            assert sum(1 for _ in read(path)) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(15) * 1.5 > peak(150)


def test_the_command_reads_standard_input_and_counts(save, command):
    save("spanish.txt", SPANISH)
    rows = table([["Ref", "Day", "Copy"], ["a", "03/09/2020", TEXT]])
    options = ("--column", "text=Copy", "--column", "date=Day", "--month-first", "--publisher", "Desk")
    done = command("build", "-", "spanish.txt", *options, input=rows)
    assert done.exit_code == 0
    assert done.stderr.splitlines() == [
        "spanish.txt: not English (it looks like 'es')",
        "1 added, 0 updated, 0 unchanged, 1 skipped, 0 failed",
    ]
    assert '"2020-03-09"' in command("export").stdout
    assert "0 updated, 1 unchanged" in command("build", "--refresh").stderr


def test_a_bad_option_makes_no_store(tmp_path, command):
    done = command("build", "seeds", "--column", "words=Copy")
    assert (done.exit_code, "'words' is not a field" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_explain_shows_sentences(command):
    done = command("extract", "-", "--explain", input=TEXT)
    assert (done.exit_code, done.stdout[0], "Colombia freed 30" in done.stdout) == (0, "#", True)
