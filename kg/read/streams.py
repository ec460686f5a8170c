"""Byte streams that can be peeked at, and that stop at a decompression bomb."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from kg.read.limits import check_unpacked_size

HEAD_BYTES = 65_536


class UnpackBudget:
    """Limits what a file unpacks to, over all its members and layers, by how much of it is read."""

    def __init__(self, outermost: IO[bytes]) -> None:
        self._outermost = outermost
        self._packed = self._unpacked = 0

    def spend(self, size: int) -> None:
        self._packed = max(self._packed, self._outermost.tell())
        self._unpacked += size
        check_unpacked_size(self._unpacked, self._packed)


class _View(io.RawIOBase):
    """Reads another stream, and leaves it open."""

    def __init__(self, inner: Any, budget: UnpackBudget | None) -> None:
        self._inner, self._budget = inner, budget
        self._error: Exception | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._budget is None  # Seeking in packed data would unpack it again and again.

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._inner.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer, so that a peek sees enough. An error waits for the bytes before it."""
        size = 0
        read = getattr(self._inner, "read1", self._inner.read)
        try:
            while size < len(buffer) and not self._error:
                data = read(min(len(buffer) - size, HEAD_BYTES))
                if not data:
                    break
                if self._budget:
                    self._budget.spend(len(data))
                buffer[size : size + len(data)] = data
                size += len(data)
        except Exception as error:
            self._error = error
        if self._error and not size:
            raise self._error
        return size


class Chunks(io.RawIOBase):
    """The chunks of an iterator as one stream."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size] = self._unread[:size]
        self._unread = self._unread[size:]
        return size


def buffered(stream: Any, budget: UnpackBudget | None = None) -> io.BufferedReader:
    """A stream whose `peek` shows its head. Give the budget if reading it unpacks something."""
    return io.BufferedReader(_View(stream, budget), HEAD_BYTES)


@contextmanager
def seekable(stream: IO[bytes]) -> Iterator[io.BufferedReader]:
    """The stream itself, or a copy on disk of a pipe or of packed data."""
    if stream.seekable():
        yield buffered(stream)
        return
    with TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield buffered(copy)
