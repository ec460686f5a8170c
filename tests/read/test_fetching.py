"""Fetching, from a server of our own on loopback."""

import gzip
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest
from read.forms import DATE, MARKUP, PUBLISHER, SAME_TEXT, TEXT, TITLE, as_bytes, page, rss

from kg import Store, retry
from kg.read import CommandInput, Input
from kg.read.web import addresses, client


class Site(ThreadingHTTPServer):
    """`answers` gives each path its answers in turn; the last is repeated."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.asked, self.times = {}, [], []

    def put(self, path, body="", status=200, **headers):
        self.answers[path] = [(status, headers, as_bytes(body))]
        return CommandInput(self.url + path)

    def feed(self, *paths, **headers):
        entries = (f"<link>{self.url}{path}</link><description>In brief.</description>" for path in paths)
        return self.put("/feed", rss(*entries), **headers)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.times.append(time.monotonic())
        answers = self.server.answers.get(self.path, [(404, {}, b"")])
        status, headers, body = answers.pop(0) if len(answers) > 1 else answers[0]
        if status is None:
            self.rfile.read(1)  # Silent until the client gives up.
            return
        fresh = "ETag" in headers and self.headers["If-None-Match"] == headers["ETag"]
        self.send_response(304 if fresh else status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(b"" if fresh else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(client, "PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(retry, "_blocked_until", {})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "store") as opened:
        yield opened


@pytest.mark.parametrize("name", ["page.html", "feed.rss", "print.pdf", "comma.csv"])
def test_an_address_gives_the_same_article(site, reading, name):
    source = site.put(f"/{name}", gzip.compress(as_bytes(SAME_TEXT[name])), Content_Encoding="gzip")
    article = reading(source).article
    assert (article.title, article.date, article.publisher, article.text) == (TITLE, DATE, PUBLISHER, TEXT)
    assert site.asked == [f"/{name}"]


def test_a_second_run_fetches_only_what_is_new(site, store):
    for name in "abc":
        site.put(f"/{name}", page(MARKUP, title=f"Swap {name}"))
    site.put("/photo", b"\xff\xd8\xff\xe0")
    report = store.build(site.feed("/a?utm_source=rss", "/b", "/photo", "/late"))
    assert (report.added, report.skipped, [p.cause for p in report.problems if not p.skipped]) == (
        2,
        1,
        ["the server answered HTTP 404 Not Found"],
    )
    site.asked.clear()
    site.put("/late", page())
    report = store.build(site.feed("/a", "/b", "/c", "/photo", "/late"))
    assert (report.added, report.unchanged, site.asked) == (2, 2, ["/feed", "/c", "/late"])


def test_an_unchanged_feed_is_not_sent_again(site, store):
    site.put("/a", page())
    assert store.build(site.feed("/a", ETag='"1"')).added == 1
    assert store.build(site.put("/feed", "would fail if it were sent", ETag='"1"')).unchanged == 1
    assert site.asked == ["/feed", "/a", "/feed"]


def test_a_revised_entry_is_fetched_again(site, store):
    for day, number in (("14", "30"), ("15", "31")):
        site.put("/a", page(MARKUP.replace("30", number)))
        report = store.build(site.put("/feed", rss(f"<link>/a</link><pubDate>{day} Mar 2024</pubDate>")))
    assert report.updated == 1


def test_a_consent_page_is_not_taken_for_the_article(site, reading):
    site.put("/a", "<p>We use cookies to deliver and maintain our services, and to measure how you use them.</p>" * 2)
    feed = site.put("/feed", rss(f"<link>/a</link><description>{TEXT[:200]}</description>"))
    assert "not the article that the feed describes" in reading(feed).problem.cause


def test_retries_are_bounded_and_paused(site, reading, monkeypatch):
    monkeypatch.setattr(client, "PAUSE_SECONDS", 0.1)
    source = site.put("/a", page())
    site.answers["/a"].insert(0, (503, {}, b""))
    result = reading(source, site.put("/down", status=500))
    assert (len(result.articles), site.asked) == (1, ["/a", "/a", "/down", "/down", "/down"])
    assert "HTTP 500" in result.problem.cause
    assert all(later - earlier >= 0.1 for earlier, later in pairwise(site.times))


def test_a_site_that_asks_for_a_long_wait_gets_no_more_requests(site, reading):
    result = reading(site.put("/a", status=429, Retry_After="3600"), site.put("/b", page()))
    first, second = (problem.cause for problem in result.problems)
    assert "HTTP 429" in first and second.startswith("not sent")
    assert site.asked == ["/a"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": None}, "timed out"),
        ({"status": 302, "Location": "/a"}, "more redirects"),
        ({"status": 302, "Location": "file:///nothing"}, "only http and https"),
        ({"status": 429, "Retry_After": "3600"}, "HTTP 429"),
        ({"Content_Length": "60000000"}, "limit of 50 MB"),
        ({"body": b"x" * 50_000_001}, "limit of 50 MB"),
        ({"body": "short", "Content_Length": "100"}, "cannot fetch"),
    ],
)
def test_a_bad_answer_is_named(site, reading, monkeypatch, answer, cause):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.2 if cause == "timed out" else 15)
    assert cause in reading(site.put("/a", **answer)).problem.cause


def test_a_password_is_not_stored(site, reading):
    site.put("/a", page())
    assert reading(CommandInput(site.url.replace("://", "://me:secret@") + "/a")).article.url == f"{site.url}/a"


def test_a_link_may_not_lead_inside(monkeypatch):
    names = {"news.example": {"93.184.216.34"}, "cdn.example": {"93.184.216.35"}, "router.example": {"10.0.0.1"}}
    monkeypatch.setattr(addresses, "_resolve", names.__getitem__)
    assert addresses.may_follow("news.example", "cdn.example")
    assert addresses.may_follow("router.example", "router.example")
    assert not addresses.may_follow("news.example", "router.example")


def test_only_the_command_line_fetches(site, store, save, command):
    url = site.put("/a", page()).path
    site.feed("/a")
    report = store.build(url, Input(url), save("saved.rss", site.answers["/feed"][0][2]))
    assert (report.failed, report.added, site.asked) == (2, 1, [])
    assert "seem to be summaries" in report.warnings[0]
    assert "1 added" in command("build", url).stderr
