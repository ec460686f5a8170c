"""Reconciles the reports of one exchange. `docs/ledger.md` states the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kg.ledger import captives, reprints, screening
from kg.ledger.direction import direction
from kg.ledger.entries import ENTERED, basis, cite
from kg.ledger.handovers.calendar import Calendar
from kg.ledger.progress import progress
from kg.ledger.reports import in_order, published_by
from kg.ledger.sides import Side, Sides
from kg.records import Links, Mention
from kg.records.corrections import Relate
from kg.records.ledger import Citation, Ledger, Opposition, Use

__all__ = ["ENTERED", "Side", "Sides", "draw_up", "progress"]


def draw_up(
    ledger_id: str,
    label: str,
    sides: Sides,
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    as_of: str | None,
) -> Ledger:
    mentions = in_order(published_by(mentions, as_of))
    copies = reprints.find(mentions)
    entries = screening.entries(mentions, sides, links, relations, copies)
    calendar = Calendar.of(entries)
    own = [mention for mention in mentions if mention.local not in copies.originals]
    people = list(captives.named(own, links, screening.first_report_of_a_handover(mentions), sides.giver))
    directions = (
        direction(
            sides=Sides(side, sides.opposite(side)),
            entries=[entry for entry in entries if sides.giver(entry.mention) is side],
            calendar=calendar,
            held=captives.still_held([mention for mention in own if sides.giver(mention) is side]),
            captives=[captive for holder, captive in people if holder is side],
        )
        for side in sides
    )
    return Ledger(
        id=ledger_id,
        label=label,
        as_of=as_of,
        directions=tuple(sorted(directions, key=lambda each: each.by)),
        objections=tuple(_objections(mentions)),
        set_aside=basis(entry for entry in entries if sides.giver(entry.mention) is None),
    )


def _objections(mentions: Sequence[Mention]) -> Iterator[Opposition]:
    citations: dict[str, list[Citation]] = defaultdict(list)
    for mention in mentions:
        for objection in mention.objections:
            citation = cite(mention, objection, Use.COUNTED, f"opposed {objection.target}")
            citations[objection.objector.label].append(citation)
    return (Opposition(objector=objector, basis=tuple(each)) for objector, each in sorted(citations.items()))
