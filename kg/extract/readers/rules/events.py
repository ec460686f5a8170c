"""Exchanges, agreements and talks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.extract.candidates import Candidate
from kg.extract.entities.sides import Pair
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules import qualifiers
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.event_features import Choice, choices
from kg.extract.readers.rules.event_mentions import EventMention, event_mentions
from kg.extract.readers.rules.event_model import decide
from kg.extract.readers.rules.mediators import Mediation
from kg.extract.readers.rules.pointing import matched, whole
from kg.extract.spans import Span
from kg.records import Event, EventKind, Release, Status

_LEAD_SENTENCES = 3
# The square root of the share of sentences: about one in fourteen.
_CONFLICT_SHARE = 0.27
_NOT_REACHED = (Status.OFFERED, Status.DEMANDED, Status.REFUSED)


def all_choices(context: Context, releases: Sequence[Release]) -> list[Choice]:
    mentions = list(
        event_mentions(context.document, releases, about_captives=context.captivity_words > 1 or bool(releases))
    )
    return list(choices(mentions, releases, context))


def find(context: Context, mediations: Sequence[Mediation], releases: Sequence[Release]) -> list[Candidate]:
    found = [choice for choice in all_choices(context, releases) if not _about_something_else(choice)]
    sought = [choice for choice in found if _only_sought(choice.mention)]
    reports = [*decide(choice for choice in found if not _only_sought(choice.mention)), *_stated(sought, context)]
    events: dict[tuple[object, ...], Candidate] = {}
    for mention, pair in sorted(reports, key=lambda report: report[0].sentence[report[0].trigger.start].start):
        event = _event(mention, pair, _status(mention, releases), context, mediations)
        events.setdefault((mention.kind, event.passage, frozenset(party.actor for party in pair)), event)
    return _with_main(list(events.values()), context)


def _about_something_else(choice: Choice) -> bool:
    """The model was fitted on news of conflicts, so it is not asked about trade talks or a footballer's deal."""
    signs = choice.wording

    def found(where: str, *topics: str) -> float:
        return max(signs.get(f"topic.{topic} {where}", 0) for topic in topics)

    if found("beside", "ceasefire", "captives", "peace"):
        return False
    if not found("beside", "other") and any({"stated", "listed"} <= fit.keys() for fit in choice.pairs.values()):
        return False  # Known adversaries, named as its two sides.
    conflict = found("in article", "war", "ceasefire", "captives", "peace")
    off_topic = conflict < _CONFLICT_SHARE or found("in article", "other") > conflict
    return bool(found("beside", "other")) or (off_topic and not found("in sentence", "ceasefire", "captives", "war"))


def _only_sought(mention: EventMention) -> bool:
    """Whatever the model thinks, an agreement that is called for, proposed or rejected was not reached."""
    sentence, trigger = mention.sentence, mention.trigger
    return mention.kind is EventKind.AGREEMENT and bool(
        sentence.before("agreement.sought", trigger.start) and not sentence.at("agreement.made_after", trigger.end)
    )


def _stated(sought: Sequence[Choice], context: Context) -> Iterator[tuple[EventMention, Pair]]:
    """The model knows only agreements that were reached. Others count where the sentence names both adversaries."""
    for choice in sought:
        for pair in choice.pairs:
            if frozenset(pair) == choice.mention.stated and context.sides.enmity(*pair) >= 1:
                yield choice.mention, pair


def _status(mention: EventMention, releases: Sequence[Release]) -> Status:
    sentence, trigger = mention.sentence, mention.trigger
    if mention.kind is EventKind.EXCHANGE:
        if beside := [release.status for release in releases if release.evidence.start == sentence.start]:
            return beside[0]
        if sentence.at("release.any_verb", trigger.start):
            return qualifiers.of_verb(sentence, trigger.start).status or Status.OFFERED
    if mention.kind is EventKind.AGREEMENT and not _only_sought(mention):
        return Status.AGREED
    modality = qualifiers.of_noun(sentence, trigger.start, trigger.end)
    if mention.kind is EventKind.AGREEMENT:
        return modality.status if modality.status in _NOT_REACHED and modality.status else Status.OFFERED
    if mention.kind is EventKind.TALKS:
        if modality.status in (Status.DEMANDED, Status.REFUSED) and modality.status:
            return modality.status
        return Status.HELD if modality.status is Status.COMPLETED else Status.PLANNED
    if modality.stated and modality.status:
        return modality.status
    # A bare "the exchange" has got as far as the article's releases.
    statuses = {release.status for release in releases}
    done = sentence.before("exchange.done", trigger.start) or sentence.at("exchange.done_after", trigger.end)
    if modality.status is Status.COMPLETED and (done or Status.COMPLETED in statuses):
        return Status.COMPLETED
    return next((status for status in (Status.AGREED, Status.PLANNED) if status in statuses), Status.OFFERED)


def _event(
    mention: EventMention, pair: Pair, status: Status, context: Context, mediations: Sequence[Mediation]
) -> Candidate:
    sentence, trigger = mention.sentence, mention.trigger
    mediators = [m.mediator for m in mediations if m.sentence is sentence and m.mediator not in pair]
    stated = mention.stated == frozenset(pair)
    rule = "sought" if _only_sought(mention) else "model"
    is_an_aside = sentence.at("talks.aside", trigger.start)
    return Candidate(
        kind=Event,
        passage=whole(sentence),
        trigger=matched(sentence, trigger),
        about=mention.kind,
        rule=f"{mention.kind}.{rule}.{mention.wording if stated else 'context'}",
        values={
            "source": context.speaker(sentence, trigger.start),
            "kind": mention.kind,
            "parties": tuple(sorted(pair, key=lambda party: party.label)),
            "status": status,
            "inferred": not stated,
            "topic": _topic(sentence, trigger) if mention.kind is EventKind.AGREEMENT else None,
            "when": None if is_an_aside else context.when(sentence, trigger.start, trigger.end, status),
            "venue": venue(sentence, trigger, pair),
            "mediators": tuple(dict.fromkeys(mediators)),
        },
    )


def _topic(sentence: Sentence, trigger: Match) -> str:
    topics = ("ceasefire", "prisoner", "peace")
    return next((t for t in topics if sentence.first(f"agreement.{t}", trigger.start - 3, trigger.end + 10)), "other")


def venue(sentence: Sentence, trigger: Match, parties: Sequence[Referent]) -> Span | None:
    match = sentence.at("talks.venue", trigger.end) or sentence.before("talks.travel", trigger.start)
    if match is None or not sentence.at("talks.noun", trigger.start) or sentence.at("talks.aside", trigger.start):
        return None
    place = match.groups["venue"]
    if sentence.form(place.start) == "@party" and sentence[place.start].referent in parties:
        return None  # "Talks on the violence in Mali" are not held there.
    is_a_place = sentence[place.start].referent or sentence[place.start].tokens[0].ent_type_ in ("GPE", "LOC", "FAC")
    return matched(sentence, place) if is_a_place else None


def _with_main(events: list[Candidate], context: Context) -> list[Candidate]:
    """An article is mainly about an exchange that its opening reports."""
    lead_end = context.document.sentences[:_LEAD_SENTENCES][-1].end if context.document.sentences else 0
    exchanges = (event for event in events if event.values["kind"] is EventKind.EXCHANGE)
    first = next((event for event in exchanges if event.passage.start < lead_end), None)
    return [replace(event, values={**event.values, "main": True}) if event is first else event for event in events]
