"""The questions that an article becomes: the one prompt, and the article in parts that fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from kg.records import Article, digest

# About 3,000 tokens. With the prompt and the answer, a part fits a context of 8,192.
PART_CHARACTERS = 12_000
_OVERLAP_CHARACTERS = 1_000
_HEADLINE_CHARACTERS = 300
_BREAK = re.compile(r"\n+|(?<=[a-z]{2}[.!?])[\"”]? +")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True)
class Question:
    """One part of one article. `start` and `end` say which part of its text."""

    article: str
    start: int
    end: int
    message: str

    @property
    def id(self) -> str:
        """Changes with the article, its words and the prompt, so an answer fits only its own."""
        return "parley-" + digest(self.article, prompt(), self.message, length=32)

    @property
    def messages(self) -> list[dict[str, str]]:
        # The article has a message to itself, so there is no delimiter for its text to close.
        return [{"role": "system", "content": prompt()}, {"role": "user", "content": self.message}]


@cache
def prompt() -> str:
    return Path(__file__).with_name("prompt.md").read_text("utf-8")


def questions(article: Article) -> list[Question]:
    heading = _heading(article)
    return [
        Question(article.id, start, end, f"{heading}\n\n{article.text[start:end]}")
        for start, end in _parts(article.text)
    ]


def _heading(article: Article) -> str:
    lines = [f"Published: {_published(article.date)}"]
    if article.title:
        lines.append(f"Headline: {article.title[:_HEADLINE_CHARACTERS]}")
    return "\n".join(lines)


def _published(value: str | None) -> str:
    """With its weekday, which models work out badly and need for "on Tuesday"."""
    if value is None or len(value) < len("YYYY-MM-DD"):
        return value or "unknown"
    return f"{_WEEKDAYS[date.fromisoformat(value).weekday()]} {value}"


def _parts(text: str) -> Iterator[tuple[int, int]]:
    """Parts overlap, so that a sentence near a cut is also read with those before it."""
    start = 0
    while len(text) - start > PART_CHARACTERS:
        end = _break_before(text, start + PART_CHARACTERS)
        yield start, end
        start = _break_before(text, end - _OVERLAP_CHARACTERS)
    yield start, len(text)


def _break_before(text: str, limit: int) -> int:
    """The last start of a sentence shortly before the limit, else the limit itself."""
    breaks = _BREAK.finditer(text, limit - _OVERLAP_CHARACTERS, limit)
    return max((found.end() for found in breaks), default=limit)
