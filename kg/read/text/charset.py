"""Bytes to text, in the encoding that charset-normalizer picks from a few candidates."""

import codecs
import io
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from charset_normalizer import from_bytes

from kg.errors import InputError
from kg.read.streams import Chunks

_DECLARATION = re.compile(
    rb"""<(?:meta[^<>]{0,200}charset|\?xml[^<>]{0,100}encoding)\s*=\s*["']?([\w-]+)""",
    re.IGNORECASE,
)


class EncodingError(InputError):
    def __init__(self) -> None:
        known = "UTF-8, UTF-16, Windows-1252 or a declared encoding"
        super().__init__(f"not all in {known}; save it as UTF-8")


def decode(data: bytes, charset: str | None = None) -> str:
    """The text of a whole document. `charset` is what its server declared."""
    return data.decode(_encoding(data, charset))


def head_text(stream: io.BufferedReader, charset: str | None = None) -> str:
    """The start of a stream, which is left unread. Its last characters may be wrong."""
    head = stream.peek()
    return head.decode(_encoding(_whole_characters(head), charset), "replace")


def as_text(stream: io.BufferedReader, charset: str | None = None) -> IO[str]:
    """The text of a stream of any length."""
    utf8 = Chunks(text.encode() for text in _decoded_blocks(stream, charset))
    return io.TextIOWrapper(io.BufferedReader(utf8), "utf-8", newline="")


def _encoding(data: bytes, charset: str | None) -> str:
    # With a free choice, the library reads Windows-1252 "Muñoz" as "Muńoz", or as UTF-16.
    legacy = _declared(data, charset) or "cp1252"
    candidates = ["ascii", "utf_8", "utf_16", "utf_32", legacy]
    if data.count(0) > len(data) / 4:  # In UTF-16, every other byte of English is zero.
        candidates += ["utf_16_le", "utf_16_be"]
    # The default threshold would refuse a short text that is rich in punctuation.
    matches = from_bytes(
        data,
        cp_isolation=candidates,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    if not matches:
        raise EncodingError
    # Bytes are hardly ever valid Unicode by accident, so that counts for more than the ranking.
    match = min(matches, key=lambda match: not match.encoding.startswith(("ascii", "utf")))
    return "utf_8_sig" if match.encoding == "utf_8" and match.bom else match.encoding


def _declared(data: bytes, charset: str | None) -> str | None:
    """The legacy encoding that a server or page names. Latin-1 and ASCII stand for Windows-1252."""
    declaration = _DECLARATION.search(data[:4_096])
    label = charset or (declaration[1].decode() if declaration else "")
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return None
    return None if name in ("ascii", "iso8859-1") or name.startswith("utf") else name


def _decoded_blocks(stream: io.BufferedReader, charset: str | None) -> Iterator[str]:
    """The first block that is not plain ASCII settles the encoding, however late it comes."""
    block = stream.read1()
    while True:
        sample = _whole_characters(block)
        encoding = _encoding(sample, charset)
        if encoding != "ascii" or not block:
            break
        yield sample.decode("ascii")
        block = block[len(sample) :] + stream.read1()
    try:
        yield from codecs.iterdecode(chain([block], iter(stream.read1, b"")), encoding)
    except UnicodeError:
        raise EncodingError from None


def _whole_characters(block: bytes) -> bytes:
    """A block up to a late space, line break or zero, so that no character is cut in two."""
    for end in range(len(block) // 4 * 4, 0, -4):
        if block[end - 1] <= ord(" "):
            return block[:end]
    return block
