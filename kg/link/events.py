"""What agreements and talks have in common: their sides, their date and their ties."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import combinations, product

from kg.link.parties import Parties
from kg.records import Article, Claims, Event, EventKind, Links, Mention, Status, Thing, Tie
from kg.records.vote import commonest

FURTHEST_FIRST = [
    Status.COMPLETED,
    Status.HELD,
    Status.AGREED,
    Status.PLANNED,
    Status.REFUSED,
    Status.OFFERED,
    Status.DEMANDED,
]
# Somebody is a party if they are named at least this share as often as the party that is named most.
_PARTY_SHARE = 0.25
# One article's word for a venue or a mediator is enough only among this many articles.
_FEW_ARTICLES = 4
# However many give it, it needs this share of the articles that give the leading one.
_STRAY_SHARE = 0.15


def camps_of(event: Event, parties: Parties) -> list[str]:
    pair = len(event.parties) == 2
    return sorted(parties.pair(*event.parties) if pair else (party.name for party in event.parties))


def mentions_in(article: Article, claims: Claims, parties: Parties) -> Iterator[Mention]:
    for event in claims.events:
        if event.kind is EventKind.EXCHANGE:
            continue
        camps = camps_of(event, parties)
        talks = (
            other.id
            for other in claims.events
            if (event.kind, other.kind) == (EventKind.AGREEMENT, EventKind.TALKS)
            and camps_of(other, parties) == camps
            and (_same_date(other, event) or other.evidence == event.evidence)
        )
        yield Mention(
            article=article.id,
            published=article.date,
            local=event.id,
            key=f"{event.kind}/{'--'.join(camps)}--{event.id[:10]}",
            block=f"{event.kind}/{'--'.join(_fronts(event, parties))}",
            event=event,
            related=tuple(talks),
        )


def _same_date(one: Event, other: Event) -> bool:
    return (one.when and one.when.value) == (other.when and other.when.value)


def _fronts(event: Event, parties: Parties) -> list[str]:
    """The two sides that face each other, whichever allies and guarantors a report names beside them."""
    sides = event.sides if len(event.sides) > 1 else [(party,) for party in event.parties]
    pairs = [pair for one, other in combinations(sides, 2) for pair in product(one, other)]
    if not pairs:
        return camps_of(event, parties)
    return sorted(parties.fronts(*max(pairs, key=lambda pair: parties.enmity(*pair))))


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links]) -> Thing:
    """Its label names only the sides, and it has no date: the caller knows which reports give that."""
    events = [event_of(mention) for mention in mentions]
    usual = commonest(_sides_label(event) for event in events)
    parties = _voted_parties(mentions, links, usual)
    related = [(*tie, each.article) for each in mentions for tie in related_ties(each, links(each.article))]
    mediating = [(other, article) for tie, other, article in related if tie is Tie.MEDIATOR]
    vouched = {mediator for mediator, _ in mediating} if _are_few(mentions) else set()
    mediators = _not_outvoted(mediating, vouched, _STRAY_SHARE)
    ties: set[tuple[Tie, str]] = {(tie, other) for tie, other, _ in related if tie is not Tie.MEDIATOR}
    ties |= {(Tie.MEDIATOR, mediator) for mediator in mediators - parties}
    ties |= {(Tie.PARTY, party) for party in parties}
    return Thing(
        id=thing_id,
        kind=events[0].kind,
        label=usual or "",
        ties=tuple(sorted(ties)),
        status=furthest_status(mentions),
        venues=voted_venues(mentions, mentions, _STRAY_SHARE),
    )


def furthest_status(mentions: Sequence[Mention]) -> Status:
    return min((event_of(mention).status for mention in mentions), key=FURTHEST_FIRST.index)


def _sides_label(event: Event) -> str:
    return " – ".join(sorted(party.label for party in event.parties))


def _voted_parties(mentions: Sequence[Mention], links: Callable[[str], Links], label: str | None) -> set[str]:
    """Those in the label, and any others that are named often."""
    in_label = set()
    votes: Counter[str] = Counter()
    for mention in mentions:
        event, linked = event_of(mention), links(mention.article)
        named = {linked[party.key] for party in event.parties}
        votes.update(named)
        if _sides_label(event) == label:
            in_label |= named
    least = _PARTY_SHARE * max(votes.values(), default=0)
    return in_label | {party for party, count in votes.items() if count >= least}


def voted_venues(mentions: Sequence[Mention], vouching: Sequence[Mention], share: float) -> tuple[str, ...]:
    """Among few articles, a venue in one of the `vouching` mentions needs no second."""
    given = ((event_of(mention).venue, mention.article) for mention in mentions)
    vouched = {event_of(mention).venue for mention in vouching} if _are_few(mentions) else set()
    return tuple(sorted(_not_outvoted(((venue, article) for venue, article in given if venue), vouched, share)))


def _are_few(mentions: Sequence[Mention]) -> bool:
    return len({mention.article for mention in mentions}) <= _FEW_ARTICLES


def _not_outvoted(given: Iterable[tuple[str, str]], vouched: Container[str | None], share: float) -> set[str]:
    """Takes values with their articles. Each needs `share` of the leader's, and a second article unless vouched for."""
    votes = Counter(value for value, _ in set(given))
    least = share * max(votes.values(), default=0)
    return {value for value, count in votes.items() if count >= least and (count > 1 or value in vouched)}


def dated_label(name: str, value: str | None, mentions: Sequence[Mention]) -> str:
    reported = min((mention.published for mention in mentions if mention.published), default=None)
    return f"{name}, {value}" if value else f"{name}, reported {reported}" if reported else name


def related_ties(mention: Mention, links: Links) -> Iterator[tuple[Tie, str]]:
    for mediator in mention.event.mediators if mention.event else ():
        if mediator.key in links:
            yield Tie.MEDIATOR, links[mediator.key]
    for claim_id in mention.related:
        if claim_id in links:
            yield Tie(links[claim_id].partition("/")[0]), links[claim_id]


def event_of(mention: Mention) -> Event:
    assert mention.event is not None
    return mention.event
