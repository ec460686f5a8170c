"""Makes any number of synthetic articles, with their claims, from a few hundred real ones.

Each copy of the real articles is a period of its own, two years before the last, with other people, numbers and
words. The parties stay, and so do the most-named people: a busy pair of sides grows with the store, as in real news.
Every replacement is as long as what it replaces, so the offsets of the evidence hold.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

import kg.ledger
from kg import Store
from kg.records import ActorKind, Article, Claims, digest
from kg.store.archive import Archive

Record = tuple[Article, Claims]

_YEARS_APART = 2
_LASTING_NAMES = 20
_CLAIMS = TypeAdapter(Claims)
_TOKEN = re.compile(r"[A-Za-z]{3,}|\b\d+\b")
_PROSE = {"text", "words", "wording", "title", "captives", "condition", "exception", "target", "mention", "cue"}
_COUNTS = {"value", "minimum", "maximum"}
# Linking looks for these words, so they stay.
_CUES = tuple(set(re.findall(r"[a-z]{4,}", Path(kg.ledger.__file__).with_name("cues.toml").read_text("utf-8"))))


def extracted(source: Path, folder: Path) -> list[Record]:
    """The real articles with their claims. They are kept in the store `folder`, and parsed only if it is missing."""
    if not folder.exists():
        with Store(unfinished := folder.with_suffix(".unfinished")) as store:
            store.build(source)
        unfinished.rename(folder)
    archive = Archive(folder / "archive.sqlite")
    try:
        return [record for article in archive.articles() if (record := archive.get(article.id))]
    finally:
        archive.close()


def synthetic(real: Sequence[Record], size: int, start: int = 0) -> Iterator[Record]:
    """A smaller size gives the beginning of a larger one."""
    names = _changing_names(real)
    shuffled = random.Random(0).sample(real, len(real))
    periods = (_Period(number, names) for number in count())
    places = ((period, record) for period in periods for record in shuffled)
    return (period.vary(*record) for period, record in islice(places, start, start + size))


def _changing_names(real: Sequence[Record]) -> frozenset[str]:
    people: Counter[str] = Counter()
    others: set[str] = set()
    for _, claims in real:
        for actor in {actor for claim in claims for actor in claim.actors()}:
            (people if actor.kind is ActorKind.PERSON else others).update(_TOKEN.findall(actor.label))
    by_fame = sorted(people.keys() - others, key=lambda name: (-people[name], name))
    return frozenset(name for name in by_fame[min(_LASTING_NAMES, len(by_fame) // 10) :] if name[0].isupper())


class _Period:
    def __init__(self, number: int, names: frozenset[str]) -> None:
        self._number, self._names = number, names
        chance = random.Random(number)
        letters = "aeiou", "bcdfghjklmnprstvz"
        plain, mixed = "".join(letters), "".join("".join(chance.sample(each, len(each))) for each in letters)
        self._cipher = str.maketrans(plain + plain.upper(), mixed + mixed.upper())
        self._factor = chance.uniform(0.6, 1.6)
        self._token = cache(self._replacement)

    def vary(self, article: Article, claims: Claims) -> Record:
        varied = replace(
            article,
            id=f"synthetic-{self._number}-{article.id}",
            text=self._prose(article.text),
            title=article.title and self._prose(article.title),
            date=article.date and self._date(article.date),
            url=None,
        )
        fields = json.loads(_CLAIMS.dump_json(claims, exclude_defaults=True))
        return varied, _CLAIMS.validate_python(self._field("", fields))

    def _field(self, name: str, value: Any) -> Any:
        match value:
            case {"kind": "person"}:
                aliases = [self._prose(alias) for alias in value.get("aliases", ())]
                return value | {"label": self._prose(value["label"]), "aliases": aliases}
            case dict():
                return {key: self._field(key, each) for key, each in value.items()}
            case list():
                return [self._field(name, each) for each in value]
            case str() if name in ("id", "against"):
                return digest(value, str(self._number))
            case str() if name == "value":
                return self._date(value)
            case str() if name in _PROSE:
                return self._prose(value)
            case int() if name in _COUNTS:
                return self._count(value)
        return value

    def _prose(self, text: str) -> str:
        return _TOKEN.sub(lambda token: self._token(token[0]), text)

    def _replacement(self, token: str) -> str:
        if token.isdigit():
            is_a_year = len(token) == 4 and token.startswith(("19", "20"))
            return self._date(token) if is_a_year else str(self._count(int(token))).zfill(len(token))
        # A quarter of the longer words change too; else each copy would be taken for a reprint.
        ordinary = token.islower() and len(token) > 4 and not token.startswith(_CUES)
        changes = token in self._names or (ordinary and digest(token, str(self._number))[0] in "0123")
        return token.translate(self._cipher) if changes else token

    def _count(self, number: int) -> int:
        """Keeps order, roundness and the number of digits. Small numbers are written as words, and stay."""
        if number < 10:
            return number
        digits = len(str(number))
        step = 10 if number % 10 == 0 else 1
        return int(min(max(round(number * self._factor / step) * step, 10 ** (digits - 1)), 10**digits - step))

    def _date(self, value: str) -> str:
        return f"{int(value[:4]) - _YEARS_APART * self._number:04}{value[4:].replace('-02-29', '-02-28')}"
