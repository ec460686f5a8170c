"""Whether what a claim about captives tells of has happened, and when, by its own article."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kg.ledger.cues import OTHER_TIME, TIME
from kg.link.events import FURTHEST_FIRST
from kg.link.exchanges.sides import OPENING, Reported
from kg.records import Article, Captivity, Event, Release, ReleaseKind, Status
from kg.records.days import day, span
from kg.records.support import is_guessed

_YEAR = re.compile(r"\b(?:[Ii]n|[Tt]he|[Aa]) (?:\w+ )?((?:19|20)\d\d)\b")
_RECENT, _WEEK = 3, 7  # days
_CONTEXT = 80  # characters


class Date(NamedTuple):
    value: str
    inferred: bool
    """The claim's own sentence does not give it."""


def is_news(claim: Reported) -> bool:
    """Where the reader cannot tell news from a recollection, the opening is the news."""
    if not isinstance(claim, Captivity) and claim.recalled is not None:
        return not claim.recalled
    return claim.evidence.start < OPENING or (isinstance(claim, Event) and claim.main)


def _is_dated(claim: Reported) -> bool:
    """By its own sentence, or by a correction."""
    if claim.when is None:
        return False
    if isinstance(claim, Release):
        return not claim.when_inferred
    wording = claim.when.wording
    return not wording or (wording in claim.evidence.text and bool(TIME.search(wording)))


class Times:
    def __init__(self, article: Article, releases: Sequence[Release], exchanges: Sequence[Event]) -> None:
        self._article, self._releases = article, releases
        reported: list[Reported] = [*releases, *exchanges]
        deeds = ((claim, self._own(claim)) for claim in reported if self.status(claim) is Status.COMPLETED)
        self._dated_deeds = [(claim, date) for claim, date in deeds if date]

    def status(self, claim: Reported) -> Status | None:
        """The releases in its sentence are better evidence than the bare noun "swap". So are those in its article."""
        if not isinstance(claim, Event):
            return claim.status if isinstance(claim, Release) else None
        beside = [release.status for release in self._releases if release.evidence == claim.evidence]
        every = [release.status for release in self._releases]
        if not beside and claim.status is Status.COMPLETED and not _is_dated(claim):
            beside = every
        return min(beside, key=FURTHEST_FIRST.index, default=claim.status)

    def date(self, claim: Reported) -> Date | None:
        own = self._own(claim)
        if self.status(claim) is not Status.COMPLETED or (claim.when and not claim.when.value):
            return own
        beside = [date for other, date in self._dated_deeds if other.evidence == claim.evidence]
        found = [own, *beside, self._past_year(claim), self._of_the_sentence_before(claim)]
        dates = [date for date in found if date]
        # A release keeps its own day within a year that its sentence names.
        stated = next((date for date in dates if not date.inferred), None)
        if own and stated and own.value.startswith(stated.value):
            return own if len(own.value) > len(stated.value) else stated
        return stated or next(iter(dates), None)

    def _own(self, claim: Reported) -> Date | None:
        if not claim.when or not claim.when.value:
            return None
        wording = claim.when.wording or ""
        date = Date(claim.when.value, inferred=not _is_dated(claim))
        return None if self.status(claim) is Status.COMPLETED and self._is_doubtful(claim, date, wording) else date

    def _is_doubtful(self, claim: Reported, date: Date, wording: str) -> bool:
        happened, published = span(date.value), day(self._article.date)
        if not happened or not published:
            return False
        if happened[0] > published + (not date.inferred):
            return True
        # A bare weekday that falls six days back may as well be tomorrow in the outlet's time zone.
        if day(date.value) == published - (_WEEK - 1) and wording.isalpha() and not date.inferred:
            return True
        age = published - happened[0]
        if age > _RECENT and is_guessed(claim) and self._dates_something_else(claim, wording):
            return True
        # News does not take the date of some earlier event that the article mentions.
        return isinstance(claim, Event) and date.inferred and is_news(claim) and published - happened[1] > _WEEK

    def _dates_something_else(self, claim: Reported, wording: str) -> bool:
        text = claim.evidence.text if wording in claim.evidence.text else self._article.text[: claim.evidence.end]
        before, found, after = text.rpartition(wording or "§")
        return bool(found and OTHER_TIME.search(f"{before[-_CONTEXT:]}§{after[:_CONTEXT]}"))

    def _past_year(self, claim: Reported) -> Date | None:
        """It marks a recollection, even where it is not tied to the verb."""
        this_year = (self._article.date or "9999")[:4]
        years = [year for year in _YEAR.findall(claim.evidence.text) if year < this_year]
        is_dated_news = claim.when is not None and is_news(claim)
        if not years or claim.evidence.start < OPENING or is_dated_news:
            return None
        return Date(max(years), inferred=False)

    def _of_the_sentence_before(self, claim: Reported) -> Date | None:
        """ "In return, ..." continues that sentence, and so do the numbers of the swap that it announces."""
        is_a_batch = isinstance(claim, Release) and claim.quantity and claim.kind is ReleaseKind.GROUP
        for other, date in self._dated_deeds:
            leads_on = isinstance(other, Release) or (is_a_batch and isinstance(other, Event) and other.main)
            if leads_on and day(date.value) and self._article.text[other.evidence.end : claim.evidence.start] == " ":
                return Date(date.value, inferred=True)
        return None
