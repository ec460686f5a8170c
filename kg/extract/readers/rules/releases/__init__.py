"""Releases of captives: how many, by whom, to whom, and whether it happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.extract.entities import Document
from kg.extract.entities.sides import allied
from kg.extract.readers.rules import qualifiers
from kg.extract.readers.rules.context import Context, actor
from kg.extract.readers.rules.releases.frames import Frame
from kg.extract.readers.rules.releases.inferred import directions
from kg.extract.readers.rules.releases.kinds import kinds
from kg.extract.readers.rules.releases.sifting import is_a_rescue, of_captives
from kg.extract.readers.rules.releases.stated import Direction
from kg.records import Claim, Evidence, Quantity, Release, ReleaseKind, Status


def find(context: Context) -> Iterator[Release]:
    if not context.captivity_words and context.sides.main is None:
        return
    found = of_captives(context)
    kept = [
        (frame, direction)
        for frame, direction in zip(found, directions(found, context), strict=True)
        if _has_sides(frame, direction, context) and not is_a_rescue(frame)
    ]
    for number, ((frame, direction), kind) in enumerate(zip(kept, kinds(kept), strict=True)):
        frame.part = frame.part or _among(frame, direction, kept[:number])
        yield from _releases(frame, direction, kind, context)


def _among(frame: Frame, direction: Direction, earlier: Sequence[tuple[Frame, Direction]]) -> bool:
    """ "The five Cubans", after a larger group from the same side, are some of that group."""
    sentence, captives = frame.sentence, frame.captives
    count = captives.quantity.value if captives.quantity else None
    known = sentence.form(captives.start - 1) == "the" and captives.owner and not sentence.first("release.dated")
    if not (count and known and direction.by and frame.modality.status is Status.COMPLETED):
        return False
    counts = {
        other.captives.quantity.value or 0
        for other, way in earlier
        if other.captives.quantity
        and other.modality.status is Status.COMPLETED
        and way.by
        and allied(way.by, direction.by)
    }
    return count not in counts and count < max(counts, default=0)


def _has_sides(frame: Frame, direction: Direction, context: Context) -> bool:
    named = frame.captives.named and context.reports_a_swap
    both_ways = direction.both_ways and frame.captives.quantity
    return bool(direction.by or (direction.to and context.sides.main) or named or both_ways)


def unread(document: Document, claims: Sequence[Claim]) -> Iterator[Evidence]:
    read = {claim.evidence.start for claim in claims}
    for sentence in document.sentences:
        if sentence.start not in read and sentence.first("release.looks_like") and sentence.first("captives.head"):
            yield sentence.evidence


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
