"""Exchanges, agreements and talks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kg.extract.claims.context import Context
from kg.extract.claims.event_parties import Parties, parties_of
from kg.extract.claims.mediators import Mediation
from kg.extract.text import qualifiers
from kg.extract.text.sentence import Match, Sentence
from kg.records import Event, EventKind, Release, Status

_LEAD_SENTENCES = 3


@dataclass(frozen=True)
class _Report:
    sentence: Sentence
    trigger: Match
    kind: EventKind
    status: Status
    parties: Parties
    topic: str | None = None


def find(context: Context, mediations: Sequence[Mediation], releases: Sequence[Release]) -> list[Event]:
    reports = [
        report
        for sentence in context.document.sentences
        for finder in (_exchanges, _agreements, _talks)
        for report in finder(sentence, context)
    ]
    events: dict[tuple[object, ...], Event] = {}
    for report in reports:
        event = _event(report, context, mediations)
        events.setdefault((event.kind, event.evidence, frozenset(event.parties)), event)
    return _with_main(list(events.values()), context)


def _exchanges(sentence: Sentence, context: Context) -> Iterator[_Report]:
    trigger = sentence.first("exchange.noun") or (context.captivity_words > 1 and sentence.first("exchange.weak"))
    if trigger and (parties := parties_of(sentence, trigger, context.sides)):
        pair = context.sides.combatant(parties.pair[0]), context.sides.combatant(parties.pair[1])
        verb = sentence.at("release.any_verb", trigger.start)
        modality = (
            qualifiers.of_verb(sentence, trigger.start)
            if verb
            else qualifiers.of_noun(sentence, trigger.start, trigger.end)
        )
        yield _Report(
            sentence, trigger, EventKind.EXCHANGE, modality.status or Status.OFFERED, replace(parties, pair=pair)
        )


def _agreements(sentence: Sentence, context: Context) -> Iterator[_Report]:
    for trigger in sentence.find("agreement.trigger"):
        if sentence.first("agreement.other_subject", trigger.start - 3, trigger.end) or sentence.at(
            "agreement.not_a_noun", trigger.start
        ):
            continue
        parties = parties_of(sentence, trigger, context.sides)
        status = _agreement_status(sentence, trigger, parties)
        if parties and status and context.sides.enmity(*parties.pair) >= 1:
            yield _Report(sentence, trigger, EventKind.AGREEMENT, status, parties, _topic(sentence, trigger))


def _agreement_status(sentence: Sentence, trigger: Match, parties: Parties | None) -> Status | None:
    made = sentence.before("agreement.made_before", trigger.start) or sentence.at("agreement.agreed_to", trigger.start)
    unreal = sentence.before("agreement.unreal_before", trigger.start)
    if made and not sentence.before("agreement.not_before", made.start) and not unreal:
        return Status.AGREED
    modality = qualifiers.of_noun(sentence, trigger.start, trigger.end)
    if not unreal and sentence.at("agreement.made_after", trigger.end):
        return Status.AGREED
    if modality.status in (Status.OFFERED, Status.DEMANDED, Status.REFUSED):
        return modality.status if parties and not parties.inferred else None
    if (
        not unreal
        and not modality.cue
        and parties
        and parties.rule in ("between", "compound")
        and sentence.before("agreement.definite", trigger.start)
    ):
        return Status.AGREED
    return None


def _topic(sentence: Sentence, trigger: Match) -> str:
    topics = ("ceasefire", "prisoner", "peace")
    return next((t for t in topics if sentence.first(f"agreement.{t}", trigger.start - 3, trigger.end + 10)), "other")


def _talks(sentence: Sentence, context: Context) -> Iterator[_Report]:
    for trigger in sentence.find("talks.trigger"):
        if sentence.first("talks.other_subject", trigger.start - 3, trigger.end + 5):
            continue
        parties = parties_of(sentence, trigger, context.sides)
        if parties is None or context.sides.enmity(*parties.pair) < 1:
            continue
        if parties.inferred and not sentence.first("talks.about_conflict"):
            continue
        modality = qualifiers.of_noun(sentence, trigger.start, trigger.end)
        if modality.status in (Status.DEMANDED, Status.REFUSED):
            continue
        ahead = modality.status in (Status.PLANNED, Status.AGREED, Status.OFFERED)
        yield _Report(sentence, trigger, EventKind.TALKS, Status.PLANNED if ahead else Status.HELD, parties)


def _event(report: _Report, context: Context, mediations: Sequence[Mediation]) -> Event:
    sentence, trigger = report.sentence, report.trigger
    mediators = [m.mediator for m in mediations if m.sentence is sentence and m.mediator not in report.parties.pair]
    return Event(
        evidence=sentence.evidence,
        words=f"{report.kind}: {sentence.words(trigger)}",
        rule=f"{report.kind}.{report.parties.rule}",
        source=context.source(sentence, trigger.start),
        kind=report.kind,
        parties=tuple(party.actor for party in report.parties.pair),
        status=report.status,
        inferred=report.parties.inferred,
        topic=report.topic,
        when=context.when(sentence, trigger.start, trigger.end, report.status),
        venue=_venue(sentence, trigger),
        mediators=tuple(mediator.actor for mediator in dict.fromkeys(mediators)),
    )


def _venue(sentence: Sentence, trigger: Match) -> str | None:
    match = sentence.at("talks.venue", trigger.end) or sentence.before("talks.travel", trigger.start)
    if match is None or not sentence.at("talks.has_venue", trigger.start):
        return None
    venue = match.groups["venue"]
    is_a_place = sentence[venue.start].referent or sentence[venue.start].tokens[0].ent_type_ in ("GPE", "LOC", "FAC")
    return sentence.words(venue) if is_a_place else None


def _with_main(events: list[Event], context: Context) -> list[Event]:
    """An article is mainly about an exchange that its opening reports."""
    lead_end = context.document.sentences[:_LEAD_SENTENCES][-1].end if context.document.sentences else 0
    first = next((e for e in events if e.kind is EventKind.EXCHANGE and e.evidence.start < lead_end), None)
    return [replace(event, main=True) if event is first else event for event in events]
