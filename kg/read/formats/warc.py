"""Web archives."""

import io
from collections.abc import Iterator
from email.message import Message
from gzip import BadGzipFile
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from kg.errors import InputError
from kg.read.draft import File
from kg.read.limits import read_whole
from kg.read.problem import NotAnArticle, Problem
from kg.read.streams import UnpackBudget, buffered
from kg.read.web.addresses import without_tracking

_CONTENT_RECORDS = ("response", "resource", "conversion")
_DOCUMENTS = ("text/html", "application/xhtml+xml", "application/pdf", "text/plain")


class _StrictStream:
    """warcio takes the EOFError of a truncated gzip for the proper end of the archive."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        try:
            return self._stream.read1(size)
        except EOFError as error:
            raise BadGzipFile(error) from None


def captures(file: File, budget: UnpackBudget) -> Iterator[File | Problem]:
    """The documents in an archive. Requests, redirects, images and scripts pass unreported."""
    empty = True
    try:
        for number, record in enumerate(WARCIterator(_StrictStream(file.stream)), 1):
            url = (record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>")
            where = f"{file.where} record {number} ({url[:200]})"
            capture = _capture(record, where, url, budget)
            if capture:
                empty = False
                yield capture
    except ArchiveLoadFailed as error:
        raise InputError(f"a broken archive: {' '.join(str(error).split())[:200]}") from None
    if empty:
        raise NotAnArticle("the archive holds no pages")


def _capture(record: Any, where: str, url: str, budget: UnpackBudget) -> File | Problem | None:
    if record.length is None:
        return Problem(where, "a broken archive: the record has no length")
    http = record.http_headers
    header = Message()
    header["Content-Type"] = (http or record.rec_headers).get_header("Content-Type") or "text/html"
    status = http.get_statuscode() if http else "200"
    is_document = record.rec_type in _CONTENT_RECORDS and header.get_content_type() in _DOCUMENTS
    is_page_address = url.startswith("http") and not url.endswith("/robots.txt")
    if not is_document or not is_page_address or status.startswith("3"):
        return None
    if status != "200":
        return Problem(where, f"the archived answer is HTTP {status}", skipped=True)
    try:
        data = read_whole(buffered(record.content_stream(), budget))
    except InputError as error:
        return Problem.from_error(where, error)
    record.raw_stream.read(1_000)  # What may follow the last chunk.
    if record.raw_stream.limit or record.rec_headers.get_header("WARC-Truncated"):
        return Problem(where, "a broken archive: the record is cut short")
    return File(
        stream=buffered(io.BytesIO(data)),
        where=where,
        url=without_tracking(url),
        media_type=header.get_content_type(),
        charset=header.get_content_charset(),
    )
