"""Where quotations open and close."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kg.extract.nlp.sentence import Sentence

_DOUBLE = re.compile(r"``|''|[\"“”„«»]")
_SINGLE = re.compile(r"(?<![\w.,!?])['‘](?=\w)(.{2,600}?)(?:(?<=[.,!?])['’]|(?<=\w)['’](?!\w))")


@dataclass(frozen=True)
class Quote:
    """The words between the marks."""

    start: int
    end: int
    closed: bool = True


def mark_quotes(sentences: Sequence[Sentence]) -> list[Quote]:
    quotes: list[Quote] = []
    for _, group in groupby(sentences, lambda sentence: sentence.paragraph):
        paragraph = list(group)
        text, start, end = paragraph[0].source, paragraph[0].start, paragraph[-1].end
        # Two-character marks are parsed as one, so they may stick out of the paragraph.
        start, end = start - text.startswith("``", max(start - 1, 0)), end + text.startswith("''", end - 1)
        double = list(_double(text, start, end))
        single = [Quote(*found.span(1)) for found in _SINGLE.finditer(text, start, end)]
        outer = [quote for quote in single if not any(d.start <= quote.start <= d.end for d in double)]
        inner = [d for d in double if any(quote.start < d.start < quote.end for quote in outer)]
        quotes += sorted({*double, *outer} - {*inner}, key=lambda quote: quote.start)
    starts = [quote.start for quote in quotes]
    for sentence in sentences:
        for unit in sentence.units:
            index = bisect_right(starts, unit.start) - 1
            unit.quoted = index >= 0 and unit.end <= quotes[index].end
    return quotes


def _double(text: str, start: int, end: int) -> Iterator[Quote]:
    """A mark's neighbours decide whether it opens, so that a stray one does not turn the rest inside out."""
    opened: int | None = None
    for mark in _DOUBLE.finditer(text, start, end):
        before = text[mark.start() - 1] if mark.start() > start else " "
        after = text[mark.end()] if mark.end() < end else " "
        if mark[0] in ("``", "“", "„", "«"):
            opens = True
        elif mark[0] in ("''", "”", "»") or after in " \n.,;:)":
            opens = False
        else:
            # In 'said. "Next' a mark opens; with one open and a full stop before it, its space was misplaced.
            opens = opened is None or (before in " \n(" and not text.endswith((". ", "? ", "! "), 0, mark.start()))
        if opens:
            opened = mark.end()
        elif opened is not None:
            yield Quote(opened, mark.start())
            opened = None
    if opened is not None and opened < end:
        yield Quote(opened, end, closed=False)
