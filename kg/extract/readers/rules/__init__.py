"""The reader that needs no model of its own: one module of rules for each kind of claim.

The English that they match is in `kg/extract/patterns/`.
"""

from collections.abc import Sequence
from typing import cast

from kg.extract.candidates import Candidate
from kg.extract.entities import Document, Sides
from kg.extract.grounding import claim_of
from kg.extract.readers.rules import captivities, events, mediators, objections, releases, roles, statements
from kg.extract.readers.rules.confidence import confidence
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.event_features import Choice
from kg.records import Release


def read(document: Document, answers: Sequence[str] = ()) -> list[Candidate]:
    return read_in_context(document)[1]


def read_in_context(document: Document) -> tuple[Context, list[Candidate]]:
    context, mediations = _context(document)
    found_releases = list(releases.find(context))
    grounded = _grounded(found_releases, document)
    found_events = events.find(context, mediations, grounded)
    found = [
        *roles.find(context),
        *mediators.as_roles(context, mediations),
        *found_releases,
        *captivities.find(context, grounded),
        *found_events,
        *objections.find(context, found_releases, found_events),
        *(speech.statement for speech in context.speech),
    ]
    for candidate in found:
        candidate.confidence = confidence(candidate)
    return context, found


def event_choices(document: Document) -> list[Choice]:
    """What the event model is asked about an article, for training it."""
    context, _ = _context(document)
    return events.all_choices(context, _grounded(list(releases.find(context)), document))


def _context(document: Document) -> tuple[Context, list[mediators.Mediation]]:
    mediations = mediators.find(document)
    sides = Sides(document, {found.mediator for found in mediations})
    return Context(document, sides, statements.find(document)), mediations


def _grounded(found: list[Candidate], document: Document) -> list[Release]:
    """The rules for events and captivity build on the releases' counts and sides."""
    return [cast(Release, claim_of(candidate, document)) for candidate in found]
