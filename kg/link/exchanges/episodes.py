"""Cuts an article's claims between two sides into episodes: its news, and each swap that it recalls."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from kg.link import names
from kg.records import Event, Mention, ReleaseKind, Status
from kg.records.days import Span, day, span

_NEXT_SENTENCE, _EARLY = 5, 1500  # characters
_RECENT_DAYS = 3
_OUTVOTED = 5
Number = tuple[str | None, int]
"""A count, with the camp that frees them where that is known."""


class Timing(IntEnum):
    """How an episode is placed in time, surest first."""

    DAY = 0
    """It happened on a stated day."""
    NEWS = 1
    """The opening says that it happened, so presumably just before publication."""
    PERIOD = 2
    """It happened in a stated month or year, or on a day that only a passing remark gives."""
    PENDING = 3
    """It had not happened when the article was published."""
    UNDATED = 4
    ASIDE = 5
    """A later paragraph says that it happened, and not when. It may be the news, or background."""


@dataclass
class Features:
    """What tells one exchange from another, besides time."""

    numbers: Counter[Number] = field(default_factory=Counter)
    """For each number, how many episodes give it. The next two are those of deeds, and of a deal's terms."""
    freed: Counter[Number] = field(default_factory=Counter)
    owed: Counter[Number] = field(default_factory=Counter)
    captives: Counter[str] = field(default_factory=Counter)
    """For each named captive's surname, how prominent it is."""
    parties: set[str] = field(default_factory=set)
    serial: bool = False
    """It speaks of batches: a total so far, a remainder, or "another 20"."""
    tallied: bool = False
    """It keeps a count across batches, which "another 20" alone does not."""

    def update(self, other: "Features") -> None:
        self.numbers.update(other.numbers)
        self.freed.update(other.freed)
        self.owed.update(other.owed)
        self.captives.update(other.captives)
        self.parties |= other.parties
        self.serial |= other.serial
        self.tallied |= other.tallied

    def shared_numbers(self, other: "Features") -> float:
        """1 or more is unlikely to be chance. Small and round numbers recur, so it takes several of them."""
        shared = {
            (count, giver or their)
            for giver, count in other.numbers
            for their, theirs in self.numbers
            if count == theirs and (giver == their or None in (giver, their))
        }
        shared -= {(count, None) for count, giver in shared if giver}
        return sum(rarity(count) for count, _ in shared)

    def shared_captives(self, other: "Features") -> float:
        """1 or more where both are mainly about the same person. Those left behind are named in swap after swap."""
        ours, theirs = max(self.captives.values(), default=0), max(other.captives.values(), default=0)
        return sum(1.5 * n / ours * other.captives[name] / theirs for name, n in self.captives.items() if theirs)

    @property
    def givers(self) -> set[str | None]:
        return {giver for giver, _ in self.freed}

    @property
    def size(self) -> int:
        return max((count for _, count in supported(self.freed)), default=0)


@dataclass(eq=False)
class Episode:
    mentions: list[Mention]
    timing: Timing
    days: Span | None
    features: Features
    home: "Episode | None" = None
    """Of an aside: the article's news."""
    recalls: "Episode | None" = None
    """Of an aside: the dated episode that the sentence before it tells of."""
    news: bool = False
    """It is what the article reports, not what it recalls."""

    @property
    def is_done(self) -> bool:
        return any(mention.where.status is Status.COMPLETED for mention in self.mentions)

    @property
    def published(self) -> Span | None:
        return span(self.mentions[0].published)


def episodes(block: Sequence[Mention]) -> list[Episode]:
    """In an order that rests on dates and words, so that renaming an article changes nothing."""
    surnames = {names.words(person.label)[-1] for m in block for person in getattr(m.claim, "named", ())}
    by_article: dict[str, list[Mention]] = defaultdict(list)
    for mention in sorted(block, key=lambda m: (m.claim.evidence.start, m.claim.words, m.where.giver or "")):
        by_article[mention.article].append(mention)
    found = [episode for mentions in by_article.values() for episode in _of_article(mentions, surnames)]
    return sorted(
        found, key=lambda e: (e.timing, e.days or e.published or (0, 0), [m.claim.evidence for m in e.mentions])
    )


def named_in(text: str, surnames: set[str]) -> set[str]:
    return surnames & {names.words(word)[-1] for word in re.findall(r"\b[^\W\da-z_]\w{2,}", text)}


