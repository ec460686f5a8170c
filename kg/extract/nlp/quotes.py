"""Finds where quotations open and close."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kg.extract.nlp.sentence import Sentence

_DOUBLE = re.compile(r"``|''|[\"“”„«»]")
_OPENING = ("``", "“", "„", "«")
_CLOSING = ("''", "”", "»")
_SINGLE = re.compile(r"(?<![\w.,!?])['‘](?=\w)(.{2,600}?)(?:(?<=[.,!?])['’]|(?<=\w)['’](?!\w))")


@dataclass(frozen=True)
class Quote:
    """The offsets of the text between the quotation marks."""

    start: int
    end: int
    closed: bool = True


def mark_quotes(sentences: Sequence[Sentence]) -> list[Quote]:
    """Returns the outermost quotations in order, and sets `quoted` on the units inside them."""
    quotes: list[Quote] = []
    for _, paragraph in groupby(sentences, lambda sentence: sentence.paragraph):
        quotes += _quotes_in(list(paragraph))
    starts = [quote.start for quote in quotes]
    for sentence in sentences:
        for unit in sentence.units:
            index = bisect_right(starts, unit.start) - 1
            unit.quoted = index >= 0 and unit.end <= quotes[index].end
    return quotes


def _quotes_in(paragraph: list[Sentence]) -> list[Quote]:
    text, start, end = paragraph[0].source, paragraph[0].start, paragraph[-1].end
    # A mark of two characters is parsed as one, so the other may lie outside the paragraph.
    if text.startswith("``", max(start - 1, 0)):
        start -= 1
    if text.startswith("''", end - 1):
        end += 1
    doubles = list(_double_quotes(text, start, end))
    singles = []
    for found in _SINGLE.finditer(text, start, end):
        single = Quote(*found.span(1))
        if not any(double.start <= single.start <= double.end for double in doubles):
            singles.append(single)
    outermost = list(singles)
    for double in doubles:
        if not any(single.start < double.start < single.end for single in singles):
            outermost.append(double)
    return sorted(outermost, key=lambda quote: quote.start)


def _double_quotes(text: str, start: int, end: int) -> Iterator[Quote]:
    opened: int | None = None
    for mark in _DOUBLE.finditer(text, start, end):
        if _opens(mark, start, end, inside=opened is not None):
            opened = mark.end()
        elif opened is not None:
            yield Quote(opened, mark.start())
            opened = None
    if opened is not None and opened < end:
        yield Quote(opened, end, closed=False)


def _opens(mark: re.Match[str], start: int, end: int, *, inside: bool) -> bool:
    """A straight mark is judged by its neighbours, so that a stray one does not invert the rest.

    `start` and `end` are the paragraph's, and `inside` is whether a quotation is open.
    """
    if mark[0] in _OPENING:
        return True
    text = mark.string
    after = text[mark.end()] if mark.end() < end else " "
    if mark[0] in _CLOSING or after in " \n.,;:)":
        return False
    if not inside:
        return True
    if text.endswith((". ", "? ", "! "), 0, mark.start()):
        return False  # A closing mark with its space on the wrong side: "We won. "He left.
    before = text[mark.start() - 1] if mark.start() > start else " "
    return before in " \n("
