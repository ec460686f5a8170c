"""Paragraphs from lines on a page, which is all that a PDF records."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from kg.read.text.wrapping import ends_sentence, is_hyphenated, joint, words_in

_PAGE_NUMBER = re.compile(r"(?:page |[-–] ?)?\d{1,3}(?: ?(?:of|/) ?\d+| ?[-–])?", re.IGNORECASE)
_PRINTED_AT = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? \d\d?:\d\d")  # A browser stamps each page that it prints.


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    in_margin: bool


def as_paragraphs(pages: list[list[Line]]) -> str:
    lines = _without_running_heads(pages)
    steps = [above.bottom - line.bottom for above, line in pairwise(lines) if line.text[0].islower()]
    leading = median_low([step for step in steps if step > 0] or [float("inf")])
    margins: dict[int, float] = {}
    for line in lines:
        margins[_column(line)] = max(margins.get(_column(line), 0), line.right)
    words = words_in(" ".join(line.text for line in lines))
    parts = []
    for line, following in pairwise(lines):
        if not _continues(line, following, leading, margins[_column(line)]):
            parts.append(f"{line.text}\n\n")
        elif is_hyphenated(line.text, following.text, words):
            parts.append(line.text[:-1])
        else:
            parts.append(line.text + joint(line.text))
    return "".join([*parts, *(line.text for line in lines[-1:])])


def _column(line: Line) -> int:
    return int(line.left // 100)


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    repeats = Counter(text for page in pages for text in {shape(line) for line in page if line.in_margin})

    def is_running(line: Line) -> bool:
        repeated = repeats[shape(line)] > max(1, len(pages) / 2)
        return bool(repeated or _PAGE_NUMBER.fullmatch(line.text) or _PRINTED_AT.match(line.text))

    return [line for page in pages for line in page if not (line.in_margin and is_running(line))]


def _continues(line: Line, following: Line, leading: float, margin: float) -> bool:
    if abs(line.height - following.height) > 0.15 * line.height:
        return False
    if following.text[0].islower() and not following.text.startswith("http"):
        return True
    if line.bottom - following.bottom > 1.2 * min(leading * max(1, line.height / 12), 2.2 * line.height):
        return False
    # The line was wrapped if the next word would not have fitted on it.
    width = line.right - line.left
    next_word = (len(following.text.split()[0]) + 1) * width / len(line.text)
    slack = 0 if ends_sentence(line.text) else 0.15 * (margin - line.left)
    return line.right + next_word + slack >= margin