def _of_article(mentions: Sequence[Mention], surnames: set[str]) -> list[Episode]:
    done = [mention for mention in mentions if mention.where.status is Status.COMPLETED]
    opening = [mention for mention in done if mention.where.lead]
    releases = [mention for mention in mentions if mention.release]
    if releases and not any(mention.release for mention in done) and not any(m.where.date for m in opening):
        opening = []  # The opening says "swap", but every release in the article is still to come.
    first = [mention for mention in opening if mention.claim.evidence == opening[0].claim.evidence]
    news_date = next((m.where.date for m in opening if m.where.date and (m in first or _is_recent(m))), None)
    dated: dict[str, list[Mention]] = defaultdict(list)
    asides: dict[int, list[Mention]] = defaultdict(list)
    news = []
    for mention in mentions:
        where = mention.where
        if where.status is Status.COMPLETED and where.date and where.date != news_date:
            dated[where.date].append(mention)
        elif where.status is Status.COMPLETED and not where.date and not where.lead and mention.published:
            asides[mention.claim.evidence.start].append(mention)
        else:
            news.append(mention)

    def episode(members: list[Mention], timing: Timing, date: str | None) -> Episode:
        return Episode(members, timing, span(date), _features(members, surnames))

    if opening and not _features(news, surnames).freed:
        # An opening without a number is completed by the first numbers that follow.
        counted = [start for start, members in asides.items() if start < _EARLY and _features(members, surnames).freed]
        if counted and not any(m.claim.evidence.start < counted[0] for each in dated.values() for m in each):
            news += asides.pop(counted[0])
    found = [
        episode(members, _precision(date) if any(m.release for m in members) else Timing.PERIOD, date)
        for date, members in dated.items()
    ]
    recalled = {mention.claim.evidence.end: each for each in found for mention in each.mentions}
    present = None
    if news:
        published = news[0].published
        timing = Timing.UNDATED if not published else Timing.NEWS if opening else Timing.PENDING
        present = episode(news, _precision(news_date) if news_date else timing, news_date or published)
        present.news = True
        present.features.captives += Counter(named_in(news[0].where.headline, surnames))
        found.append(present)
    for start, members in asides.items():
        aside = episode(members, Timing.ASIDE, None)
        aside.home = present
        before = next((each for end, each in recalled.items() if 0 <= start - end <= _NEXT_SENTENCE), None)
        if before and not (present and present.features.shared_numbers(aside.features)):
            aside.recalls = recalled[members[0].claim.evidence.end] = before
        found.append(aside)
    return found


def supported(votes: Counter[Number]) -> set[Number]:
    """Without those that are outvoted: a lone figure among many reports is more often a misreading."""
    most = max(votes.values(), default=0)
    return {number for number, reports in votes.items() if reports * _OUTVOTED > most}


def rarity(count: int) -> float:
    is_round = (count % 10 == 0 and count <= 200) or (count % 50 == 0 and count < 1000)
    return 0.35 if count < 10 else 0.6 if is_round else 1


def _is_recent(mention: Mention) -> bool:
    happened, published = day(mention.where.date), day(mention.published)
    return bool(happened and published and published - happened <= _RECENT_DAYS)


def _precision(date: str) -> Timing:
    return Timing.DAY if day(date) else Timing.PERIOD


def _features(mentions: Sequence[Mention], surnames: set[str]) -> Features:
    features = Features()
    for mention in mentions:
        if mention.captivity:
            continue
        features.captives |= Counter(named_in(mention.claim.evidence.text, surnames))
        if isinstance(mention.claim, Event):
            features.parties |= {party.name for party in mention.claim.parties} - set(mention.where.camps)
        release = mention.release
        if not release or release.kind is ReleaseKind.RATE:
            continue
        features.tallied |= release.kind is not ReleaseKind.GROUP or release.final
        features.serial |= features.tallied or release.additional
        if release.quantity and release.quantity.value:
            number = mention.where.giver, release.quantity.value
            features.numbers[(None, number[1]) if release.by_inferred and release.to_inferred else number] = 1
            if release.status is Status.COMPLETED and not release.part:
                features.freed[number] = 1
            elif release.status is Status.AGREED or (release.status is Status.PLANNED and mention.where.deal):
                features.owed[number] = 1
    # Those who are named as released, or as to be released, are whom the episode is about.
    features.captives += Counter({names.words(p.label)[-1] for m in mentions if m.release for p in m.release.named})
    return features
