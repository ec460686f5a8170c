"""Who is named, and how many are still held."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from kg.link.ledger.entries import Range, cite
from kg.link.vote import commonest
from kg.records import Actor, Links, Mention, Status
from kg.records.ledger import Captive, Figure, Use

State = Literal["held", "proposed", "freed", "left behind"]


def named(mentions: Sequence[Mention], links: Callable[[str], Links], first_handover: str | None) -> Iterator[Captive]:
    """`first_handover` is the day on which a handover of this exchange was first reported, in either direction."""
    reports: dict[str, list[tuple[Mention, Actor]]] = defaultdict(list)
    for mention in mentions:
        for person in getattr(mention.claim, "named", ()):
            if person_id := links(mention.article).get(person.key):
                reports[person_id].append((mention, person))
    for person_id, about in sorted(reports.items()):
        states = [(_state(mention, first_handover), mention) for mention, _ in about]
        # The latest word on whether they are free decides; a proposal says nothing about that.
        state = max(states, key=lambda s: (s[0] != "proposed" and s[0] != "held", s[1].published or "", s[0]))[0]
        if state == "held" and any(each == "proposed" for each, _ in states):
            state = "proposed"
        yield Captive(
            id=person_id.partition("/")[2],
            name=commonest(person.label for _, person in about) or person_id,
            state=state,
            basis=tuple(
                cite(mention, mention.claim, Use.COUNTED if each == state else Use.SUPERSEDED, f"reported as {each}")
                for each, mention in states
            ),
        )


def _state(mention: Mention, first_handover: str | None) -> State:
    if mention.where.status is Status.COMPLETED:
        return "freed"
    if mention.release and mention.release.status is not Status.REFUSED:
        return "proposed"
    since = first_handover is not None and (mention.published or "") >= first_handover
    return "left behind" if since else "held"


def still_held(mentions: Sequence[Mention]) -> Figure | None:
    """The latest count; of one day's counts the largest, since the others are of some of the captives."""
    counted = [(count, m) for m in mentions if m.captivity and (count := Range.of(m.captivity.quantity))]
    if not counted:
        return None

    def latest(pair: tuple[Range, Mention]) -> tuple[str, int, int]:
        count, mention = pair
        return mention.where.date or mention.published or "", count.low, -(count.high or 10**9)

    counted.sort(key=latest, reverse=True)
    count = counted[0][0]
    return Figure(
        min=count.low,
        max=count.high,
        derived=False,
        basis=tuple(
            cite(mention, mention.claim, Use.COUNTED, "the latest count of those still held")
            if latest((each, mention)) == latest(counted[0])
            else cite(mention, mention.claim, Use.SUPERSEDED, "an earlier count, or one of some of the captives")
            for each, mention in counted
        ),
    )
