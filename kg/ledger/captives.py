"""Who is named, and how many are still held."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from kg.ledger.cues import ANYBODY
from kg.ledger.entries import cite
from kg.ledger.ranges import Range
from kg.records import Actor, Links, Mention, Status
from kg.records.ledger import Captive, Figure, Use
from kg.records.support import STRONG, Support
from kg.records.vote import commonest

Holder = TypeVar("Holder")
State = Literal["held", "proposed", "freed", "left behind"]
_OUTVOTED = 10


def named(
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    first_handover: str | None,
    holder_of: Callable[[Mention], Holder],
) -> Iterator[tuple[Holder, Captive]]:
    """Each captive once, with the side that most reports give as the holder.

    `first_handover` is the day on which a handover of this exchange was first reported, in either direction.
    """
    reports: dict[str, list[tuple[Mention, Actor]]] = defaultdict(list)
    for mention in mentions:
        for person in getattr(mention.claim, "named", ()) if holder_of(mention) or mention.captivity else ():
            if person_id := links(mention.article).get(person.key):
                reports[person_id].append((mention, person))
    strays = _strays(reports, mentions)
    for person_id, about in sorted(reports.items()):
        holders = Counter(holder for mention, _ in about if (holder := holder_of(mention)))
        if not holders:
            continue
        told = [mention for mention, _ in about if person_id not in strays or not _is_a_deed(mention)]
        states = [(_state(mention, first_handover), mention) for mention in told]
        if not states:
            continue
        votes = Counter(state for state, _ in states)
        # A report that looks back at a freed captive's time in prison must not outweigh the release.
        order: tuple[State, ...] = ("freed", "left behind", "proposed", "held")
        state = next(s for s in order if votes[s] and (s != "freed" or 2 * votes[s] >= votes["left behind"]))
        basis = (
            cite(mention, mention.claim, Use.COUNTED if each == state else Use.SUPERSEDED, f"reported as {each}")
            for each, mention in states
        )
        name = commonest(person.label for _, person in about) or person_id
        holder = holders.most_common(1)[0][0]
        yield holder, Captive(id=person_id.partition("/")[2], name=name, state=state, basis=tuple(basis))


def _strays(reports: Mapping[str, Sequence[tuple[Mention, Actor]]], mentions: Sequence[Mention]) -> set[str]:
    """Where most articles name the same captive as freed, one whom very few name was freed in another swap."""
    votes = {person: len({each.article for each, _ in about if _is_a_deed(each)}) for person, about in reports.items()}
    most = max(votes.values(), default=0)
    articles = {mention.article for mention in mentions if _is_a_deed(mention)}
    return {person for person in votes if _OUTVOTED * votes[person] <= most} if 2 * most > len(articles) else set()


def _is_a_deed(mention: Mention) -> bool:
    return mention.where.status is Status.COMPLETED


def _state(mention: Mention, first_handover: str | None) -> State:
    if _is_a_deed(mention):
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
    votes = Counter(count for count, _ in {(each, mention.article) for each, mention in counted})
    # Where several agree on a count, a later one needs a second source.
    least = 2 if max(votes.values()) >= STRONG else 1
    attested = [(count, mention) for count, mention in counted if votes[count] >= least]
    leading = next(pair for pair in attested if not _of_some_only(*pair, attested))
    count = leading[0]
    return Figure(
        min=count.low,
        max=count.high,
        derived=False,
        sources=votes[count],
        support=Support.of(votes[count]),
        basis=tuple(
            cite(mention, mention.claim, Use.COUNTED, "the latest count of those still held")
            if latest((each, mention)) == latest(leading)
            else cite(mention, mention.claim, Use.SUPERSEDED, "an earlier or lone count, or of some of the captives")
            for each, mention in counted
        ),
    )


def _of_some_only(count: Range, mention: Mention, every: Sequence[tuple[Range, Mention]]) -> bool:
    """Three "women" are not all that is left of 200 "hostages"."""

    def anybody(each: Mention) -> bool:
        return not (each.captivity and each.captivity.captives) or bool(ANYBODY.search(each.captivity.captives))

    return not anybody(mention) and any(anybody(other) and count.below(larger.low // 4) for larger, other in every)
