"""Sums up the claims of one exchange."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from kg import ledger
from kg.ledger import reprints
from kg.link.events import FURTHEST_FIRST, dated_label, related_ties
from kg.records import EventKind, Links, Mention, ReleaseKind, Status, Thing, Tie, When
from kg.records.corrections import Relate
from kg.records.days import day
from kg.records.ledger import Handover, Ledger
from kg.records.progress import Progress
from kg.records.vote import commonest

# Of the votes, the share that it takes to count.
_SHARE = 0.25
_WEEK = 7
_SETTLED = (Status.COMPLETED, Status.AGREED)


def describe(
    thing_id: str,
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    as_of: str | None = None,
) -> Thing:
    sides = _sides(mentions, links)
    ledger_id = thing_id.partition("/")[2]
    whole = ledger.draw_up(ledger_id, "", sides, mentions, links, relations, None)
    shown = ledger.draw_up(ledger_id, "", sides, mentions, links, relations, as_of) if as_of else whole
    deeds = [mention for mention in mentions if mention.where.status is Status.COMPLETED]
    when = _when(whole, deeds) if deeds else _planned_for(mentions)
    label = _label(sides, when, deeds or mentions)
    return Thing(
        id=thing_id,
        kind=EventKind.EXCHANGE,
        label=label,
        ties=tuple(sorted(_ties(sides, mentions, links))),
        status=Status.COMPLETED if deeds else _furthest(mentions),
        when=when,
        venues=tuple(sorted({each.event.venue for each in mentions if each.event and each.event.venue})),
        ledger=replace(shown, label=label),
        sources=len(set(reprints.find(deeds or mentions).first_printing.values())),
    )


def progress(
    mentions: Sequence[Mention], links: Callable[[str], Links], relations: Mapping[str, Relate], days: Sequence[str]
) -> list[Progress]:
    return list(ledger.progress(_sides(mentions, links), mentions, links, relations, days))


def _sides(mentions: Sequence[Mention], links: Callable[[str], Links]) -> ledger.Sides:
    block = commonest(mention.block for mention in mentions)
    ours = [mention for mention in mentions if mention.block == block]
    return ledger.Sides(_side(0, ours, links), _side(1, ours, links))


def _side(position: int, mentions: Sequence[Mention], links: Callable[[str], Links]) -> ledger.Side:
    """A camp goes by the party that the reports name most often as dealing or as holding the captives."""
    camp = mentions[0].where.camps[position]
    dealing = [mention for mention in mentions if mention.event or mention.where.giver == camp] or mentions
    votes = Counter(mention.where.parties[position].name for mention in dealing)
    # The camp's own party wins a tie with its proxy.
    name = min(votes, key=lambda each: (-votes[each], each != camp, each))
    naming = [mention for mention in dealing if mention.where.parties[position].name == name]
    mention = min(naming, key=lambda each: each.where.parties[position].label)
    party = mention.where.parties[position]
    members = frozenset({camp, *(each.where.parties[position].name for each in mentions)})
    return ledger.Side(camp, links(mention.article)[party.key], party.label, members)


def _ties(sides: ledger.Sides, mentions: Sequence[Mention], links: Callable[[str], Links]) -> set[tuple[Tie, str]]:
    ties = _voted_ties(mentions, links)
    ties |= {(Tie.OBJECTION, f"objection/{each.id}") for mention in mentions for each in mention.objections}
    ties -= {(Tie.MEDIATOR, side.id) for side in sides}
    return ties | {(Tie.PARTY, side.id) for side in sides}


def _voted_ties(mentions: Sequence[Mention], links: Callable[[str], Links]) -> set[tuple[Tie, str]]:
    """Its mediators, negotiators, agreements and talks, without those that far fewer articles give than the first."""
    is_settled = any(mention.where.status in _SETTLED for mention in mentions)
    given = set()
    for mention in mentions:
        linked = links(mention.article)
        negotiators = ((Tie.NEGOTIATOR, linked[key]) for key in mention.where.negotiators if key in linked)
        ties = [*related_ties(mention, linked), *negotiators]
        if is_settled and mention.where.status not in _SETTLED:
            # What was sought along the way is not the agreement behind it.
            ties = [tie for tie in ties if tie[0] is not Tie.AGREEMENT]
        given |= {(tie, mention.article) for tie in ties}
    votes = Counter(tie for tie, _ in given)
    most: Counter[Tie] = Counter()
    for (kind, _), count in votes.items():
        most[kind] = max(most[kind], count)
    return {tie for tie, count in votes.items() if count >= _SHARE * most[tie[0]]}


def _furthest(mentions: Sequence[Mention]) -> Status:
    articles = {mention.article for mention in mentions if mention.where.status}
    saying: set[str] = set()
    for status in FURTHEST_FIRST:
        ours = {mention.article for mention in mentions if mention.where.status is status}
        saying |= ours
        if ours and len(saying) >= _SHARE * len(articles):
            return status
    return Status.OFFERED


def _when(drawn_up: Ledger, deeds: Sequence[Mention]) -> When | None:
    """The day of its first handover; else the month or year that most articles give."""
    handovers = [handover for direction in drawn_up.directions for handover in direction.handovers]
    value = _first_day(handovers) or _voted_date(deeds)
    if value is None:
        return None
    reported = (each.reported for each in handovers if each.date is None and each.min and each.sources > 1)
    if min(filter(None, reported), default=value) < value or _has_a_total_before(deeds, value):
        return None  # It began before the first day that any report gives.
    return When(value, _wording(deeds, value))


def _has_a_total_before(deeds: Sequence[Mention], value: str) -> bool:
    first = day(value)
    totals = [each for each in deeds if each.release and each.release.kind is ReleaseKind.RUNNING_TOTAL]
    news = [today for each in totals if each.where.lead and (today := day(each.published))]
    return first is not None and 2 * sum(today < first - _WEEK for today in news) > len(news) > 0


def _first_day(handovers: Sequence[Handover]) -> str | None:
    """A lone report of a handover long before those that several confirm does not date the exchange."""
    days = {today: each for each in sorted(handovers, key=lambda each: each.sources) if (today := day(each.date))}
    confirmed = min((today for today, handover in days.items() if handover.sources > 1), default=0)
    first = min((today for today in days if today >= confirmed - _WEEK), default=None)
    return days[first].date if first else None


def _voted_date(mentions: Sequence[Mention]) -> str | None:
    """A vote for a year is also one for the month in it that most give."""
    stated = [mention for mention in mentions if mention.where.date and not mention.where.date_inferred] or mentions
    votes = {(mention.where.date, mention.article) for mention in stated if mention.where.date}
    value = None
    for length in map(len, ("YYYY", "YYYY-MM", "YYYY-MM-DD")):
        within = (date[:length] for date, _ in votes if len(date) >= length and date.startswith(value or ""))
        value = commonest(within) or value
    return value


def _planned_for(mentions: Sequence[Mention]) -> When | None:
    planned = [mention for mention in mentions if mention.where.status is Status.PLANNED and mention.where.lead]
    value = _voted_date(planned)
    return When(value, _wording(planned, value)) if value else None


def _wording(mentions: Sequence[Mention], value: str) -> str | None:
    times = (mention.claim.when for mention in mentions)
    return commonest(when.wording for when in times if when and when.value == value)


def _label(sides: ledger.Sides, when: When | None, mentions: Sequence[Mention]) -> str:
    name = f"{' – '.join(sorted(side.label for side in sides))} prisoner exchange"
    news = [mention for mention in mentions if mention.where.lead and mention.published]
    news = [mention for mention in news if mention.release] or news
    first_news = min((mention.published or "" for mention in news), default="")
    value = when.value if when else None
    # The day of the news says more than the month or year of a recollection.
    if value and first_news != value and first_news.startswith(value):
        value = None
    return dated_label(name, value, news or mentions)
