"""Releases of captives: how many, by whom, to whom, and whether it happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.extract.cast import Document
from kg.extract.claims.context import Context, actor
from kg.extract.claims.release_frames import Frame, frames
from kg.extract.claims.release_sides import Direction, directions
from kg.extract.text import qualifiers
from kg.records import Claim, Evidence, Release, ReleaseKind, Status

# An article with fewer words such as "prisoner" or "captured" is not about captives.
_CAPTIVITY_WORDS = 2


def find(context: Context) -> Iterator[Release]:
    if not context.captivity_words:
        return
    found = [
        frame
        for sentence in context.document.sentences
        if sentence.first("release.any_trigger")
        for frame in frames(sentence)
        if _is_a_release(frame, context)
    ]
    for frame, direction in zip(found, directions(found, context), strict=True):
        if direction.by or direction.to or frame.sentence.first("release.swap_context"):
            yield from _releases(frame, direction, context)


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
    if not counted and not frame.modality.stated:
        return False
    if captives.plainly_captive:
        return True
    weak = frame.rule in ("back", "home", "swap", "in_return") or sentence.form(frame.trigger.start) == "return"
    if weak and not (captives.quantity and captives.owner and frame.rule == "in_return"):
        return bool(sentence.first("release.captivity_word") or sentence.first("release.plain_swap")) or (
            counted and captives.description is not None and context.captivity_words > 2 * _CAPTIVITY_WORDS
        )
    return context.captivity_words >= _CAPTIVITY_WORDS or bool(sentence.first("release.captivity_word"))


def _releases(frame: Frame, direction: Direction, context: Context) -> Iterator[Release]:
    sentence, captives, trigger = frame.sentence, frame.captives, frame.trigger
    status = frame.modality.status
    assert status is not None
    end = max(captives.end, trigger.end)
    release = Release(
        evidence=sentence.evidence,
        words=sentence.text(captives.start, captives.end),
        rule=f"release.{frame.rule}",
        source=context.source(sentence, captives.start),
        status=status,
        kind=_kind(frame),
        quantity=captives.quantity,
        by=actor(direction.by),
        to=actor(direction.to),
        by_inferred=direction.by_inferred,
        to_inferred=direction.to_inferred,
        captives=captives.description,
        named=tuple(person.actor for person in captives.named),
        when=context.when(sentence, trigger.start, trigger.end, status),
        cue=frame.modality.cue,
        condition=None if status is Status.COMPLETED else qualifiers.condition(sentence, end),
        exception=qualifiers.exception(sentence, end),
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


def _kind(frame: Frame) -> ReleaseKind:
    sentence, captives = frame.sentence, frame.captives
    if frame.kind:
        return frame.kind
    if sentence.at("release.rate", captives.end) or sentence.before("release.rate_before", captives.start):
        return ReleaseKind.RATE
    if frame.modality.status is Status.COMPLETED:
        return ReleaseKind.RUNNING_TOTAL if sentence.first("release.running") else ReleaseKind.GROUP
    owed = frame.modality.status in (Status.AGREED, Status.PLANNED) and sentence.before("release.owed", captives.start)
    return ReleaseKind.REMAINING if owed else ReleaseKind.GROUP
