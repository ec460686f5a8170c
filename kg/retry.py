"""Sending a request again after a transient failure, and obeying a server's `Retry-After`.

The number of attempts is each caller's: `read/web/client.py`, `store/remote/connection.py` and
`extract/readers/llm/client.py`.
"""

import re
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import TypeVar
from urllib.parse import urlsplit

import tenacity

from kg.errors import ParleyError

TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)

T = TypeVar("T")
Headers = Mapping[str, str] | Message

# When each host may be contacted again, on the monotonic clock. All policies and threads share it.
_blocked_until: dict[str, float] = {}
_lock = threading.Lock()


class TransientError(Exception):
    """The same request may succeed later. Give the response's headers, if there was a response."""

    def __init__(self, message: str, headers: Headers | None = None) -> None:
        super().__init__(message)
        self.retry_after = _retry_after(headers) if headers else 0.0


@dataclass(frozen=True, kw_only=True)
class RetryPolicy:
    """How often to try, and how long to wait. Threads can share one policy."""

    error: type[ParleyError]
    """What to raise on giving up."""
    attempts: int
    first_pause: float
    """Seconds before the second attempt. Each further pause is twice as long."""
    max_wait: float = 30
    """The longest `Retry-After` to wait for. While more is left, requests fail at once."""

    def call(self, url: str, send: Callable[[], T]) -> T:
        """The result of `send`, which makes one request to `url` and may raise `TransientError`."""
        backoff = tenacity.wait_exponential(multiplier=self.first_pause)
        jitter = tenacity.wait_random(0, self.first_pause / 4)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=tenacity.stop_after_attempt(self.attempts),
            wait=backoff + jitter,
            reraise=True,
        )
        try:
            result: T = retrying(self._attempt, _host(url), send)
        except TransientError as failure:
            raise self.error(f"{failure} (tried {self.attempts} times)") from None
        return result

    def _attempt(self, host: str, send: Callable[[], T]) -> T:
        self._wait_for(host)
        try:
            return send()
        except TransientError as failure:
            _block(host, failure.retry_after)
            if failure.retry_after > self.max_wait:
                raise self.error(f"{failure}; {_notice(host, failure.retry_after)}") from None
            raise

    def _wait_for(self, host: str) -> None:
        # Another thread may be told to wait longer while this one sleeps.
        while (seconds := _blocked_until.get(host, 0) - time.monotonic()) > 0:
            if seconds > self.max_wait:
                raise self.error(f"not sent: {_notice(host, seconds)}")
            time.sleep(seconds)


def _host(url: str) -> str:
    """The host, with its port if one is given: servers on one machine do not share their limits."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()


def _block(host: str, seconds: float) -> None:
    with _lock:
        _blocked_until[host] = max(_blocked_until.get(host, 0), time.monotonic() + seconds)


def _notice(host: str, seconds: float) -> str:
    return f"{host} asked for no requests in the next {seconds:,.0f} seconds (Retry-After)"


def _retry_after(headers: Headers) -> float:
    """The seconds that a response asks for. Zero if it asks for none, or cannot be understood."""
    value = headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    until = _timestamp(value)
    if until is None:
        return 0
    # The date is on the server's clock, which may differ from ours.
    now = _timestamp(headers.get("Date", "")) or time.time()
    return max(0, until - now)


def _timestamp(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
