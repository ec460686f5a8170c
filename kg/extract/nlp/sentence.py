"""A parsed sentence as a row of units, which patterns match and annotators merge."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kg.extract.nlp.patterns import WIDTH, compiled, family, sketch_line
from kg.extract.nlp.referent import Referent
from kg.records import Evidence, Quantity

if TYPE_CHECKING:
    from spacy.tokens import Token

_LOOK_BACK = 30
_END = sys.maxsize


@dataclass(eq=False, slots=True)
class Unit:
    """A word, or the words of one name, number or date. Offsets are into the article's text."""

    form: str
    text: str
    start: int
    end: int
    tokens: list[Token]
    line: str
    referent: Referent | None = None
    antecedent: Referent | None = None
    quantity: Quantity | None = None
    quoted: bool = False

    @property
    def head(self) -> Token:
        """The word through which the unit hangs in the parse."""
        first, last = self.tokens[0].i, self.tokens[-1].i
        return next((t for t in reversed(self.tokens) if not first <= t.head.i <= last or t.head == t), self.tokens[-1])

    @property
    def side(self) -> Referent | None:
        return self.referent.side if self.referent else None


@dataclass(frozen=True, slots=True)
class Match:
    """A run of units, as positions in the sentence."""

    start: int
    end: int
    groups: dict[str, Match]

    def get(self, name: str) -> Match | None:
        return self.groups.get(name)


class Sentence:
    def __init__(self, source: str, units: list[Unit], paragraph: int, number: int) -> None:
        self.source, self.units, self.paragraph, self.number = source, units, paragraph, number
        self.start, self.end = units[0].start, units[-1].end
        self._sketch = "".join([unit.line for unit in units])

    def __len__(self) -> int:
        return len(self.units)

    def __getitem__(self, position: int) -> Unit:
        return self.units[position]

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.start, self.end, self.source[self.start : self.end])

    def form(self, position: int) -> str:
        return self.units[position].form if 0 <= position < len(self.units) else ""

    def text(self, start: int, end: int) -> str:
        end = min(end, len(self.units))
        return " ".join(self.source[self[start].start : self[end - 1].end].split()) if start < end else ""

    def words(self, match: Match) -> str:
        return self.text(match.start, match.end)

    def position(self, token: Token) -> int:
        return max(0, bisect_right(self.units, token.i, key=lambda unit: unit.tokens[0].i) - 1)

    def referents(self, match: Match | None) -> list[Referent]:
        return [unit.referent for unit in self.units[match.start : match.end] if unit.referent] if match else []

    def meant(self, match: Match | None) -> list[Referent]:
        """The referents, and whom "it" or "their" stands for."""
        units = self.units[match.start : match.end] if match else []
        return [referent for unit in units if (referent := unit.referent or unit.antecedent)]

    def merge(self, start: int, end: int, form: str, referent: Referent | None = None) -> Unit:
        """Makes one unit of several. Later positions shift, so merge from the right."""
        units = self.units[start:end]
        tokens = [token for unit in units for token in unit.tokens]
        line = sketch_line(form, form, form, False)
        merged = Unit(form, self.text(start, end), units[0].start, units[-1].end, tokens, line, referent)
        merged.quoted = units[0].quoted
        self.units[start:end] = [merged]
        self._sketch = "".join([unit.line for unit in self.units])
        return merged

    # A regular expression keeps its window within the sketch, so positions out of range need no check.
    def find(self, name: str, start: int = 0, end: int | None = None) -> Iterator[Match]:
        return map(_match, compiled(name).finditer(self._sketch, start * WIDTH, _END if end is None else end * WIDTH))

    def first(self, name: str, start: int = 0, end: int | None = None) -> Match | None:
        found = compiled(name).search(self._sketch, start * WIDTH, _END if end is None else end * WIDTH)
        return _match(found) if found else None

    def backwards(self, name: str) -> list[Match]:
        """The matches from right to left, for merging."""
        return list(self.find(name))[::-1]

    def at(self, name: str, position: int) -> Match | None:
        """The match that starts at this position."""
        found = compiled(name).match(self._sketch, position * WIDTH) if position >= 0 else None
        return _match(found) if found else None

    def before(self, name: str, position: int, start: int = 0) -> Match | None:
        """The longest match that ends just before this position."""
        earliest = max(start, position - _LOOK_BACK)
        found = compiled(name, to_the_end=True).search(self._sketch, earliest * WIDTH, position * WIDTH)
        return _match(found) if found else None

    def which(self, table: str, position: int) -> tuple[str, Match] | None:
        """The first pattern of a table that starts at this position, by its own name."""
        for name in family(table):
            if match := self.at(name, position):
                return name.rpartition(".")[2], match
        return None


def _match(found: re.Match[str]) -> Match:
    def run(group: str | int, groups: dict[str, Match]) -> Match:
        start, end = found.span(group)
        return Match(start // WIDTH, end // WIDTH, groups)

    return run(0, {name.rpartition("_")[0]: run(name, {}) for name, text in found.groupdict().items() if text})
