"""Cuts an article's claims between two sides into episodes: its news, its proposals, and each swap that it recalls."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import IntEnum

from kg.link.exchanges.profiles import Profile, named_in, surnames_in
from kg.records import Mention, ReleaseKind, Status
from kg.records.days import Span, day, span

# In characters: the gap between two sentences that follow each other, and the end of an article's first paragraphs.
_NEXT_SENTENCE, _EARLY = 5, 1500
_RECENT_DAYS = 3


class Timing(IntEnum):
    """How an episode is placed in time, surest first."""

    DAY = 0
    """It happened on a stated day."""
    NEWS = 1
    """It is the article's news, so it presumably happened just before publication."""
    PERIOD = 2
    """It happened in a stated month or year, or on a day that its own sentence does not give."""
    PENDING = 3
    """It had not happened when the article was published."""
    UNDATED = 4
    """The article has no date."""
    ASIDE = 5
    """The article says in passing that it happened, and not when."""


@dataclass(eq=False)
class Episode:
    mentions: list[Mention]
    timing: Timing
    days: Span | None
    profile: Profile
    is_news: bool = False
    """It is what the article reports, not what it recalls."""
    news: "Episode | None" = None
    """Of an aside or a proposal: the deed that its article reports."""
    follows: "Episode | None" = None
    """Of an aside: the dated episode that the sentence before it tells of."""

    @property
    def article(self) -> str:
        return self.mentions[0].article

    @property
    def published(self) -> Span | None:
        return span(self.mentions[0].published)

    @property
    def deeds(self) -> list[Mention]:
        return [mention for mention in self.mentions if _is_done(mention)]


def episodes(block: Sequence[Mention]) -> list[Episode]:
    """In an order that rests on dates and words, so that renaming an article changes nothing."""
    surnames = surnames_in(block)
    by_article: dict[str, list[Mention]] = defaultdict(list)
    for mention in sorted(block, key=_place_in_the_text):
        by_article[mention.article].append(mention)
    found = [episode for mentions in by_article.values() for episode in _Article(mentions, surnames).episodes()]
    return sorted(found, key=_surest_then_earliest)


def _place_in_the_text(mention: Mention) -> tuple[int, str, str]:
    return mention.claim.evidence.start, mention.claim.words, mention.where.giver or ""


def _surest_then_earliest(episode: Episode) -> tuple[object, ...]:
    sentences = [mention.claim.evidence for mention in episode.mentions]
    return episode.timing, episode.days or episode.published or (0, 0), sentences


class _Article:
    def __init__(self, mentions: Sequence[Mention], surnames: Set[str]) -> None:
        self._surnames = surnames
        self._published = mentions[0].published
        self._news_date = _date_of_the_news(mentions)
        self._news: list[Mention] = []
        self._pending: list[Mention] = []
        self._by_date: dict[str, list[Mention]] = defaultdict(list)
        self._by_sentence: dict[int, list[Mention]] = defaultdict(list)
        for mention in mentions:
            self._list_for(mention).append(mention)
        self._complete_the_news()

    def episodes(self) -> list[Episode]:
        news = self._news_episode()
        dated = [self._episode(members, _timing(members, date), date) for date, members in self._by_date.items()]
        asides = [self._episode(members, Timing.ASIDE, None) for members in self._by_sentence.values()]
        proposals = [self._episode(self._pending, Timing.PENDING, self._published)] if self._pending else []
        for episode in (*asides, *proposals):
            episode.news = news
        for proposal in proposals:
            proposal.is_news = True
            if news and news.timing is Timing.UNDATED:
                # With no time to go by, the terms of its deal are what tells it from others.
                news.profile.numbers.update(proposal.profile.numbers)
        _tie_to_the_sentence_before(asides, dated)
        return [*filter(None, [news]), *dated, *asides, *proposals]

    def _list_for(self, mention: Mention) -> list[Mention]:
        where = mention.where
        if not _is_done(mention):
            return self._pending
        if where.date:
            return self._news if where.date == self._news_date else self._by_date[where.date]
        # In an undated article, only the reader can tell background from the news.
        if where.lead or not (self._published or _is_known_as_background(mention)):
            return self._news
        return self._by_sentence[mention.claim.evidence.start]

    def _complete_the_news(self) -> None:
        """News without a number takes the first numbers that follow, unless the article has turned to another time."""
        if not self._news or any(map(_is_counted, self._news)):
            return
        turns = [mention.claim.evidence.start for members in self._by_date.values() for mention in members]
        for start, members in self._by_sentence.items():
            is_background = all(map(_is_known_as_background, members)) and not self._published
            if start < min([_EARLY, *turns]) and any(map(_is_counted, members)) and not is_background:
                self._news += self._by_sentence.pop(start)
                return

    def _news_episode(self) -> Episode | None:
        if not self._news:
            return None
        date = self._news_date
        if date and not day(date):
            timing = Timing.PERIOD
        elif date and _dates_a_handover(self._news):
            timing = Timing.DAY
        else:
            timing = Timing.NEWS if self._published else Timing.UNDATED
        news = self._episode(self._news, timing, date or self._published)
        news.is_news = True
        for surname in named_in(self._news[0].where.headline, self._surnames):
            news.profile.people_freed.add(surname, news.article)
        return news

    def _episode(self, members: list[Mention], timing: Timing, date: str | None) -> Episode:
        return Episode(members, timing, span(date), Profile.of(members, self._surnames))


def _date_of_the_news(mentions: Sequence[Mention]) -> str | None:
    """That of the first sentence which tells of a deed, or any recent day in the news."""
    news = [mention for mention in mentions if _is_done(mention) and mention.where.lead]
    for mention in news:
        if mention.where.date and (mention.claim.evidence == news[0].claim.evidence or _is_recent(mention)):
            return mention.where.date
    return None


def _timing(members: Sequence[Mention], date: str) -> Timing:
    has_a_release = any(mention.release for mention in members)
    return Timing.DAY if day(date) and has_a_release and _dates_a_handover(members) else Timing.PERIOD


def _dates_a_handover(mentions: Sequence[Mention]) -> bool:
    """The day of a total is only the day up to which it counts."""
    releases = [mention.release for mention in mentions if mention.release]
    return _is_stated(mentions) and (not releases or any(each.kind is ReleaseKind.GROUP for each in releases))


def _tie_to_the_sentence_before(asides: Sequence[Episode], dated: Sequence[Episode]) -> None:
    by_end = {mention.claim.evidence.end: episode for episode in dated for mention in episode.mentions}
    for aside in asides:
        sentence = aside.mentions[0].claim.evidence
        ends = range(sentence.start - _NEXT_SENTENCE, sentence.start + 1)
        aside.follows = next((by_end[end] for end in ends if end in by_end), None)
        if aside.follows:
            by_end[sentence.end] = aside.follows


def _is_done(mention: Mention) -> bool:
    return mention.where.status is Status.COMPLETED


def _is_known_as_background(mention: Mention) -> bool:
    claim = mention.release or mention.event
    return bool(claim and claim.recalled)


def _is_stated(mentions: Sequence[Mention]) -> bool:
    return any(mention.where.date and not mention.where.date_inferred for mention in mentions)


def _is_counted(mention: Mention) -> bool:
    release = mention.release
    return bool(release and release.quantity and release.quantity.value and not release.part)


def _is_recent(mention: Mention) -> bool:
    happened, published = day(mention.where.date), day(mention.published)
    return bool(happened and published and published - happened <= _RECENT_DAYS)
