"""How much input Parley accepts. All are far above real news, and docs/inputs.md states each."""

from collections.abc import Iterator
from typing import IO

from kg.errors import InputError

MEGABYTE = 1_000_000

MAX_CHARACTERS = 500_000
MAX_FIELD_CHARACTERS = 1_000  # An id, a title or a publisher.
MAX_URL_CHARACTERS = 8_000
MAX_RECORD_CHARACTERS = 4_000_000  # A row, a JSON value or a text file, with its markup.
MAX_DOCUMENT_BYTES = 50 * MEGABYTE  # What is read whole: a page, a feed, a PDF or a download.
MAX_BLANK_LINES = 100_000  # In a row.
MAX_FAILURES = 10_000  # In a row, in one file.
MAX_PDF_PAGES = 500
MAX_ELEMENTS = 50_000
MAX_ELEMENT_DEPTH = 250
MAX_JSON_DEPTH = 20
MAX_ARCHIVE_DEPTH = 4
# News packs to a fifth of its size, and a decompression bomb to a thousandth.
MAX_UNPACKED_RATIO = 250
FREELY_UNPACKED_BYTES = 32 * MEGABYTE


def read_whole(stream: IO[bytes]) -> bytes:
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    check_document_size(len(data))
    return data


def lines(text: IO[str]) -> Iterator[str]:
    """Each line. One that is over the limit is cut just past it, and its rest is dropped."""
    blank_lines = 0
    while line := text.readline(MAX_RECORD_CHARACTERS + 1):
        blank_lines = blank_lines + 1 if line.isspace() else 0
        if blank_lines > MAX_BLANK_LINES:
            raise InputError(f"more blank lines in a row than the limit of {MAX_BLANK_LINES:,}")
        yield line
        while len(line) > MAX_RECORD_CHARACTERS and not line.endswith(("\n", "\r")):
            line = text.readline(MAX_RECORD_CHARACTERS + 1)


def check_document_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        megabytes = MAX_DOCUMENT_BYTES // MEGABYTE
        raise InputError(f"larger than the limit of {megabytes} MB for one document")


def check_unpacked_size(unpacked: int, packed: int) -> None:
    if unpacked > FREELY_UNPACKED_BYTES + MAX_UNPACKED_RATIO * packed:
        raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_RATIO} times its size")


def too_long() -> InputError:
    return InputError(f"longer than the limit of {MAX_CHARACTERS:,} characters for one article")
