"""The retry policy, against servers on loopback."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from kg import InputError, retry
from kg.retry import TRANSIENT_STATUSES, RetryPolicy, TransientError

POLICY = RetryPolicy(error=InputError, attempts=3, first_pause=0)
OK = (200, {})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.times.append(time.monotonic())
        status, headers = self.server.answers.pop(0) if self.server.answers else OK
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


@contextmanager
def serving(*answers):
    """A server that gives these answers in turn, and then 200."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.times = list(answers), []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


def get(server, policy=POLICY):
    url = f"http://127.0.0.1:{server.server_port}/"

    def send():
        response = httpx.get(url, trust_env=False, verify=False)
        if response.status_code in TRANSIENT_STATUSES:
            raise TransientError(f"HTTP {response.status_code}", response.headers)
        return response.status_code

    return policy.call(url, send)


@pytest.fixture(autouse=True)
def no_blocked_hosts(monkeypatch):
    monkeypatch.setattr(retry, "_blocked_until", {})


def test_attempts_are_bounded_and_pauses_grow():
    with serving(*[(503, {})] * 4) as server, pytest.raises(InputError, match=r"503 \(tried 3 times\)"):
        get(server, replace(POLICY, first_pause=0.1))
    first, second, third = server.times
    assert second - first >= 0.1 and third - second >= 0.2


def test_a_lasting_failure_is_not_tried_again():
    with serving((404, {})) as server:
        assert (get(server), len(server.times)) == (404, 1)


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "1"},
        {"Retry-After": "Sun, 06 Nov 1994 08:49:38 GMT", "Date": "Sun, 06 Nov 1994 08:49:37 GMT"},
        {"Retry-After": "Sun Nov  6 08:49:38 1994", "Date": "Sunday, 06-Nov-94 08:49:37 GMT"},
    ],
)
def test_retry_after_is_obeyed(headers):
    with serving((429, headers)) as server:
        assert get(server) == 200
    assert server.times[1] - server.times[0] >= 1


@pytest.mark.parametrize("value", ["soon", "-5", "", "nan", "Sun, 06 Nov 1994 08:49:37 GMT"])
def test_a_past_or_unreadable_retry_after_asks_for_no_wait(value):
    with serving((503, {"Retry-After": value})) as server:
        assert get(server, replace(POLICY, max_wait=0)) == 200


def test_the_wait_outlasts_the_last_attempt_and_holds_for_other_threads():
    with serving((429, {"Retry-After": "1"})) as server, ThreadPoolExecutor(4) as threads:
        with pytest.raises(InputError):
            get(server, replace(POLICY, attempts=1))
        assert list(threads.map(get, [server] * 4)) == [200] * 4
    assert min(server.times[1:]) - server.times[0] >= 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_wait_fails_requests_to_that_host_alone(as_date):
    value = formatdate(time.time() + 3600, usegmt=True) if as_date else "3600"
    with serving((429, {"Retry-After": value})) as server, serving() as other:
        with pytest.raises(InputError, match=r"HTTP 429; 127.0.0.1:\d+ asked .* 3,\d+ seconds"):
            get(server)
        with pytest.raises(InputError, match="not sent"):
            get(server)
        assert (len(server.times), get(other)) == (1, 200)


def test_requests_resume_when_a_long_wait_is_over():
    impatient = replace(POLICY, max_wait=0.1)
    with serving((429, {"Retry-After": "1"})) as server:
        with pytest.raises(InputError):
            get(server, impatient)
        time.sleep(1)
        assert get(server, impatient) == 200
