"""Turns any reader's candidates into claims. Every number, date and quotation is read from the text here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kg.extract.candidates import Candidate, Time
from kg.extract.entities import Document
from kg.extract.nlp.dates import resolve
from kg.extract.nlp.referent import Referent
from kg.extract.spans import Span
from kg.records import CLAIM_TYPES, Claim, Claims, Evidence, Field, Quantity, ReleaseKind, digest, fields_of


class NotInText(Exception):
    """A candidate points at something that the text does not hold."""


def ground(document: Document, candidates: Iterable[Candidate], reader: str) -> Claims:
    """A candidate that the text does not bear out is dropped."""
    claims: dict[Candidate, Claim] = {}
    seen: Counter[tuple[str, ...]] = Counter()
    for candidate in sorted(candidates, key=lambda candidate: candidate.passage.start):
        try:
            claim = claim_of(candidate, document)
        except NotInText:
            continue
        # An id comes from the article, kind and words, so it outlives edits elsewhere and better readers.
        identity = (document.article.id, candidate.kind.__name__, claim.evidence.text, claim.words)
        claims[candidate] = replace(claim, id=digest(*identity, str(seen[identity])), reader=reader)
        seen[identity] += 1
    linked = [_with_references(candidate, claims) for candidate in claims]
    lists: dict[str, Any] = {
        name: tuple(claim for claim in linked if type(claim) is kind) for name, kind in CLAIM_TYPES.items()
    }
    return Claims(**lists)


def claim_of(candidate: Candidate, document: Document) -> Claim:
    """The claim without its id, and without references to other claims."""
    text, passage = document.article.text, candidate.passage
    words = _words(candidate.trigger, text)
    declared = {field.name: field for field in fields_of(candidate.kind)}
    values: dict[str, Any] = {
        name: _value(value, declared[name], candidate, document) if name in declared else value
        for name, value in candidate.values.items()
    }
    return candidate.kind(
        evidence=Evidence(passage.start, passage.end, text[passage.start : passage.end]),
        words=f"{candidate.about}: {words}" if candidate.about else words,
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
            return resolve(_words(value.span, article.text), article.date, future=value.future)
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
            raise NotInText
        return spans.words(text)
    # The comma at the end of a quotation belongs to the sentence around it.
    return " ".join(filter(None, (_words(span, text) for span in spans))).strip(", ")


def _quantity(spans: Span | tuple[Span, ...], candidate: Candidate, document: Document) -> Quantity:
    span = spans if isinstance(spans, Span) else spans[0]
    if not candidate.passage.covers(span):
        raise NotInText
    if candidate.values.get("kind") is ReleaseKind.RATE:
        # A rate has wording and no count, so that no sum can take it in.
        return Quantity(_words(spans, document.article.text))
    for sentence in document.sentences:
        for unit in sentence.units if span.overlaps(Span(sentence.start, sentence.end)) else ():
            if unit.quantity and span.overlaps(Span(unit.start, unit.end)):
                return unit.quantity
    raise NotInText


def _with_references(candidate: Candidate, claims: dict[Candidate, Claim]) -> Claim:
    references: dict[str, Any] = {
        name: claims[other].id
        for name, other in candidate.values.items()
        if isinstance(other, Candidate) and other in claims
    }
    return replace(claims[candidate], **references)
