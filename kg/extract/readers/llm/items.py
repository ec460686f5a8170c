"""Turns each item of an answer into a candidate, by finding its words in the article."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kg.extract.candidates import Candidate, Dropped, Time
from kg.extract.date_checking import tells_a_time
from kg.extract.entities import Document
from kg.extract.grounding import NotInText
from kg.extract.nlp.referent import Referent
from kg.extract.readers.llm import answer
from kg.extract.readers.llm.counts import find_count
from kg.extract.readers.llm.names import Names
from kg.extract.readers.llm.passages import Passages
from kg.extract.spans import Span, occurrences
from kg.records import (
    ActorKind,
    Captivity,
    Claim,
    Event,
    EventKind,
    Function,
    Objection,
    Release,
    ReleaseKind,
    Role,
    Stage,
    Status,
)

Values = dict[str, Any]

_RELEASE_KINDS = {"batch": ReleaseKind.GROUP, "overall_total": ReleaseKind.RUNNING_TOTAL}
_EVENT_KINDS = {
    answer.Exchange: EventKind.EXCHANGE,
    answer.Agreement: EventKind.AGREEMENT,
    answer.Talks: EventKind.TALKS,
}
_TEAM = re.compile(r"delegation|negotiating team", re.IGNORECASE)
_ITS_YEAR = re.compile(r",? (of )?((19|20)\d\d|(last|next) year)\b")
_ANOTHER_TIME = re.compile(r"\bin (\w+ )?(19|20)\d\d\b|\b(years?|months?) ago\b")


@dataclass(frozen=True)
class _Place:
    quote: Span
    passage: Span


class ItemAligner:
    """For the answer to one part of an article."""

    def __init__(self, document: Document, passages: Passages, names: Names, part: Span) -> None:
        self._document, self._text = document, document.article.text
        self._passages, self._names, self._part = passages, names, part
        self._exchanges: dict[int, Candidate] = {}
        self._found: list[Candidate] = []
        self._dropped: list[Dropped] = []

    def align(self, given: answer.Answer) -> Iterator[Candidate | Dropped]:
        for position, item in given.items:
            try:
                self._add(position, item)
            except NotInText as error:
                self._dropped.append(Dropped(f"{type(item).__name__.lower()}: {error}"))
        yield from self._found
        yield from self._dropped
        yield from map(Dropped, given.malformed)

    def _add(self, position: int, item: answer.Item) -> None:
        match item:
            case answer.Person():
                person = self._required(self._names.person(item.name), item.name)
                person.party = self._party(item.side) or person.party
            case answer.Role():
                self._found.append(self._role(item))
            case answer.Mediator():
                self._found.append(self._mediator(item))
            case answer.Release():
                self._found.append(self._release(item))
            case answer.Held():
                self._found.append(self._captivity(item))
            case answer.Objection():
                self._found.append(self._objection(item))
            case answer.Event():
                self._found.append(self._event(item))
        if isinstance(item, answer.Exchange):
            self._exchanges[position] = self._found[-1]

    # One method for each kind of item

    def _role(self, item: answer.Role) -> Candidate:
        place = self._place(item, "role")
        holder = self._required(self._names.person(item.person), item.person)
        stated = self._optional(self._names.actor(item.principal, holder.party), item.principal)
        if stated is holder:
            stated = None
        if stated and stated.kind is ActorKind.PERSON and stated.party is None:
            stated.party = holder.party
        principal = stated or holder.party
        holder.party = principal and (holder.party or principal.side)
        title = self._within(item.title, place)
        function = Function(item.function)
        in_a_team = function is Function.NEGOTIATOR and _TEAM.search(place.quote.words(self._text))
        values = {
            "holder": holder,
            "function": function,
            "title": title or function.value,
            "principal": principal,
            "delegation": principal.delegation if principal and in_a_team else None,
            "former": item.former,
            "inferred": self._is_inferred(principal, place),
        }
        return _candidate(Role, place, title, values, about=holder.label)

    def _mediator(self, item: answer.Mediator) -> Candidate:
        place = self._place(item, "mediator")
        holder = self._required(self._go_between(item.name), item.name)
        values = {"holder": holder, "function": Function.MEDIATOR, "title": Function.MEDIATOR.value}
        return _candidate(Role, place, None, values, about=holder.label)

    def _release(self, item: answer.Release) -> Candidate:
        place, trigger, values = self._captives(item)
        by, to = (None, None) if item.both_ways else (self._party(item.by), self._party(item.to))
        to = None if to is by else to
        if not (by or to or values["quantity"] or values["named"]):
            raise NotInText("it has no number, name or side")
        status = Status(item.status)
        when = self._time(item, place, status)
        values |= {
            "status": status,
            "kind": _RELEASE_KINDS.get(item.kind) or ReleaseKind(item.kind),
            "over_many_swaps": item.kind == "overall_total",
            "by": by,
            "to": to,
            "by_inferred": self._is_inferred(by, place),
            "to_inferred": self._is_inferred(to, place),
            "when": when,
            "when_inferred": when is not None and not self._is_dated_in(place, when),
            "reported_exchange": self._exchanges.get(item.exchange),
            "source": self._optional(self._names.actor(item.according_to), item.according_to),
            "condition": self._nearby(item.condition, place),
            "exception": self._nearby(item.exception, place),
            **item.model_dump(include={"recalled", "bodies", "part", "additional", "both_ways"}),
        }
        return _candidate(Release, place, trigger, values)

    def _captivity(self, item: answer.Held) -> Candidate:
        place, trigger, values = self._captives(item)
        if not (values["quantity"] or values["named"]):
            raise NotInText("it has no number or name")
        holder = self._party(item.holder)
        values |= {"holder": holder, "holder_inferred": self._is_inferred(holder, place)}
        return _candidate(Captivity, place, trigger, values)

    def _event(self, item: answer.Event) -> Candidate:
        kind = _EVENT_KINDS[type(item)]
        place = self._place(item, "captives" if kind is EventKind.EXCHANGE else kind)
        sides = self._sides(item)
        # An exchange has two directions, so it goes by the first party of each side.
        parties = [side[0] for side in sides[:2]] if kind is EventKind.EXCHANGE else [p for side in sides for p in side]
        mediators = (self._optional(self._go_between(name), name) for name in item.mediators)
        values: Values = {
            "kind": kind,
            "parties": tuple(sorted(parties, key=lambda party: party.label)),
            "sides": sides,
            "inferred": any(self._is_inferred(party, place) for party in parties),
            "mediators": tuple(dict.fromkeys(each for each in mediators if each and each not in parties)),
            "recalled": item.recalled,
        }
        match item:
            case answer.Exchange():
                values |= {"status": Status(item.status), "main": item.main}
            case answer.Talks():
                values |= {"status": Status(item.status), "venue": self._nearby(item.venue, place)}
            case answer.Agreement():
                status = Status.OFFERED if item.stage is Stage.SOUGHT else Status.AGREED
                name = self._nearby(item.name, place)
                values |= {"status": status, "stage": item.stage, "topic": item.topic, "name": name}
        values["when"] = self._time(item, place, values["status"])
        return _candidate(Event, place, None, values, about=kind)

    def _objection(self, item: answer.Objection) -> Candidate:
        place = self._place(item, None)
        objector = self._required(self._names.actor(item.objector), item.objector)
        opposed = [each for each in self._found if item.against in (each.kind.kind_name(), each.about)]
        values = {
            "objector": objector,
            "target": self._nearby(item.target, place) or place.quote,
            "against": min(opposed, key=lambda each: each.passage.distance(place.passage), default=None),
        }
        return _candidate(Objection, place, None, values, about=objector.label)

    # Their fields

    def _place(self, item: answer.Quoted, subject: str | None) -> _Place:
        return _Place(*self._passages.quoted(item.quote, self._part, subject)[0])

    def _captives(self, item: answer.Counted) -> tuple[_Place, Span | None, Values]:
        places = [_Place(*each) for each in self._passages.quoted(item.quote, self._part, "captives")]
        numbers = {place: find_count(item.count, place.quote, place.passage, self._document) for place in places}
        place = next((place for place, number in numbers.items() if number), places[0])
        if item.count and not numbers[place]:
            raise NotInText(f"the number {item.count!r} is not in its sentence")
        named = (self._optional(self._names.person(name), name) for name in item.named)
        values = {
            "quantity": numbers[place],
            "captives": self._within(item.captives, place) or self._passages.find(item.captives, place.quote),
            "named": tuple(dict.fromkeys(filter(None, named))),
        }
        return place, numbers[place], values

    def _sides(self, item: answer.Event) -> tuple[tuple[Referent, ...], ...]:
        sides: list[tuple[Referent, ...]] = []
        for names in item.sides:
            parties = dict.fromkeys(filter(None, map(self._party, names)))
            sides.append(tuple(party for party in parties if not any(party in side for side in sides)))
        if sum(map(bool, sides)) < 2:
            raise NotInText("the text does not name two of its sides")
        return tuple(filter(None, sides))

    def _time(self, item: answer.Dated, place: _Place, status: Status) -> Time | None:
        span = self._nearby(item.date_words, place)
        if item.date and not item.date_words:
            self._dropped.append(Dropped(f"the date {item.date!r} has no words in the text"))
        if span is None:
            return None
        is_done = status in (Status.COMPLETED, Status.HELD)
        is_news = not item.recalled and (is_done or isinstance(item, answer.Agreement))
        if not tells_a_time(span.words(self._text)) and _ANOTHER_TIME.search(place.passage.words(self._text)):
            is_news = False
        return Time(self._whole_date(span), future=not (is_done or item.recalled), reading=item.date, is_news=is_news)

    def _whole_date(self, span: Span) -> Span:
        """With the year that a quotation of "March 12" leaves out."""
        year = _ITS_YEAR.match(self._text, span.end)
        return Span(span.start, year.end()) if year and tells_a_time(span.words(self._text)) else span

    def _is_dated_in(self, place: _Place, time: Time) -> bool:
        return place.passage.covers(time.span) and tells_a_time(time.span.words(self._text))

    def _within(self, words: str, place: _Place) -> Span | None:
        return min(occurrences(self._text, words, place.passage), key=place.quote.distance, default=None)

    def _nearby(self, words: str, place: _Place) -> Span | None:
        span = self._within(words, place) or self._passages.find(words, place.passage)
        if words and span is None:
            self._dropped.append(Dropped(f"the words {words!r} are not in the text"))
        return span

    def _party(self, name: str) -> Referent | None:
        return self._optional(self._names.party(name), name)

    def _go_between(self, name: str) -> Referent | None:
        """A ministry mediates for its party; a person counts in their own name."""
        actor = self._names.actor(name)
        return actor.party if actor and actor.kind is ActorKind.BODY and actor.party else actor

    def _is_inferred(self, actor: Referent | None, place: _Place) -> bool:
        return actor is not None and not self._names.is_named_in(actor, place.passage)

    def _optional(self, actor: Referent | None, name: str) -> Referent | None:
        if name and actor is None:
            self._dropped.append(Dropped(f"the name {name!r} is not in the text"))
        return actor

    @staticmethod
    def _required(actor: Referent | None, name: str) -> Referent:
        if actor is None:
            raise NotInText(f"the name {name!r} is not in the text")
        return actor


def _candidate(
    kind: type[Claim], place: _Place, trigger: Span | None, values: Values, about: str | None = None
) -> Candidate:
    return Candidate(
        kind=kind,
        passage=place.passage,
        trigger=trigger or place.quote,
        about=about,
        rule=f"llm.{kind.kind_name()}",
        values=values,
    )
