"""Words that may report an exchange, an agreement or talks, and what their sentence says about the sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kg.extract.entities import Document
from kg.extract.nlp.grammar import acting_side
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import EventKind, Release


@dataclass(frozen=True)
class EventMention:
    sentence: Sentence
    trigger: Match
    kind: EventKind
    stated: frozenset[Referent]
    """Both sides, where a wording such as "between X and Y" names them."""
    wording: str | None
    counterpart: Referent | None
    """The Y of "talks with Y"."""
    subject: Referent | None


def event_mentions(document: Document, releases: Sequence[Release], about_captives: bool) -> Iterator[EventMention]:
    releasers = {release.by for release in releases if release.by and release.quantity}
    bargained = any(sentence.first("exchange.bargain") for sentence in document.sentences)
    with_a_release = {release.evidence.start for release in releases if release.by and release.quantity}
    for sentence in document.sentences:
        swap = sentence.first("exchange.noun") or (sentence.first("exchange.weak") if about_captives else None)
        if not swap and bargained and len(releasers) > 1 and sentence.start in with_a_release:
            swap = sentence.first("release.any_trigger")  # Releases both ways, never called a swap.
        if swap and not sentence.before("exchange.denied", swap.start):
            yield _mention(sentence, swap, EventKind.EXCHANGE)
        for trigger in sentence.find("agreement.trigger"):
            if not sentence.at("agreement.not_a_noun", trigger.start):
                yield _mention(sentence, trigger, EventKind.AGREEMENT)
        for trigger in sentence.find("talks.trigger"):
            yield _mention(sentence, trigger, EventKind.TALKS)


def _mention(sentence: Sentence, trigger: Match, kind: EventKind) -> EventMention:
    wordings = {
        "compound": sentence.before("parties.compound", trigger.start),
        "between": sentence.at("parties.between", trigger.end),
        "by": sentence.at("parties.by", trigger.end),
        "joint_subject": sentence.before("parties.joint_subject", trigger.start),
    }
    pairs = {wording: _pair(sentence, match) for wording, match in wordings.items() if match}
    wording = next((wording for wording, pair in pairs.items() if len(pair) == 2), None)
    with_whom = sentence.at("parties.with", trigger.end)
    counterpart = _side(sentence, with_whom.get("b")) if with_whom else None
    possessor = sentence.before("parties.possessor", trigger.start)
    subject = _side(sentence, possessor) or acting_side(sentence, trigger.start)
    stated = pairs[wording] if wording else frozenset()
    if counterpart and subject and subject is not counterpart and wording in (None, "joint_subject"):
        stated, wording = frozenset((subject, counterpart)), "with"
    return EventMention(sentence, trigger, kind, stated, wording, counterpart, subject)


def _pair(sentence: Sentence, match: Match) -> frozenset[Referent]:
    return frozenset(side for name in "ab" if (side := _side(sentence, match.get(name))))


def _side(sentence: Sentence, phrase: Match | None) -> Referent | None:
    return next((referent.side for referent in reversed(sentence.referents(phrase)) if referent.side), None)
