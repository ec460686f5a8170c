"""Whether a number is one group, a running total, a remainder or a rate."""

from collections.abc import Sequence

from kg.extract.readers.rules.releases.frames import Frame
from kg.extract.readers.rules.releases.stated import Direction
from kg.records import ReleaseKind, Status

_PENDING = (Status.AGREED, Status.PLANNED)


def kinds(releases: Sequence[tuple[Frame, Direction]]) -> list[ReleaseKind]:
    found: list[ReleaseKind] = []
    for number, (frame, _) in enumerate(releases):
        beside = number > 0 and releases[number - 1][0].sentence is frame.sentence
        found.append(_kind(frame, found[-1] if found else ReleaseKind.GROUP, beside))
    # A number that one sentence calls a total, or a remainder, is that wherever it is repeated.
    marked = {
        _number(*release): kind
        for release, kind in zip(releases, found, strict=True)
        if kind in (ReleaseKind.RUNNING_TOTAL, ReleaseKind.REMAINING) and release[0].captives.quantity
    }
    return [
        marked.get(_number(*release), kind) if kind is ReleaseKind.GROUP else kind
        for release, kind in zip(releases, found, strict=True)
    ]


def _number(frame: Frame, direction: Direction) -> tuple[object, ...]:
    quantity, status = frame.captives.quantity, frame.modality.status
    return quantity and (quantity.value or quantity.wording), direction.by, status in _PENDING or status


def _kind(frame: Frame, previous: ReleaseKind, beside: bool) -> ReleaseKind:
    """`beside` says that the previous release is in the same sentence."""
    sentence, captives = frame.sentence, frame.captives
    if frame.kind:
        return frame.kind
    if sentence.at("release.rate", captives.end) or sentence.before("release.rate_before", captives.start):
        return ReleaseKind.RATE
    if frame.against_frame and previous is ReleaseKind.RATE:
        return previous
    if frame.modality.status is Status.COMPLETED:
        parallel = beside and not frame.part and sentence.before("release.perfect", frame.trigger.start)
        continues = previous is ReleaseKind.RUNNING_TOTAL and (parallel or sentence.first("release.answering"))
        return ReleaseKind.RUNNING_TOTAL if continues or _running(frame) else ReleaseKind.GROUP
    owed = sentence.before("release.owed", captives.start) or sentence.before("release.still", frame.trigger.start)
    return ReleaseKind.REMAINING if owed and frame.modality.status in _PENDING else ReleaseKind.GROUP


def _running(frame: Frame) -> bool:
    """A sign such as "so far" does not reach past a tally or another report in the sentence."""
    sentence, captives, trigger = frame.sentence, frame.captives, frame.trigger
    following = sentence.first("release.next_report", max(captives.end, trigger.end))
    start = max((match.end for match in sentence.find("release.earlier_report", 0, captives.start)), default=0)
    end = following.start if following else None
    if any(
        not sentence.before("release.best_yet", sign.start) for sign in sentence.find("release.running", start, end)
    ):
        return True
    perfect = sentence.before("release.perfect", trigger.start)
    if perfect and sentence.first("release.running_in_the_perfect", perfect.start, captives.start + 1):
        return True
    dated = sentence.first(
        "release.on_a_day", min(trigger.start - 2, captives.start), max(captives.end, trigger.end) + 2
    )
    return not dated and any(
        not sentence.before("release.period_of_something_else", period.start)
        for period in sentence.find("release.period", start, end)
    )
