"""Lays out the chart of released against agreed: a step for each change, on an axis of days.

Widths are percentages and heights are pixels, so the lettering keeps its size on any screen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, pairwise

from kg.records.progress import Bounds, Counts, Progress
from kg_api.pages import wording

_TOP, _BASELINE, _LINE = 24, 150, 16
_LETTER = 2.3  # The width of a letter on a phone, where labels collide first.
_LAST = 16  # The width of the last step, which has no end.
_GAP = 3  # The room before a step that has no day.

_Span = tuple[float, float]
"""Left and right."""


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    anchor: str


@dataclass(frozen=True)
class Step:
    """What had been reported from one day until the next change."""

    as_of: str | None
    released: Bounds | None
    agreed: Bounds | None
    left: float
    right: float
    sure: float
    """The top of those who are surely free; `possible` is the top of the range."""
    possible: float
    target: float | None
    """The height of the agreed figure."""
    names_agreed: bool
    """The agreed figure is written where it first appears or changes."""


@dataclass(frozen=True)
class Chart:
    steps: list[Step]
    labels: dict[Step, Label]
    """Those for which there is room."""
    ticks: list[Label]
    baseline: int = _BASELINE


def charts(history: Sequence[Progress]) -> dict[str, Chart | None]:
    """One for each direction. They share their axis, so that they can be read side by side."""
    changes = _changes(history)
    spans = _spans([each.as_of for each in changes])
    return {side: _chart(changes, spans, side) for side in history[-1].counts}


def _changes(history: Sequence[Progress]) -> list[Progress]:
    """The days on which an agreed or released figure differs from the day before."""
    nothing = Progress(None, dict.fromkeys(history[0].counts, Counts(None, None)))
    return [now for before, now in pairwise([nothing, *history]) if now.counts != before.counts]


def _spans(days: Sequence[str | None]) -> list[_Span]:
    """Undated reports change the figures on no day, so their step stands apart."""
    dated = [date.fromisoformat(day).toordinal() for day in days if day]
    if not dated:
        return [(0, 100)] * len(days)
    apart = [(100.0 - _LAST, 100.0)] * (len(days) - len(dated))
    end = 100 - (_LAST + _GAP) * len(apart)
    period = dated[-1] - dated[0] or 1
    lefts = [round((day - dated[0]) / period * (end - _LAST), 2) for day in dated]
    return [*pairwise([*lefts, end]), *apart]


def _chart(changes: Sequence[Progress], spans: Sequence[_Span], side: str) -> Chart | None:
    states = [each.counts[side] for each in changes]
    # One figure that never changes has nothing to be drawn against.
    lone_figure = len(states) == 1 and not states[0][1]
    if lone_figure or not any(released for released, _ in states):
        return None
    highest = max(figure.max or figure.min for figure in chain(*states) if figure)
    scale = (_BASELINE - _TOP) / max(1, highest)

    def height(count: int) -> float:
        return round(_BASELINE - max(count * scale, 1.5 if count else 0), 1)

    steps: list[Step] = []
    for change, (released, agreed), (left, right) in zip(changes, states, spans, strict=True):
        as_of = change.as_of
        before = steps[-1] if steps else None
        names_agreed = bool(agreed) and (not before or before.agreed != agreed)
        if before and as_of and (before.released, before.agreed) == (released, agreed):
            steps[-1] = replace(before, right=right)  # Only the other direction moved.
            continue
        sure = height(released.min) if released else _BASELINE
        possible = height(released.max or released.min) if released else _BASELINE
        target = height(agreed.min) if agreed else None
        steps.append(Step(as_of, released, agreed, left, right, sure, possible, target, names_agreed))
    return Chart(steps, _labels(steps), _ticks(steps))


def _labels(steps: Sequence[Step]) -> dict[Step, Label]:
    """Places the latest first, and leaves out those that would collide."""
    placed: dict[Step, Label] = {}
    taken: list[tuple[_Span, float]] = []
    for step in reversed(steps):
        if not step.released:
            continue
        text = wording.numeral(step.released)
        span, x, anchor = _label_position(step, _LETTER * len(text))
        under = [each for each in steps if _overlap(span, (each.left, each.right))]
        y = _label_height(step, under)
        hidden = any(each.possible < y for each in under)
        collides = any(_overlap(span, other) and abs(y - level) < _LINE for other, level in taken)
        if span[0] >= 0 and not hidden and not collides:
            placed[step] = Label(text, x, y, anchor)
            taken.append((span, y))
    return placed


def _label_position(step: Step, width: float) -> tuple[_Span, float, str]:
    """A label wider than its step reaches back over the earlier steps, which are mostly lower."""
    if width <= step.right - step.left:
        middle = round((step.left + step.right) / 2, 2)
        return (middle - width / 2, middle + width / 2), middle, "middle"
    end = round(step.right - 0.8, 2)
    return (end - width, end), end, "end"


def _label_height(step: Step, under: Sequence[Step]) -> float:
    """Above its step, and above the dashed line where that runs just over the step."""
    targets = [each.target for each in under if each.target]
    in_the_way = [target for target in targets if 0 <= step.possible - target < _LINE + 3]
    return min(in_the_way, default=step.possible) - 6


def _ticks(steps: Sequence[Step]) -> list[Label]:
    """The first day and the last, and between them those that fit. A year is written where it is new."""
    room = _LETTER * len("28 Nov") + 1
    last = max((step.left for step in steps if step.as_of), default=0)
    ticks: list[Label] = []
    free, year = 0.0, None
    for day, x in ((step.as_of, step.left) for step in steps):
        if x < free or (ticks and last - room < x < last):
            continue
        upper, _, lower = wording.day(day).rpartition(" ") if day else ("All", "", "reports")
        ticks.append(Label(upper, x, _BASELINE + 19, "start"))
        if lower != year:
            ticks.append(Label(lower, x, _BASELINE + 33, "start"))
        free, year = x + room, lower
    return ticks


def _overlap(one: _Span, other: _Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
