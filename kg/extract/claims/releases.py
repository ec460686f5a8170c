"""Releases of captives: how many, by whom, to whom, and whether it happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.extract.cast import Document
from kg.extract.claims.context import Context, actor
from kg.extract.claims.release_frames import Frame, frames
from kg.extract.claims.release_sides import Direction, directions
from kg.extract.text import qualifiers
from kg.records import Claim, Evidence, Quantity, Release, ReleaseKind, Status

# An article with fewer words such as "prisoner" or "captured" is not about captives.
_CAPTIVITY_WORDS = 2


def find(context: Context) -> Iterator[Release]:
    if not context.captivity_words and context.sides.main is None:
        return
    found = [
        frame
        for sentence in context.document.sentences
        if sentence.first("release.any_trigger")
        for frame in frames(sentence)
        if _is_a_release(frame, context)
    ]
    previous = ReleaseKind.GROUP
    for frame, direction in zip(found, directions(found, context), strict=True):
        has_sides = direction.by or (direction.to and context.sides.main)
        named = frame.captives.named and context.reports_a_swap
        if (has_sides or named or (direction.both_ways and frame.captives.quantity)) and not _rescue(frame):
            previous = _kind(frame, previous)
            yield from _releases(frame, direction, previous, context)


def unread(document: Document, claims: Sequence[Claim]) -> Iterator[Evidence]:
    read = {claim.evidence.start for claim in claims}
    for sentence in document.sentences:
        if sentence.start not in read and sentence.first("release.looks_like") and sentence.first("captives.head"):
            yield sentence.evidence


def _is_a_release(frame: Frame, context: Context) -> bool:
    sentence, captives = frame.sentence, frame.captives
    if frame.modality.status is None or sentence.before("release.of_the_dead", captives.start):
        return False
    ordinary = sentence.first("release.ordinary", frame.trigger.start - 8, max(captives.end, frame.trigger.end) + 6)
    if ordinary and not sentence.first("release.swap_context"):
        return False
    counted = captives.quantity is not None
    if not counted and not _worth_keeping_uncounted(frame):
        return False
    if frame.rule == "participle" and sentence.before("release.rate_before", captives.start):
        return False  # "A day's pause for every ten freed"
    if captives.plainly_captive or _between_enemies(frame, context):
        return True
    weak = frame.rule in ("back", "home", "swap", "in_return", "split") or sentence.at(
        "release.returning", frame.trigger.start
    )
    if weak and not (counted and captives.owner and frame.rule in ("in_return", "swap")):
        return bool(sentence.first("release.captivity_word") or sentence.first("release.plain_swap")) or (
            counted
            and captives.description is not None
            and frame.rule != "split"
            and context.captivity_words > _CAPTIVITY_WORDS
        )
    return context.captivity_words >= _CAPTIVITY_WORDS or bool(sentence.first("release.captivity_word"))


def _between_enemies(frame: Frame, context: Context) -> bool:
    """ "Cuba freed 40 Haitian soldiers" needs no word such as "prisoner" if the two are at odds."""
    agent, owner = frame.agent, frame.captives.owner
    if agent is None or not frame.captives.quantity or frame.rule not in ("active", "joined"):
        return False
    if owner is None:
        return agent.is_group and bool(frame.captives.description) and context.sides.takes_part(agent)
    return context.sides.enmity(agent, owner) > 1


def _worth_keeping_uncounted(frame: Frame) -> bool:
    """With no number, only a plain statement of its own makes a claim: most such phrases refer back to another."""
    captives = frame.captives
    if not frame.modality.stated or frame.sentence.before("release.within_a_phrase", captives.start):
        return False
    by_whom = frame.sentence.form(frame.trigger.end) == "by"
    return bool(captives.named) or by_whom or frame.rule in ("active", "passive", "back", "nominal", "in_return")


def _rescue(frame: Frame) -> bool:
    """Troops who free hostages, or their own people, do it by force."""
    sentence, trigger, owner = frame.sentence, frame.trigger, frame.captives.owner
    if sentence.first("release.swap_context"):
        return False
    if sentence.first("release.assault", 0, trigger.start) and sentence.first("release.victims", trigger.end):
        return True
    active = frame.rule == "active"
    troops = (
        sentence.before("release.by_force", trigger.start)
        if active
        else sentence.at("release.by_force_after", trigger.end)
    )
    if not troops or sentence.form(trigger.start) not in ("freed", "free", "liberated"):
        return False
    sides = [unit.side for unit in sentence.units[max(0, troops.start - 1) : troops.end] if unit.side]
    victims = sentence.first("release.victims", frame.captives.start, frame.captives.end)
    return owner in sides or bool(victims and all(side.is_state for side in sides))


def _running(frame: Frame) -> bool:
    """A sign such as "so far" does not reach back past a tally or a new report."""
    sentence, end = frame.sentence, max(frame.captives.end, frame.trigger.end)
    following = sentence.first("release.next_report", end)
    start = max((match.end for match in sentence.find("release.earlier_report", 0, frame.captives.start)), default=0)
    return bool(sentence.first("release.running", start, following.start if following else None))


def _releases(frame: Frame, direction: Direction, kind: ReleaseKind, context: Context) -> Iterator[Release]:
    sentence, captives, trigger = frame.sentence, frame.captives, frame.trigger
    status = frame.modality.status
    assert status is not None
    end = max(captives.end, trigger.end)
    quantity, following = captives.quantity, sentence.first("release.verb", end)
    if kind is ReleaseKind.RATE and quantity:
        # A rate has wording and no count, so that no sum can take it in.
        rate = sentence.at("release.rate", captives.end)
        quantity = Quantity(f"{quantity.wording} {sentence.words(rate)}" if rate else quantity.wording)
    release = Release(
        evidence=sentence.evidence,
        words=sentence.text(captives.start, captives.end),
        rule=f"release.{frame.rule}",
        source=context.source(sentence, captives.start),
        status=status,
        kind=kind,
        quantity=quantity,
        by=actor(direction.by),
        to=actor(direction.to),
        by_inferred=direction.by_inferred,
        to_inferred=direction.to_inferred,
        captives=captives.description,
        named=tuple(person.actor for person in captives.named),
        when=context.when(sentence, trigger.start, trigger.end, status),
        cue=frame.modality.cue,
        condition=None if status is Status.COMPLETED else qualifiers.condition(sentence, end),
        exception=qualifiers.exception(sentence, end, following.start if following else None),
        part=frame.part,
        additional=bool(
            sentence.before("release.additional", captives.start) or sentence.form(captives.start + 1) == "more"
        ),
        final=bool(sentence.before("release.final", captives.start)),
        both_ways=direction.both_ways,
    )
    yield release
    if direction.mirrored:
        equal = sentence.first("release.equal", captives.end)
        yield replace(
            release,
            by=release.to,
            to=release.by,
            by_inferred=release.to_inferred,
            to_inferred=release.by_inferred,
            captives=sentence.words(equal.groups["who"]) if equal else release.captives,
        )


def _kind(frame: Frame, previous: ReleaseKind) -> ReleaseKind:
    sentence, captives = frame.sentence, frame.captives
    if frame.kind:
        return frame.kind
    if sentence.at("release.rate", captives.end) or sentence.before("release.rate_before", captives.start):
        return ReleaseKind.RATE
    if frame.against_frame and previous is ReleaseKind.RATE:
        return previous
    if frame.modality.status is Status.COMPLETED:
        continues = previous is ReleaseKind.RUNNING_TOTAL and sentence.at("release.answering", 0)
        return ReleaseKind.RUNNING_TOTAL if continues or _running(frame) else ReleaseKind.GROUP
    owed = frame.modality.status in (Status.AGREED, Status.PLANNED) and sentence.before("release.owed", captives.start)
    return ReleaseKind.REMAINING if owed else ReleaseKind.GROUP
