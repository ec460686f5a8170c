"""One node for each agreement and round of talks, told apart by sides, subject, place and time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from kg.link.parties import Parties
from kg.link.postings import Postings
from kg.records import Article, Claims, Event, EventKind, Links, Mention, Stage, Status, Thing, Tie, When
from kg.records.days import Span, gap, span, stretches
from kg.records.vote import commonest

# Reports between the same sides that lie no more days apart than this are about one event.
_GAP = {EventKind.AGREEMENT: 14, EventKind.TALKS: 30}
# Stated dates further apart than this are two signings, or two rounds.
_STATED_GAP = {EventKind.AGREEMENT: 3, EventKind.TALKS: 7}
_MONTH = 31
FURTHEST_FIRST = [
    Status.COMPLETED,
    Status.HELD,
    Status.AGREED,
    Status.PLANNED,
    Status.REFUSED,
    Status.OFFERED,
    Status.DEMANDED,
]
_AGREEMENTS = {"ceasefire": "ceasefire", "prisoner": "prisoner agreement", "peace": "peace agreement"}


def camps_of(event: Event, parties: Parties) -> list[str]:
    pair = len(event.parties) == 2
    return sorted(parties.pair(*event.parties) if pair else (party.name for party in event.parties))


def mentions_in(article: Article, claims: Claims, parties: Parties) -> Iterator[Mention]:
    for event in claims.events:
        if event.kind is EventKind.EXCHANGE:
            continue
        camps = camps_of(event, parties)
        block = f"{event.kind}/{'--'.join(camps)}"
        talks = (
            other.id
            for other in claims.events
            if (event.kind, other.kind) == (EventKind.AGREEMENT, EventKind.TALKS)
            and camps_of(other, parties) == camps
            and (_date(other) == _date(event) or other.evidence == event.evidence)
        )
        yield Mention(
            article=article.id,
            published=article.date,
            local=event.id,
            key=f"{block}--{event.id[:10]}",
            block=block,
            event=event,
            related=tuple(talks),
        )


@dataclass
class _Round:
    days: Span
    stated: Span | None
    topic: str | None
    mentions: list[Mention] = field(default_factory=list)

    def distance(self, event: Event, days: Span) -> int | None:
        if self.topic and _topic(event) not in (None, self.topic):
            return None
        if _date(event) and self.stated:
            apart = gap(self.stated, days)
            return apart if apart <= _STATED_GAP[event.kind] else None
        # A whole year would chain every event in it into one.
        if self.days[1] - self.days[0] > _MONTH and self.days == self.stated and len(_date(event) or "") != len("YYYY"):
            return None
        return apart if (apart := gap(self.days, days)) <= _GAP[event.kind] else None


def group(block: Sequence[Mention]) -> list[list[Mention]]:
    """Stated dates found the events, and other reports join the nearest. An undated article's stay together."""
    undated: dict[str, list[Mention]] = defaultdict(list)
    dated: list[tuple[Span, Mention]] = []
    for mention in block:
        if days := span(_date(_event(mention)) or mention.published):
            dated.append((days, mention))
        else:
            undated[mention.article].append(mention)

    def surest_first(pair: tuple[Span, Mention]) -> tuple[bool, int, bool, Span]:
        days, event = pair[0], _event(pair[1])
        return _date(event) is None, (days[1] - days[0]) // 27, _topic(event) is None, days

    rounds: list[_Round] = []
    calendar = Postings()
    for days, mention in sorted(dated, key=surest_first):
        event = _event(mention)
        in_reach = calendar.under(stretches(days, _GAP[event.kind]))
        near = [(apart, n) for n in in_reach if (apart := rounds[n].distance(event, days)) is not None]
        if not near or (days[1] - days[0] > _MONTH and len(near) > 1):
            rounds.append(_Round(days, days if _date(event) else None, _topic(event)))
            near = [(0, len(rounds) - 1)]
        position = min(near)[1]
        found = rounds[position]
        found.mentions.append(mention)
        found.topic = found.topic or _topic(event)
        if days[0] == days[1]:
            found.days = min(found.days[0], days[0]), max(found.days[1], days[1])
        calendar.file(position, stretches(found.days))
    return [*(each.mentions for each in rounds), *undated.values()]


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links]) -> Thing:
    events = [_event(mention) for mention in mentions]
    dates = [value for event in events if (value := _date(event))]
    value = commonest(value for value in dates if len(value) == max(map(len, dates)))
    wording = commonest(event.when.wording for event in events if event.when and event.when.value == value)
    topic = commonest(map(_topic, events)) or events[0].topic
    sides = commonest(" – ".join(sorted(party.label for party in event.parties)) for event in events)
    return Thing(
        id=thing_id,
        kind=events[0].kind,
        label=dated_label(f"{sides} {_AGREEMENTS.get(topic or '', events[0].kind)}", value, mentions),
        ties=tuple(sorted({tie for mention in mentions for tie in _ties(mention, links(mention.article))})),
        status=min((event.status for event in events), key=FURTHEST_FIRST.index),
        topic=topic,
        when=When(value, wording) if value or wording else None,
        venues=tuple(sorted({event.venue for event in events if event.venue})),
    )


def dated_label(name: str, value: str | None, mentions: Sequence[Mention]) -> str:
    reported = min((mention.published for mention in mentions if mention.published), default=None)
    return f"{name}, {value}" if value else f"{name}, reported {reported}" if reported else name


def related_ties(mention: Mention, links: Links) -> Iterator[tuple[Tie, str]]:
    for mediator in mention.event.mediators if mention.event else ():
        if mediator.key in links:
            yield Tie.MEDIATOR, links[mediator.key]
    for claim_id in mention.related:
        yield Tie(links[claim_id].partition("/")[0]), links[claim_id]


def _ties(mention: Mention, links: Links) -> Iterator[tuple[Tie, str]]:
    yield from ((Tie.PARTY, links[party.key]) for party in _event(mention).parties)
    yield from related_ties(mention, links)


def _topic(event: Event) -> str | None:
    return None if event.topic == "other" else event.topic


def _date(event: Event) -> str | None:
    """The day on which an agreement was extended or broken is not the agreement's."""
    is_later = event.stage in (Stage.EXTENDED, Stage.BROKEN)
    return event.when.value if event.when and not is_later else None


def _event(mention: Mention) -> Event:
    assert mention.event is not None
    return mention.event
