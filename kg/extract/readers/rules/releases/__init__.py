"""Releases of captives: how many, by whom, to whom, and whether it happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.extract.candidates import Candidate
from kg.extract.entities.sides import allied
from kg.extract.readers.rules import qualifiers
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.pointing import matched, units, whole, wording
from kg.extract.readers.rules.releases.frames import Frame
from kg.extract.readers.rules.releases.inferred import directions
from kg.extract.readers.rules.releases.kinds import kinds
from kg.extract.readers.rules.releases.sifting import is_a_rescue, of_captives
from kg.extract.readers.rules.releases.stated import Direction
from kg.extract.spans import Span
from kg.records import Release, ReleaseKind, Status


def find(context: Context) -> Iterator[Candidate]:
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


def _releases(frame: Frame, direction: Direction, kind: ReleaseKind, context: Context) -> Iterator[Candidate]:
    sentence, captives, trigger = frame.sentence, frame.captives, frame.trigger
    status = frame.modality.status
    assert status is not None
    end = max(captives.end, trigger.end)
    following = sentence.first("release.verb", end)
    condition = None if status is Status.COMPLETED else qualifiers.condition(sentence, end)
    exception = qualifiers.exception(sentence, end, following.start if following else None)
    # In "freed 30 on Monday and 39 on Tuesday", each has its own day.
    has_own_day = frame.rule == "joined" and sentence.at("date.after", captives.end)
    dated_from = captives.end if has_own_day else trigger.end
    values = {
        "source": context.speaker(sentence, captives.start),
        "status": status,
        "kind": kind,
        "quantity": _number(frame, kind),
        "by": direction.by,
        "to": direction.to,
        "by_inferred": direction.by_inferred,
        "to_inferred": direction.to_inferred,
        "captives": wording(sentence, captives.description),
        "named": captives.named,
        "when": context.when(sentence, trigger.start, dated_from, status),
        "cue": wording(sentence, frame.modality.cue),
        "condition": wording(sentence, condition),
        "exception": wording(sentence, exception),
        "part": frame.part,
        "additional": bool(
            sentence.before("release.additional", captives.start) or sentence.form(captives.start + 1) == "more"
        ),
        "final": bool(sentence.before("release.final", captives.start)),
        "both_ways": direction.both_ways,
    }
    release = Candidate(
        kind=Release,
        passage=whole(sentence),
        trigger=units(sentence, captives.start, captives.end),
        rule=f"release.{frame.rule}",
        values=values,
    )
    yield release
    if direction.mirrored:
        equal = sentence.first("release.equal", captives.end)
        mirrored = {
            "by": direction.to,
            "to": direction.by,
            "by_inferred": direction.to_inferred,
            "to_inferred": direction.by_inferred,
            "captives": matched(sentence, equal.groups["who"]) if equal else values["captives"],
        }
        yield replace(release, values=values | mirrored)


def _number(frame: Frame, kind: ReleaseKind) -> Span | tuple[Span, Span] | None:
    sentence, captives = frame.sentence, frame.captives
    if not captives.quantity:
        return None
    number = units(sentence, captives.start, captives.start + 1)
    rate = sentence.at("release.rate", captives.end) if kind is ReleaseKind.RATE else None
    return (number, matched(sentence, rate)) if rate else number
