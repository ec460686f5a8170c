"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from kg.errors import InputError
from kg.read.limits import MAX_BLANK_LINES, MAX_RECORD_CHARACTERS

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"""<(?:meta[^<>]{0,200}charset|\?xml[^<>]{0,100}encoding)\s*=\s*["']?([\w-]+)""", re.I)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_AS_WINDOWS = "parley-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Deciding byte by byte needs no look ahead, and reads a file that was pasted together from both encodings."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    bad = error.object[error.start : error.end]
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in bad), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def decode(data: bytes, charset: str | None = None) -> str:
    return data.decode(*_codec(data[:65_536], charset))


def as_text(stream: io.BufferedReader, charset: str | None = None) -> IO[str]:
    return io.TextIOWrapper(stream, *_codec(stream.peek(), charset), newline="")


def lines(text: IO[str]) -> Iterator[str]:
    """Each line. One that is over the limit is cut just past it, and the rest of it is never held in memory."""
    blank = 0
    while line := text.readline(MAX_RECORD_CHARACTERS + 1):
        if (blank := blank + 1 if line.isspace() else 0) > MAX_BLANK_LINES:
            raise InputError(f"more blank lines in a row than the limit of {MAX_BLANK_LINES:,}")
        yield line
        while len(line) > MAX_RECORD_CHARACTERS and not line.endswith(("\n", "\r")):
            line = text.readline(MAX_RECORD_CHARACTERS + 1)


def is_binary(text: str) -> bool:
    return len(_CONTROL.findall(text)) > 2 + len(text) // 50


def _codec(head: bytes, charset: str | None) -> tuple[str, str]:
    encoding = _marked(head) or _declared(head, charset) or "utf-8"
    return encoding, _AS_WINDOWS if encoding.startswith("utf-8") else "replace"


def _marked(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, English in UTF-16 shows itself by a zero in every other byte.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 and min(even, odd) < len(head) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _declared(head: bytes, charset: str | None) -> str | None:
    """A declared legacy encoding. Western ones and UTF-8 are so often mislabelled that the bytes decide instead."""
    found = _DECLARED.search(head[:4_096])
    name = charset or (found[1].decode() if found else "utf-8")
    try:
        readable = b"<a>".decode(name) == "<a>"
    except (LookupError, ValueError):
        return None
    return name if readable and codecs.lookup(name).name not in ("utf-8", "ascii", "iso8859-1", "cp1252") else None
