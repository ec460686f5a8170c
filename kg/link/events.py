"""One node for each exchange, agreement and round of talks, told apart by sides and time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from kg.link.vote import commonest
from kg.records import Article, Claims, Event, EventKind, Links, Mention, Release, Status, Thing, Tie, When

# Reports between the same sides that lie no further apart than this are about one event.
_GAP = {
    EventKind.EXCHANGE: timedelta(days=3),
    EventKind.AGREEMENT: timedelta(days=14),
    EventKind.TALKS: timedelta(days=30),
}
_FURTHEST_FIRST = [
    Status.COMPLETED,
    Status.HELD,
    Status.AGREED,
    Status.PLANNED,
    Status.REFUSED,
    Status.OFFERED,
    Status.DEMANDED,
]
_AGREEMENTS = {"ceasefire": "ceasefire", "prisoner": "prisoner agreement", "peace": "peace agreement"}


def mentions_in(article: Article, claims: Claims) -> Iterator[Mention]:
    for event in claims.events:
        block = f"{event.kind}/{_sides(event)}"
        yield Mention(
            article=article.id,
            published=article.date,
            local=event.id,
            key=f"{block}--{event.id[:10]}",
            block=block,
            event=event,
            related=tuple(other.id for other in claims.events if _belongs_with(event, other)),
            followers=tuple(release.id for release in claims.releases if _exchange_of(release, claims) is event),
        )


def _exchange_of(release: Release, claims: Claims) -> Event | None:
    """The nearest report of an exchange with the releasing side, unless the two are dated apart."""
    dated = release.when.value if release.when else None
    candidates = [
        event
        for event in claims.events
        if event.kind is EventKind.EXCHANGE
        and (release.by in event.parties or release.both_ways)
        and (event.evidence == release.evidence or _value(event) == dated)
    ]
    return min(candidates, key=lambda event: abs(event.evidence.start - release.evidence.start), default=None)


def _sides(event: Event) -> str:
    return "--".join(sorted(party.name for party in event.parties))


def _belongs_with(event: Event, other: Event) -> bool:
    if other.kind is event.kind or other.kind is EventKind.EXCHANGE or event.kind is EventKind.TALKS:
        return False
    same_time = _value(event) == _value(other) or event.evidence == other.evidence
    return _sides(event) == _sides(other) and same_time


def group(block: Sequence[Mention]) -> list[list[Mention]]:
    """Chains the reports that are close in time. Those of an undated article stay among themselves."""
    undated: dict[str, list[Mention]] = defaultdict(list)
    by_year: dict[str, list[Mention]] = defaultdict(list)
    dated: list[tuple[tuple[date, date], Mention]] = []
    for mention in block:
        value = _value(_event(mention)) or mention.published
        if (span := When(value).span) is None or value is None:
            undated[mention.article].append(mention)
        elif len(value) == len("YYYY"):
            # A whole year would chain every event in it into one.
            by_year[value].append(mention)
        else:
            dated.append((span, mention))
    chains: list[list[Mention]] = []
    reach = date.min
    for (first, last), mention in sorted(dated, key=lambda pair: pair[0]):
        if not chains or first - reach > _GAP[_event(mention).kind]:
            chains.append([])
        chains[-1].append(mention)
        reach = max(reach, last)
    return [*chains, *by_year.values(), *undated.values()]


def describe(thing_id: str, mentions: Sequence[Mention], links: Mapping[str, Links]) -> Thing:
    events = [_event(mention) for mention in mentions]
    value = commonest(map(_value, events))
    wording = commonest(event.when.wording for event in events if event.when and event.when.value == value)
    topic = commonest(event.topic for event in events if event.topic != "other") or events[0].topic
    reported = min((mention.published for mention in mentions if mention.published), default=None)
    return Thing(
        id=thing_id,
        kind=events[0].kind,
        label=_label(events[0], topic, value, reported),
        ties=tuple(sorted({tie for mention in mentions for tie in _ties(mention, links[mention.article])})),
        status=min((event.status for event in events), key=_FURTHEST_FIRST.index),
        topic=topic,
        when=When(value, wording) if value or wording else None,
        venues=tuple(sorted({event.venue for event in events if event.venue})),
    )


def _ties(mention: Mention, links: Links) -> Iterator[tuple[Tie, str]]:
    event = _event(mention)
    yield from ((Tie.PARTY, links[party.key]) for party in event.parties)
    yield from ((Tie.MEDIATOR, links[mediator.key]) for mediator in event.mediators)
    for claim_id in mention.related:
        yield Tie(links[claim_id].partition("/")[0]), links[claim_id]


def _label(event: Event, topic: str | None, value: str | None, reported: str | None) -> str:
    noun = "prisoner exchange" if event.kind is EventKind.EXCHANGE else _AGREEMENTS.get(topic or "", event.kind.value)
    label = f"{' – '.join(sorted(party.label for party in event.parties))} {noun}"
    return f"{label}, {value}" if value else f"{label}, reported {reported}" if reported else label


def _value(event: Event) -> str | None:
    return event.when.value if event.when else None


def _event(mention: Mention) -> Event:
    assert mention.event is not None
    return mention.event
