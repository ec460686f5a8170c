"""Paragraphs from lines on a page, which is all that a PDF records."""

import re
from collections import Counter
from itertools import chain, pairwise
from statistics import median_low
from typing import NamedTuple

from kg.read.text.wrapping import ends_sentence, is_hyphenated, separator_after, words_in

_PAGE_NUMBER = re.compile(r"(?:page |[-–] ?)?\d{1,3}(?: ?(?:of|/) ?\d+| ?[-–])?", re.IGNORECASE)
# A browser stamps the time on each page that it prints.
_PRINTED_AT = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? \d\d?:\d\d")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    in_margin: bool


def as_paragraphs(pages: list[list[Line]]) -> str:
    lines = _without_running_heads(pages)
    if not lines:
        return ""
    spacing = _line_spacing(lines)
    margins: dict[int, float] = {}
    for line in lines:
        margins[_column(line)] = max(margins.get(_column(line), 0), line.right)
    words = words_in(" ".join(line.text for line in lines))
    parts = []
    for line, following in pairwise(lines):
        if not _continues(line, following, spacing, margins[_column(line)]):
            parts.append(f"{line.text}\n\n")
        elif is_hyphenated(line.text, following.text, words):
            parts.append(line.text[:-1])
        else:
            parts.append(line.text + separator_after(line.text))
    return "".join(parts) + lines[-1].text


def _line_spacing(lines: list[Line]) -> float:
    """The usual step between two lines of one sentence."""
    steps = []
    for above, line in pairwise(lines):
        if line.text[0].islower() and above.bottom > line.bottom:
            steps.append(above.bottom - line.bottom)
    return median_low(steps) if steps else float("inf")


def _column(line: Line) -> int:
    return int(line.left // 100)


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    """The lines of all pages, without page numbers and what most pages repeat in a margin."""
    pages_with: Counter[str] = Counter()
    for page in pages:
        pages_with.update({_masked(line) for line in page if line.in_margin})
    kept = []
    for line in chain.from_iterable(pages):
        is_repeated = pages_with[_masked(line)] > max(1, len(pages) / 2)
        is_stamp = _PAGE_NUMBER.fullmatch(line.text) or _PRINTED_AT.match(line.text)
        if not (line.in_margin and (is_repeated or is_stamp)):
            kept.append(line)
    return kept


def _masked(line: Line) -> str:
    """The text with all numbers alike, since a running head may hold the page's number."""
    return re.sub(r"\d+", "0", line.text)


def _continues(line: Line, following: Line, spacing: float, margin: float) -> bool:
    if abs(line.height - following.height) > 0.15 * line.height:
        return False
    if following.text[0].islower() and not following.text.startswith("http"):
        return True
    usual_step = min(spacing * max(1, line.height / 12), 2.2 * line.height)
    if line.bottom - following.bottom > 1.2 * usual_step:
        return False
    # The line was wrapped if the next word would not have fitted on it.
    width = line.right - line.left
    next_word = (len(following.text.split()[0]) + 1) * width / len(line.text)
    slack = 0 if ends_sentence(line.text) else 0.15 * (margin - line.left)
    return line.right + next_word + slack >= margin
