"""Shows a mistake in the user's own text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from unicodedata import combining, east_asian_width

_BEFORE, _AFTER, _QUOTED = 50, 25, 60


@dataclass(frozen=True)
class Mistake:
    offset: int
    message: str

    def shown_in(self, query: str) -> str:
        """Three lines: the place and the message, the query's line, and a caret."""
        lines = re.split(r"\r\n?|\n", query[: self.offset])
        before = lines[-1]
        after = re.split(r"[\r\n]", query[self.offset :], maxsplit=1)[0]
        left = _visible(before if len(before) <= _BEFORE else f"…{before[-_BEFORE:]}")
        right = _visible(after if len(after) <= _AFTER else f"{after[:_AFTER]}…")
        place = f"line {len(lines)}, column {len(before) + 1}"
        return f"{place}: {self.message}\n  {left}{right}\n  {' ' * sum(map(_width, left))}^"


def short(text: str) -> str:
    return _visible(text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…")


def near_matches(word: str, known: Iterable[str]) -> list[str]:
    """The nearest first, whatever their case. Of `Release` and `release`, the one that starts as the word does."""
    ordered = sorted(known, key=lambda each: (each[:1].isupper() == word[:1].isupper(), each))
    spellings = {each.lower(): each for each in ordered}
    typed = word[:_QUOTED].lower()
    matches = get_close_matches(typed, spellings, cutoff=0.65)
    matches.sort(key=lambda match: sorted(match) != sorted(typed))  # Swapped letters are the likeliest slip.
    return [spellings[match] for match in matches]


def suggestion(word: str, known: Iterable[str], form: str) -> str:
    """A sentence to append, with the nearest match in place of the `{}` of `form`. It is empty if none is near."""
    matches = near_matches(word, known)
    return f" Did you mean {form.format(matches[0])}?" if matches else ""


def _visible(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _width(character: str) -> int:
    if combining(character):
        return 0
    return 2 if east_asian_width(character) in ("W", "F") else 1
