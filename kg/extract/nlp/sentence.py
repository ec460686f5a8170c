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

# How many units a match may start before the position at which it must end.
_LOOK_BACK = 30
_END = sys.maxsize


@dataclass(eq=False, slots=True)
class Unit:
    """A word, or the words of one name, number or date. Offsets are into the article's text."""

    form: str
    """The word in lower case, or what a merged unit is: `@party`, `@num`, `@date` and so on."""
    text: str
    start: int
    end: int
    tokens: list[Token]
    line: str
    """Its characters in the sentence's sketch."""
    referent: Referent | None = None
    antecedent: Referent | None = None
    """Whom "it" or "the army" means, if it means a party. Less sure than a referent."""
    quantity: Quantity | None = None
    quoted: bool = False

    @property
    def head(self) -> Token:
        """The last token that depends on one outside the unit, or is the root of the parse."""
        first, last = self.tokens[0].i, self.tokens[-1].i
        for token in reversed(self.tokens):
            if not first <= token.head.i <= last or token.head == token:
                return token
        return self.tokens[-1]

    @property
    def side(self) -> Referent | None:
        return self.referent.side if self.referent else None


@dataclass(frozen=True, slots=True)
class Match:
    """A span of units, as positions in the sentence, with the spans of its named captures."""

    start: int
    end: int
    groups: dict[str, Match]

    def get(self, name: str) -> Match | None:
        return self.groups.get(name)


class Sentence:
    """`source` is the article's whole text, and `number` is the sentence's place in the article."""

    def __init__(self, source: str, units: list[Unit], paragraph: int, number: int) -> None:
        self.source = source
        self.units = units
        self.paragraph = paragraph
        self.number = number
        self.start = units[0].start
        self.end = units[-1].end
        self._sketch = _sketch(units)

    def __len__(self) -> int:
        return len(self.units)

    def __getitem__(self, position: int) -> Unit:
        return self.units[position]

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.start, self.end, self.source[self.start : self.end])

    def form(self, position: int) -> str:
        """A unit's form, or "" outside the sentence."""
        return self.units[position].form if 0 <= position < len(self.units) else ""

    def text(self, start: int, end: int) -> str:
        """The article's own wording of these units, with single spaces."""
        end = min(end, len(self.units))
        if start >= end:
            return ""
        wording = self.source[self[start].start : self[end - 1].end]
        return " ".join(wording.split())

    def words(self, match: Match) -> str:
        return self.text(match.start, match.end)

    def position(self, token: Token) -> int:
        """The position of the unit that holds a token."""
        following = bisect_right(self.units, token.i, key=lambda unit: unit.tokens[0].i)
        return max(0, following - 1)

    def first_tokens(self, match: Match) -> list[Token]:
        """The first token of each unit."""
        return [unit.tokens[0] for unit in self._units_in(match)]

    def referents(self, match: Match | None) -> list[Referent]:
        return [unit.referent for unit in self._units_in(match) if unit.referent]

    def first_referent(self, match: Match | None) -> Referent | None:
        return next(iter(self.referents(match)), None)

    def meant(self, match: Match | None) -> list[Referent]:
        """The referents, and the antecedents of words such as "it" and "their"."""
        entities = (unit.referent or unit.antecedent for unit in self._units_in(match))
        return list(filter(None, entities))

    def _units_in(self, match: Match | None) -> list[Unit]:
        return self.units[match.start : match.end] if match else []

    def merge(self, start: int, end: int, form: str, referent: Referent | None = None) -> Unit:
        """Makes one unit of several. Later positions shift, so merge from the right."""
        units = self.units[start:end]
        merged = Unit(
            form=form,
            text=self.text(start, end),
            start=units[0].start,
            end=units[-1].end,
            tokens=[token for unit in units for token in unit.tokens],
            line=sketch_line(form, form, form, capitalised=False),
            referent=referent,
            quoted=units[0].quoted,
        )
        self.units[start:end] = [merged]
        self._sketch = _sketch(self.units)
        return merged

    # The methods below take the name of a pattern. `re` clamps positions that are out of range.

    def find(self, name: str, start: int = 0, end: int | None = None) -> Iterator[Match]:
        """The matches from left to right, without overlap."""
        limit = _END if end is None else end * WIDTH
        return map(_match, compiled(name).finditer(self._sketch, start * WIDTH, limit))

    def first(self, name: str, start: int = 0, end: int | None = None) -> Match | None:
        limit = _END if end is None else end * WIDTH
        found = compiled(name).search(self._sketch, start * WIDTH, limit)
        return _match(found) if found else None

    def backwards(self, name: str) -> list[Match]:
        """The matches from right to left, for merging."""
        return list(self.find(name))[::-1]

    def at(self, name: str, position: int) -> Match | None:
        """The match that starts at this position."""
        if position < 0:
            return None
        found = compiled(name).match(self._sketch, position * WIDTH)
        return _match(found) if found else None

    def before(self, name: str, position: int, start: int = 0) -> Match | None:
        """The longest match that ends just before this position."""
        earliest = max(start, position - _LOOK_BACK)
        pattern = compiled(name, to_the_end=True)
        found = pattern.search(self._sketch, earliest * WIDTH, position * WIDTH)
        return _match(found) if found else None

    def which(self, table: str, position: int) -> tuple[str, Match] | None:
        """The key and the match of the first pattern in a table that starts at this position."""
        for name in family(table):
            match = self.at(name, position)
            if match:
                return name.rpartition(".")[2], match
        return None


def _sketch(units: list[Unit]) -> str:
    return "".join([unit.line for unit in units])


def _match(found: re.Match[str]) -> Match:
    """Turns offsets into the sketch into positions of units."""
    groups = {}
    for group, text in found.groupdict().items():
        if text:
            name = group.rpartition("_")[0]  # Less the serial number that `compiled` adds.
            groups[name] = Match(found.start(group) // WIDTH, found.end(group) // WIDTH, {})
    return Match(found.start() // WIDTH, found.end() // WIDTH, groups)
