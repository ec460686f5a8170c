"""Stretches of an article's text, and finding given words in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# Marks that a writer, or a model that copies them, may swap for one another.
_QUOTATION_MARKS, _DASHES = "\"'‘’“”„«»`", "-‐‑–—"
_TOKEN = re.compile(r"\w+|\S")


@dataclass(frozen=True, order=True)
class Span:
    """Offsets count code points of the article's text, and `end` is exclusive."""

    start: int
    end: int

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def distance(self, other: "Span") -> int:
        return max(0, self.start - other.end, other.start - self.end)

    def words(self, text: str) -> str:
        """What it holds, on one line."""
        return " ".join(text[self.start : self.end].split())


def occurrences(text: str, words: str, within: Span | None = None) -> Iterator[Span]:
    """Where these whole words stand, whatever their case, spacing, quotation marks and dashes."""
    tokens = _TOKEN.findall(words)
    if not tokens:
        return
    within = within or Span(0, len(text))
    opening = r"(?<![^\W_])" if tokens[0][0].isalnum() else ""
    closing = r"(?![^\W_])" if tokens[-1][-1].isalnum() else ""
    pattern = re.compile(opening + r"\s*".join(map(_token_pattern, tokens)) + closing, re.IGNORECASE)
    # One character more, so that a word which runs on past the end is seen to.
    for found in pattern.finditer(text, within.start, within.end + 1):
        if found.end() <= within.end:
            yield Span(*found.span())


def locate(text: str, words: str | None, within: Span) -> Span | None:
    """The first place that has these words, letter for letter if any does."""
    if not words:
        return None
    start = text.find(words, within.start, within.end)
    if start >= 0:
        return Span(start, start + len(words))
    return next(occurrences(text, words, within), None)


def _token_pattern(token: str) -> str:
    for marks in (_QUOTATION_MARKS, _DASHES):
        if token in marks:
            return f"[{re.escape(marks)}]"
    return re.escape(token)
