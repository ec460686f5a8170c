"""Turns any reader's candidates into claims. Every number, date and quotation is read from the text here."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kg.extract.candidates import Candidate, Dropped, Time
from kg.extract.date_checking import supported_date
from kg.extract.entities import Document
from kg.extract.nlp.dates import resolve
from kg.extract.nlp.referent import Referent
from kg.extract.spans import Span
from kg.records import (
    CLAIM_TYPES,
    Article,
    Claim,
    Claims,
    Evidence,
    Field,
    Quantity,
    ReleaseKind,
    When,
    digest,
    fields_of,
)

# Counts in words that are no numerals.
_SMALL_COUNTS = {"a": 1, "an": 1, "a single": 1, "single": 1, "both": 2, "a pair": 2, "pair": 2}


class NotInText(Exception):
    """A candidate points at something that the text does not hold."""


def ground(document: Document, found: Iterable[Candidate | Dropped], reader: str) -> Claims:
    """What the text does not bear out is left out, and listed as dropped."""
    found = list(found)
    dropped = [each.reason for each in found if isinstance(each, Dropped)]
    candidates = [each for each in found if isinstance(each, Candidate)]
    claims: dict[Candidate, Claim] = {}
    seen: Counter[tuple[str, ...]] = Counter()
    for candidate in sorted(candidates, key=lambda candidate: candidate.passage.start):
        try:
            claim = claim_of(candidate, document, dropped)
        except NotInText as error:
            dropped.append(f"{candidate.kind.kind_name()}: {error}")
            continue
        identity = identity_of(candidate, document.article)
        earlier = seen[(*identity, candidate.distinction)]
        claim_id = digest(*identity, f"{candidate.distinction}{earlier or ''}" or "0")
        claims[candidate] = replace(claim, id=claim_id, reader=candidate.reader or reader)
        seen[(*identity, candidate.distinction)] += 1
    linked = [_with_references(candidate, claims) for candidate in claims]
    lists: dict[str, Any] = {
        name: tuple(claim for claim in linked if type(claim) is kind) for name, kind in CLAIM_TYPES.items()
    }
    return Claims(**lists, dropped=tuple(dropped))


def identity_of(candidate: Candidate, article: Article) -> tuple[str, ...]:
    """An id comes from the article, kind and words, so it outlives edits elsewhere and better readers."""
    passage = article.text[candidate.passage.start : candidate.passage.end]
    return article.id, candidate.kind.__name__, passage, _own_words(candidate, article.text)


def _own_words(candidate: Candidate, text: str) -> str:
    words = _words(candidate.trigger, text)
    return f"{candidate.about}: {words}" if candidate.about else words


def claim_of(candidate: Candidate, document: Document, dropped: list[str] | None = None) -> Claim:
    """The claim without its id, and without references to other claims. A date that is dropped is added to the list."""
    text, passage = document.article.text, candidate.passage
    words = _own_words(candidate, text)
    declared = {field.name: field for field in fields_of(candidate.kind)}
    values: dict[str, Any] = {
        name: _value(value, declared[name], candidate, document) if name in declared else value
        for name, value in candidate.values.items()
    }
    time = candidate.values.get("when")
    if dropped is not None and time and time.reading and not time.reading.startswith(values["when"].value or "?"):
        dropped.append(f"the date {time.reading!r} does not follow from {values['when'].wording!r}")
    return candidate.kind(
        evidence=Evidence(passage.start, passage.end, text[passage.start : passage.end]),
        words=words,
        rule=candidate.rule,
        confidence=candidate.confidence,
        **values,
    )


def _value(value: Any, field: Field, candidate: Candidate, document: Document) -> object:
    article = document.article
    match value:
        case None | Candidate():
            return None
        case _ if field.type is Quantity:
            return _quantity(value, candidate, document)
        case Time():
            return _when(value, document)
        case Referent():
            return value.actor
        case tuple() if field.many:
            return tuple(_value(item, field, candidate, document) for item in value)
        case Span() | tuple():
            return _words(value, article.text)
    return value


def _words(spans: Span | tuple[Span, ...], text: str) -> str:
    if isinstance(spans, Span):
        if not Span(0, len(text)).covers(spans):
            raise NotInText("it points outside the text")
        return spans.words(text)
    # The comma at the end of a quotation belongs to the sentence around it.
    return " ".join(filter(None, (_words(span, text) for span in spans))).strip(", ")


def _quantity(spans: Span | tuple[Span, ...], candidate: Candidate, document: Document) -> Quantity:
    span = spans if isinstance(spans, Span) else spans[0]
    if not candidate.passage.covers(span):
        raise NotInText("its number is not in its sentence")
    if candidate.values.get("kind") is ReleaseKind.RATE:
        # A rate has wording and no count, so that no sum can take it in.
        return Quantity(_words(spans, document.article.text))
    units = document.units_in(span)
    quantity = next((unit.quantity for unit in units if unit.quantity), None)
    if quantity:
        return quantity
    words = span.words(document.article.text)
    if any(unit.form == "@date" and not unit.text.isdecimal() for unit in units):
        raise NotInText(f"{words!r} is part of a date, and no count")
    value = int(words) if re.fullmatch(r"[0-9]{1,7}", words) else _SMALL_COUNTS.get(words.lower())
    return Quantity(words, value, value, value)


def _when(time: Time, document: Document) -> When:
    article = document.article
    wording = _words(time.span, article.text)
    if time.reading is None:
        return resolve(wording, article.date, future=time.future)
    value = supported_date(time, article)
    dates = [unit.text for unit in document.units_in(time.span) if unit.form == "@date"]
    if time.reading and value is None and len(dates) == 1:
        # The reader found the words, and went wrong in the calendar.
        value = resolve(dates[0], article.date, future=time.future).value
    return When(value, wording)


def _with_references(candidate: Candidate, claims: dict[Candidate, Claim]) -> Claim:
    references: dict[str, Any] = {
        name: claims[other].id
        for name, other in candidate.values.items()
        if isinstance(other, Candidate) and other in claims
    }
    return replace(claims[candidate], **references)
