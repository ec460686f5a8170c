"""One extractor for each kind of claim."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from kg.extract.entities import Document, Sides
from kg.extract.readers.rules import captivities, events, mediators, objections, releases, roles, statements
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.event_features import Choice
from kg.records import Claim, Claims, digest

C = TypeVar("C", bound=Claim)


def find_claims(document: Document) -> Claims:
    def identified(claims: Iterable[C]) -> tuple[C, ...]:
        return _identified(document.article.id, claims)

    context, mediations = _context(document)
    found_releases = identified(releases.find(context))
    found_events = identified(events.find(context, mediations, found_releases))
    held = identified(captivities.find(context, found_releases))
    return Claims(
        roles=identified([*roles.find(context), *mediators.as_roles(context, mediations)]),
        releases=found_releases,
        captivities=held,
        events=found_events,
        objections=identified(objections.find(context, found_releases, found_events)),
        statements=identified(found.statement for found in context.speech),
        unread=tuple(releases.unread(document, (*found_releases, *held, *found_events))),
    )


def event_choices(document: Document) -> list[Choice]:
    """What the event model is asked about an article, for training it."""
    context, _ = _context(document)
    return events.candidates(context, list(releases.find(context)))


def _context(document: Document) -> tuple[Context, list[mediators.Mediation]]:
    mediations = mediators.find(document)
    sides = Sides(document, {found.mediator for found in mediations})
    return Context(document, sides, statements.find(document)), mediations


def _identified(article_id: str, claims: Iterable[C]) -> tuple[C, ...]:
    """A claim's id comes from its article, kind and words, so it outlives edits elsewhere and better rules."""
    seen: Counter[tuple[str, ...]] = Counter()
    identified = []
    for claim in sorted(claims, key=lambda claim: claim.evidence.start):
        identity = (article_id, type(claim).__name__, claim.evidence.text, claim.words)
        identified.append(replace(claim, id=digest(*identity, str(seen[identity]))))
        seen[identity] += 1
    return tuple(identified)
