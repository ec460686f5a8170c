"""A fact that the rules find too takes their place in the text, and so keeps its id and its corrections."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.grounding import identity_of
from kg.extract.nlp.dates import resolve
from kg.extract.readers.model.captives import PENDING
from kg.extract.spans import Span
from kg.records import Captivity, Event, EventKind, Objection, Release, Role, Status

# The rules have these from the sentence's own words.
_WORDINGS = ("source", "captives", "cue", "condition", "exception", "final", "title", "delegation", "target")
# These do not hold in another sentence.
_OF_THE_SENTENCE = (
    *("quantity", "source", "captives", "condition", "venue", "part", "additional", "former"),
    *("inferred", "by_inferred", "to_inferred", "holder_inferred"),
)


class Continuity:
    """Each of `ours` names one captive at most."""

    def __init__(self, ours: list[Candidate], document: Document) -> None:
        self._ours, self._document = ours, document
        self._by_key: dict[Hashable, list[Candidate]] = defaultdict(list)
        for candidate in ours:
            for key in self._keys(candidate):
                self._by_key[key].append(candidate)
        self._placed: set[Candidate] = set()

    def in_the_places_of(self, by_rules: list[Candidate]) -> Iterator[Candidate]:
        """Where the rules found a fact in several sentences, it is given in each."""
        seen: Counter[Hashable] = Counter()
        for theirs in sorted(by_rules, key=lambda each: each.passage.start):
            identity = identity_of(theirs, self._document.article)
            match = self._match(theirs)
            if match and not _is_overruled(theirs, match, by_rules):
                yield replace(self._moved(match, theirs), distinction=str(seen[identity]))
            seen[identity] += 1

    def others(self) -> list[Candidate]:
        """Those that have taken no place in their own sentence."""
        return [each for each in self._ours if each not in self._placed]

    def _keys(self, candidate: Candidate) -> Iterator[Hashable]:
        """Two readings of one fact share one of these."""
        kind, values = candidate.kind, candidate.values
        if kind is Role:
            yield values["function"], values["holder"]
        elif kind is Objection:
            yield kind, values["objector"]
        elif kind is Event:
            is_sought = values["kind"] is EventKind.AGREEMENT and values["status"] is not Status.AGREED
            for pair in map(frozenset, combinations(values["parties"], 2)):
                yield from ((values["kind"], pair, detail) for detail in (is_sought, candidate.passage))
        elif kind in (Release, Captivity):
            if number := _number(candidate):
                quantities = (unit.quantity for unit in self._document.units_in(number) if unit.quantity)
                yield kind, number
                yield _fate(candidate), *(each.value or each.wording.lower() for each in quantities)
            elif not values["named"]:
                yield _fate(candidate), candidate.passage
            else:
                yield from _name_keys(candidate)

    def _match(self, theirs: Candidate) -> Candidate | None:
        day = self._day(theirs)

        def is_free(ours: Candidate) -> bool:
            if ours.passage == theirs.passage:
                return ours.kind is Role or ours not in self._placed
            other = self._day(ours)
            return day.startswith(other) or other.startswith(day)

        def likeness(ours: Candidate) -> tuple[bool, ...]:
            details = (ours.values.get(name) == theirs.values.get(name) for name in ("by", "topic", "status"))
            same_number = _number(ours) == _number(theirs)
            return (ours.passage == theirs.passage, same_number, *details, not ours.values.get("recalled"))

        same = (each for key in self._keys(theirs) for each in self._by_key.get(key, ()))
        return max(filter(is_free, same), key=likeness, default=None)

    def _moved(self, ours: Candidate, theirs: Candidate) -> Candidate:
        values = dict(ours.values)
        values |= {name: theirs.values[name] for name in _WORDINGS if theirs.values.get(name)}
        if theirs.values.get("status") != values.get("status"):
            values.pop("cue", None)
        if ours.passage != theirs.passage:
            values |= {
                name: theirs.values.get(name) or _empty(values[name]) for name in _OF_THE_SENTENCE if name in values
            }
            if values.get("when") and ours.kind is Release:
                values["when_inferred"] = values["when"].is_news or not theirs.passage.covers(values["when"].span)
        if theirs.values.get("principal") and _serves_the_same(theirs, ours):
            # The rules know whom in the party somebody serves.
            values |= {"principal": theirs.values["principal"], "inferred": theirs.values.get("inferred", False)}
        elif "principal" in values:
            values["delegation"] = None
        taken = [ours, *self._named_with(ours, theirs)]
        if "named" in values:
            values["named"] = tuple(dict.fromkeys(person for each in taken for person in each.values["named"]))
        self._placed.update(each for each in taken if each.passage == theirs.passage or each.kind in (Role, Objection))
        return replace(ours, passage=theirs.passage, trigger=theirs.trigger, about=theirs.about, values=values)

    def _named_with(self, ours: Candidate, theirs: Candidate) -> list[Candidate]:
        """Our readings of the others whom the rules name in this claim."""
        keys = _name_keys(theirs) if theirs.values.get("named") else ()
        return [each for key in keys for each in self._by_key.get(key, ()) if _fate(each) == _fate(ours)]

    def _day(self, candidate: Candidate) -> str:
        time, article = candidate.values.get("when"), self._document.article
        if time is None:
            return ""
        return time.reading or resolve(time.span.words(article.text), article.date, future=time.future).value or ""


def _name_keys(candidate: Candidate) -> Iterator[Hashable]:
    for person in candidate.values["named"]:
        yield candidate.kind.kind_name(), candidate.passage, person
        yield _fate(candidate), person


def _fate(candidate: Candidate) -> Hashable:
    status = candidate.values.get("status")
    holder = candidate.values.get("by") or candidate.values.get("holder")
    return candidate.kind.kind_name(), status in PENDING or status, holder


def _is_overruled(role: Candidate, ours: Candidate, by_rules: list[Candidate]) -> bool:
    """The rules may give one negotiator two sides."""
    if role.kind is not Role or _serves_the_same(role, ours):
        return False
    roles = (each for each in by_rules if each.kind is Role and each.values["holder"] is role.values["holder"])
    return any(each.values["function"] is role.values["function"] and _serves_the_same(each, ours) for each in roles)


def _serves_the_same(theirs: Candidate, ours: Candidate) -> bool:
    principal, side = theirs.values.get("principal"), ours.values.get("principal")
    return side is None or (principal is not None and principal.side in (side, None))


def _empty(value: object) -> Any:
    return False if isinstance(value, bool) else None


def _number(candidate: Candidate) -> Span | None:
    quantity: Span | tuple[Span, ...] | None = candidate.values.get("quantity")
    return quantity[0] if isinstance(quantity, tuple) else quantity
