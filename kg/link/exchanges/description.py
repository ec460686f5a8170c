"""Sums up the claims of one exchange."""

from collections.abc import Callable, Mapping, Sequence

from kg import ledger
from kg.link.events import FURTHEST_FIRST, dated_label, related_ties
from kg.records import EventKind, Links, Mention, Status, Thing, Tie, When
from kg.records.corrections import Relate
from kg.records.vote import commonest


def describe(
    thing_id: str,
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    as_of: str | None = None,
) -> Thing:
    sides = _sides(mentions, links)
    when = _when(mentions)
    name = f"{' – '.join(sorted(side.label for side in sides))} prisoner exchange"
    news = [m for m in mentions if m.where.lead and m.where.status is Status.COMPLETED and m.published]
    news = [mention for mention in news if mention.release] or news
    value = when.value if when else None
    first_news = min((mention.published or "" for mention in news), default="")
    # The day of the news says more than the month or year of a recollection.
    if value and first_news != value and first_news.startswith(value):
        value = None
    label = dated_label(name, value, news or mentions)
    ties = {tie for mention in mentions for tie in related_ties(mention, links(mention.article))}
    ties |= {(Tie.OBJECTION, f"objection/{objection.id}") for m in mentions for objection in m.objections}
    ties -= {(Tie.MEDIATOR, side.id) for side in sides}
    return Thing(
        id=thing_id,
        kind=EventKind.EXCHANGE,
        label=label,
        ties=tuple(sorted(ties | {(Tie.PARTY, side.id) for side in sides})),
        status=_status(mentions),
        when=when,
        venues=tuple(sorted({m.event.venue for m in mentions if m.event and m.event.venue})),
        ledger=ledger.draw_up(thing_id.partition("/")[2], label, sides, mentions, links, relations, as_of),
    )


def _sides(mentions: Sequence[Mention], links: Callable[[str], Links]) -> tuple[ledger.Side, ledger.Side]:
    """Each camp goes by the party that the reports name most often as dealing or as holding the captives."""
    block = commonest(mention.block for mention in mentions)
    ours = [mention for mention in mentions if mention.block == block]

    def side(position: int) -> ledger.Side:
        camp = ours[0].where.camps[position]
        named = [(m.where.parties[position], m) for m in ours if m.event or m.where.giver == camp]
        named = named or [(m.where.parties[position], m) for m in ours]
        # The camp's own party wins a tie with its proxy.
        votes = [party.name for party, _ in named]
        name = min(set(votes), key=lambda each: (-votes.count(each), each != camp, each))
        party, mention = min(((p, m) for p, m in named if p.name == name), key=lambda pair: pair[0].label)
        members = frozenset({camp, *(m.where.parties[position].name for m in ours)})
        return ledger.Side(camp, links(mention.article)[party.key], party.label, members)

    return side(0), side(1)


def _status(mentions: Sequence[Mention]) -> Status:
    """A bare "the swap" deep in an article about a proposal does not make the proposal a deed."""
    claims = [mention for mention in mentions if mention.where.status]
    firm = [m for m in claims if m.where.lead or m.where.date or (m.release and m.release.quantity)]
    pending = [m for m in claims if m.where.status is not Status.COMPLETED]
    statuses = [m.where.status for m in (firm + pending) or claims if m.where.status]
    return min(statuses, key=FURTHEST_FIRST.index, default=Status.OFFERED)


def _when(mentions: Sequence[Mention]) -> When | None:
    """The first stated day of a handover; else the month or year; else the day for which it is planned."""
    done = [mention for mention in mentions if mention.where.status is Status.COMPLETED]
    planned = [mention for mention in mentions if mention.where.status is Status.PLANNED and mention.where.lead]
    done = [mention for mention in done if mention.release or mention.where.lead] or done
    news = min((m.published for m in done if m.release and m.where.lead and m.published), default="9999")
    for candidates in (done, [] if _status(mentions) is Status.COMPLETED else planned):
        if dates := [mention.where.date for mention in candidates if mention.where.date]:
            value = min(dates, key=lambda date: (-len(date), date))
            if candidates is done and value > news:
                return None  # It began before the first day that any report states.
            wordings = (when.wording for m in candidates if (when := m.claim.when) and when.value == value)
            return When(value, commonest(wordings))
    return None
