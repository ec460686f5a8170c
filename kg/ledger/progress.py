"""The released and agreed figures of many days, by the ledger's own rules but without the cost of writing each up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from kg.ledger import reprints, screening
from kg.ledger.balance import Reckoning
from kg.ledger.direction import weigh
from kg.ledger.entries import Entry
from kg.ledger.handovers.calendar import Calendar
from kg.ledger.reports import in_order, published_by
from kg.ledger.sides import Side, Sides
from kg.records import Links, Mention
from kg.records.corrections import Relate
from kg.records.progress import Bounds, Counts, Progress

_DAYS_REMEMBERED = 2**13


def progress(
    sides: Sides,
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    days: Sequence[str],
) -> Iterator[Progress]:
    """For each day, the numbers that `draw_up` gives as of that day."""
    ordered = in_order(mentions)
    hashes = {
        id(mention): hash((mention, frozenset(links(mention.article).items()), repr(relations.get(mention.local))))
        for mention in ordered
    }
    weighed: dict[object, Counts] = {}
    for day in days:
        reported = published_by(ordered, day)
        counts = _remembered(sides, hash(tuple(hashes[id(mention)] for mention in reported)))
        if not counts:
            entries = screening.entries(reported, sides, links, relations, reprints.find(reported))
            counts.update(_counts(sides, entries, weighed))
        yield Progress(day, dict(counts))


@lru_cache(maxsize=_DAYS_REMEMBERED)
def _remembered(sides: Sides, inputs: int) -> dict[str, Counts]:
    """Where one day's figures are kept. `inputs` is a hash of all that they rest on, so they are never stale."""
    return {}


def _counts(sides: Sides, entries: Sequence[Entry], weighed: dict[object, Counts]) -> dict[str, Counts]:
    calendar = Calendar.of(entries)
    counts = {}
    for side in sides:
        own = [entry for entry in entries if sides.giver(entry.mention) is side]
        state = _state(side, own, calendar)
        if state not in weighed:
            found = weigh(own, calendar).living
            weighed[state] = Counts(_bounds(found.released), _bounds(found.agreed))
        counts[side.id.partition("/")[2]] = weighed[state]
    return counts


def _state(side: Side, entries: Sequence[Entry], calendar: Calendar) -> object:
    """All that can differ between two days. Many days bring nothing new for one of the directions."""
    counting = (entry for entry in entries if not entry.reason)
    return side, calendar, tuple((e.release.id, e.story, e.voice, e.period, bool(e.relation)) for e in counting)


def _bounds(found: Reckoning | None) -> Bounds | None:
    return Bounds(found.count.low, found.count.high) if found else None
