"""The arithmetic behind a figure, noted as the figure is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg.ledger.entries import Entry
from kg.ledger.handovers.occasions import Occasion, add_up
from kg.ledger.ranges import Range
from kg.ledger.tallies import Tally
from kg.records.ledger import Operation, Part, PartKind


@dataclass(frozen=True)
class Operand:
    operation: Operation
    kind: PartKind
    count: Range | None
    report: Entry | None = None
    occasion: Occasion | None = None


def stated(tally: Tally, kind: PartKind) -> list[Operand]:
    """The number that its reports give, or else the groups that one of them lists."""
    if tally.summed:
        return [Operand("plus", "group", entry.count, entry) for entry in tally.groups]
    return [Operand("plus", kind, tally.count, giving(tally.entries, tally.count))]


def giving(entries: Sequence[Entry], count: Range | None) -> Entry | None:
    """The first with this very number, else the first of all."""
    return min(entries, key=lambda entry: entry.count != count, default=None)


def added(occasions: Sequence[Occasion]) -> list[Operand]:
    """In the order in which `add_up` takes them."""
    operands = []
    for occasion in sorted(occasions, key=lambda occasion: occasion.may_overlap):
        operation: Operation = "overlapping" if occasion.may_overlap else "plus"
        report = giving(occasion.backers, occasion.count)
        operands.append(Operand(operation, "handover", occasion.count, report, occasion))
    return operands


def taken_off(occasions: Sequence[Occasion]) -> list[Operand]:
    """Handovers that may overlap cannot be taken off one by one."""
    if any(occasion.may_overlap for occasion in occasions):
        return [Operand("less", "handovers", add_up(occasions))]
    return [replace(operand, operation="less") for operand in added(occasions)]


def within(occasion: Occasion) -> list[Operand]:
    """How one handover's own count comes about. Nothing where it is stated, or rests on names."""
    if occasion.outcome is None:
        return []
    leader, count = occasion.outcome.leader, occasion.outcome.count
    operands = stated(leader, "group")
    if count.high and leader.count.high and count.high > leader.count.high:
        operands.append(Operand("plus", "other groups", Range(0, count.high - leader.count.high)))
    return operands if len(operands) > 1 else []


def parts(operands: Sequence[Operand], listed: Sequence[Occasion] = ()) -> tuple[Part, ...]:
    """`listed` are the handovers that the direction shows. Those of bodies are not among them."""
    places: dict[Occasion | None, int] = {occasion: place for place, occasion in enumerate(listed, 1)}
    return tuple(
        Part(
            # The first number has none before it to overlap with.
            operation=operand.operation if position else "plus",
            kind=operand.kind,
            min=operand.count.low if operand.count else None,
            max=operand.count.high if operand.count else None,
            handover=places.get(operand.occasion),
            claim=operand.report.release.id if operand.report else None,
        )
        for position, operand in enumerate(operands)
    )
