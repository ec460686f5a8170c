"""A JSON document of any size.

A value that fits the window is decoded whole, and a larger array or object is walked member by
member. Unlike ijson, this knows line numbers, bounds the length of a string, and accepts trailing
commas and the NaN that pandas writes.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from kg.errors import InputError
from kg.read.draft import Draft, File, Item
from kg.read.formats.fields import Fields
from kg.read.formats.json_records import COMMENT, DECODER, items_in, search, too_deep
from kg.read.limits import MAX_JSON_DEPTH, MAX_RECORD_CHARACTERS, too_long
from kg.read.problem import NotAnArticle, Problem
from kg.read.text.charset import as_text

_GAP = re.compile(rf"(?:[\s,]+|{COMMENT})*+")
_MAX_OWN_KEYS = 100


class _Window:
    """The part of the text that is in memory: enough for one record, unless the text ends."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self._ended = False
        self.line = 1

    def next_character(self) -> str:
        """Skips spaces, commas and comments, and shows what follows. Empty at the end."""
        while True:
            self._fill()
            gap = _GAP.match(self._buffer, self._at)
            if not gap or not gap[0]:
                return self._buffer[self._at : self._at + 1]
            self.skip(len(gap[0]))

    def _fill(self) -> None:
        while not self._ended and len(self._buffer) - self._at < MAX_RECORD_CHARACTERS:
            more = self._text.read(MAX_RECORD_CHARACTERS // 4)
            self._buffer = self._buffer[self._at :] + more
            self._at = 0
            self._ended = not more

    def skip(self, size: int = 1) -> None:
        self.line += self._buffer.count("\n", self._at, self._at + size)
        self._at += size

    def value(self) -> object:
        try:
            value, end = DECODER.raw_decode(self._buffer, self._at)
        except RecursionError:
            raise too_deep() from None
        except ValueError as error:
            if not self._ended and "Unterminated" in str(error):
                raise too_long() from None
            raise InputError(f"not valid JSON: {getattr(error, 'msg', error)}") from None
        self.skip(end - self._at)
        return value


def read_json(file: File) -> Iterator[Item]:
    items = _Walk(file).document()
    first = list(islice(items, 2))
    if not first:
        raise NotAnArticle("the file holds no articles")
    if len(first) == 1 and isinstance(first[0], Draft):
        first = [replace(first[0], file_name=file.name)]
    yield from chain(first, items)


class _Walk:
    def __init__(self, file: File) -> None:
        self._window = _Window(as_text(file.stream, file.charset))
        self._fields = Fields(file.columns)
        self._name = file.where

    def document(self) -> Iterator[Item]:
        try:
            while self._window.next_character():
                yield from self._value(0, expected=True)
        except InputError as error:
            yield Problem.from_error(self._where(), error)

    def _where(self) -> str:
        return f"{self._name}:{self._window.line}"

    def _value(
        self,
        depth: int,
        *,
        expected: bool,
        parent: dict[str, object] | None = None,
        key: str = "",
    ) -> Iterator[Item]:
        """The articles in the next value.

        A value with none is reported if `expected`, or else kept in `parent` under `key`.
        """
        if depth > MAX_JSON_DEPTH:
            raise too_deep()
        opening, where = self._window.next_character(), self._where()
        if opening == "[" and depth == 0:
            yield from self._array(depth)
            return
        try:
            value = self._window.value()
        except InputError:
            # It is too large or broken, but its members may still be read one by one.
            if opening not in ("[", "{"):
                raise
            yield from self._array(depth) if opening == "[" else self._object(depth, where)
            return
        find = items_in if expected else search
        found = find(value, self._fields, where)
        if not found and parent is not None and len(parent) < _MAX_OWN_KEYS:
            parent[key] = value
        yield from found

    def _array(self, depth: int) -> Iterator[Item]:
        self._window.skip()
        while self._window.next_character() != "]":
            yield from self._value(depth + 1, expected=True)
        self._window.skip()

    def _object(self, depth: int, where: str) -> Iterator[Item]:
        own: dict[str, object] = {}  # The members that hold no articles: they may make one.
        is_wrapper = False
        self._window.skip()
        while self._window.next_character() != "}":
            key = self._window.value()
            if not isinstance(key, str) or self._window.next_character() != ":":
                raise InputError("not valid JSON: a key and a colon are expected")
            self._window.skip()
            for item in self._value(depth + 1, expected=False, parent=own, key=key):
                is_wrapper = True
                yield item
        self._window.skip()
        if not is_wrapper or self._fields.has_text(own):
            yield from items_in(own, self._fields, where)
