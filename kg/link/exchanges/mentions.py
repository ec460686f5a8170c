"""Gives each claim about captives its pair of sides, its direction and its time, from its own article alone."""

import re
from collections import Counter
from collections.abc import Iterator

from kg.ledger.cues import WHOLE_WAR
from kg.ledger.reprints import story_of
from kg.link.events import FURTHEST_FIRST, camps_of
from kg.link.parties import Parties
from kg.records import (
    Actor,
    Article,
    Captivity,
    Claims,
    Event,
    EventKind,
    Mention,
    Release,
    ReleaseKind,
    Setting,
    Status,
)
from kg.records.days import day

Reported = Event | Release | Captivity
Pair = dict[str, Actor]
"""Two camps, each with the party that the article names for it."""

_LEAD_CHARACTERS = 400
_YEAR = re.compile(r"\b(?:[Ii]n|[Tt]he|[Aa]) (?:\w+ )?((?:19|20)\d\d)\b")


def mentions_in(article: Article, claims: Claims, parties: Parties) -> Iterator[Mention]:
    context = _ArticleContext(article, claims, parties)
    story = story_of(article.text)
    reported: list[Reported] = [*context.exchanges, *claims.releases, *claims.captivities]
    for claim in reported:
        if isinstance(claim, Release) and (claim.bodies or claim.over_many_swaps or _over_a_whole_war(claim)):
            continue
        pair = context.pair(claim)
        if pair is None:
            continue
        one, other = sorted(pair)
        block = f"{EventKind.EXCHANGE}/{one}--{other}"
        around = [event for event in claims.events if camps_of(event, parties) == [one, other]]
        date = context.date(claim)
        yield Mention(
            article=article.id,
            published=article.date,
            local=claim.id,
            key=f"{block}--{claim.id[:10]}",
            block=block,
            event=claim if isinstance(claim, Event) else None,
            release=claim if isinstance(claim, Release) else None,
            captivity=claim if isinstance(claim, Captivity) else None,
            setting=Setting(
                camps=(one, other),
                parties=(pair[one], pair[other]),
                giver=context.giver(claim, pair),
                status=context.status(claim),
                date=date,
                lead=_is_news(claim),
                deal=any(event.status is Status.AGREED for event in around) or context.is_mutual(claim),
                headline=article.title or "",
                publisher=article.publisher,
                story=story,
            ),
            objections=tuple(objection for objection in claims.objections if objection.against == claim.id),
            related=tuple(event.id for event in around if _provides_for(event, claim, date)),
        )


def _is_news(claim: Reported) -> bool:
    """Where the reader cannot tell news from a recollection, the opening is the news."""
    if not isinstance(claim, Captivity) and claim.recalled is not None:
        return not claim.recalled
    return claim.evidence.start < _LEAD_CHARACTERS or (isinstance(claim, Event) and claim.main)


def _over_a_whole_war(release: Release) -> bool:
    """The cue must be nearer to this number than to any other: "50 went home, making 900 since the war began"."""
    sentence = release.evidence.text
    if release.status is not Status.COMPLETED or not release.quantity or not (cue := WHOLE_WAR.search(sentence)):
        return False
    start = max(0, sentence.find(release.words))
    end = start + len(release.words)
    between = sentence[end : cue.start()] if end <= cue.start() else sentence[cue.end() : start]
    one_occasion = release.when and len(release.when.value or "") == len("YYYY-MM-DD")
    superlative = re.search(r"\w{3}est\b|\bfirst\b", sentence[max(0, cue.start() - 60) : cue.start()])
    return release.kind == "running_total" or not (one_occasion or superlative or re.search(r"\d", between))


def _provides_for(event: Event, claim: Reported, date: str | None) -> bool:
    if event.kind is EventKind.EXCHANGE or isinstance(claim, Captivity):
        return False
    if event.evidence == claim.evidence:
        return True
    return event.topic != "peace" and (event.when.value if event.when else None) == date


class _ArticleContext:
    def __init__(self, article: Article, claims: Claims, parties: Parties) -> None:
        self._article, self._releases, self._parties = article, claims.releases, parties
        events = [e for e in claims.events if e.kind is EventKind.EXCHANGE and len(e.parties) == 2]
        events = [event for event in events if not self._is_a_guarantor(event)]
        named = Counter(frozenset(self._of(*event.parties)) for event in events)
        usual = max(named, key=named.__getitem__, default=frozenset())
        self.exchanges = [event for event in events if event.main or self._stands_alone(event, usual)]
        self._main = [event for event in self.exchanges if event.main]
        self._pairs = [(event.evidence.start, self._of(*event.parties)) for event in self.exchanges]
        if not self._pairs:
            stated = [(r.evidence.start, self._of(r.by, r.to)) for r in claims.releases if r.by and r.to and not r.part]
            # The recipients that are named later, or less often, are other countries' nationals among the captives.
            opening = [pair.keys() for at, pair in stated if at < _LEAD_CHARACTERS]
            stated = [(at, pair) for at, pair in stated if not opening or pair.keys() in opening]
            counts = Counter(frozenset(pair) for _, pair in stated)
            self._pairs = [(at, pair) for at, pair in stated if counts[frozenset(pair)] == max(counts.values())]

    def _of(self, one: Actor, other: Actor) -> Pair:
        return dict(zip(self._parties.pair(one, other), (one, other), strict=True))

    def _camp_in(self, party: Actor | None, pair: Pair) -> str | None:
        names = (party.name, self._parties.camp(party)) if party else ()
        return next((name for name in names if name in pair), None)

    def _is_a_guarantor(self, event: Event) -> bool:
        """Whether the event names somebody who made the deal, while the captives pass between two others."""
        pair = self._of(*event.parties)
        beside = [r for r in self._releases if r.evidence == event.evidence and r.by]
        givers = {self._parties.camp(r.by) for r in beside if r.by}
        return len(givers) == 2 and len(givers & set(pair)) == 1

    def _stands_alone(self, event: Event, usual: frozenset[str]) -> bool:
        """A second pair of sides needs more than a guess at the parties: a date, or a release by the newcomer."""
        pair = self._of(*event.parties)
        if set(pair) == usual or not event.inferred or (event.when and event.when.value):
            return True
        givers = (self._camp_in(release.by, pair) for release in self._releases if not release.by_inferred)
        return any(giver and giver not in usual for giver in givers)

    def _facing(self, release: Release) -> Pair | None:
        """Two who each free captives in one sentence face each other, whoever sponsored the deal."""
        beside = (other.by for other in self._releases if other.evidence == release.evidence and other.by)
        givers = {self._parties.camp(giver): giver for giver in beside}
        stated = [pair for _, pair in self._pairs] + [self._of(r.by, r.to) for r in self._releases if r.by and r.to]
        return givers if len(givers) == 2 and any(givers.keys() == pair.keys() for pair in stated) else None

    def pair(self, claim: Reported) -> Pair | None:
        """The nearest exchange of the article in which the holder takes part; else the claim's own two sides."""
        if isinstance(claim, Event):
            pair = self._of(*claim.parties)
            return pair if len(pair) == 2 else None
        by, to = (claim.by, claim.to) if isinstance(claim, Release) else (claim.holder, None)
        if isinstance(claim, Release) and claim.by and (facing := self._facing(claim)):
            return facing
        fitting = [
            (not self._camp_in(to, pair), abs(at - claim.evidence.start), n)
            for n, (at, pair) in enumerate(self._pairs)
            if len(pair) == 2 and (self._camp_in(by or to, pair) or not (by or to))
        ]
        if fitting:
            return self._pairs[min(fitting)[2]][1]
        return pair if by and to and len(pair := self._of(by, to)) == 2 else None

    def giver(self, claim: Reported, pair: Pair) -> str | None:
        if isinstance(claim, Captivity):
            return self._camp_in(claim.holder, pair)
        if isinstance(claim, Event) or claim.both_ways:
            return None
        receiver = self._camp_in(claim.to, pair)
        return self._camp_in(claim.by, pair) or next((camp for camp in pair if receiver and camp != receiver), None)

    def status(self, claim: Reported) -> Status | None:
        """The releases in its sentence are better evidence than the bare noun "swap"."""
        if not isinstance(claim, Event):
            return claim.status if isinstance(claim, Release) else None
        beside = [release.status for release in self._releases if release.evidence == claim.evidence]
        return min(beside, key=FURTHEST_FIRST.index, default=claim.status)

    def is_mutual(self, claim: Reported) -> bool:
        """Releases announced in both directions in one breath are the terms of a deal."""
        beside = (r for r in self._releases if r.evidence == claim.evidence and r.status is Status.PLANNED)
        return len({self._parties.camp(release.by) for release in beside if release.by and release.quantity}) > 1

    def _stated(self, claim: Reported) -> str | None:
        """A bare weekday that falls six days back may as well be tomorrow in the outlet's time zone."""
        if not claim.when:
            return None
        happened, published = day(claim.when.value), day(self._article.date)
        in_doubt = happened and published and published - happened == 6 and (claim.when.wording or "").isalpha()
        return None if in_doubt else claim.when.value

    def date(self, claim: Reported) -> str | None:
        if claim.when or self.status(claim) is not Status.COMPLETED:
            return self._stated(claim)
        reported: list[Reported] = [*self._releases, *self.exchanges]
        dated = [(o, value) for o in reported if (value := self._stated(o)) and self.status(o) is Status.COMPLETED]
        if beside := [value for other, value in dated if other.evidence == claim.evidence]:
            return beside[0]
        # A past year in the sentence marks a recollection, even where it is not tied to the verb.
        years: list[str] = [y for y in _YEAR.findall(claim.evidence.text) if y < (self._article.date or "9999")[:4]]
        if years and claim.evidence.start >= _LEAD_CHARACTERS:
            return max(years)
        # "In return, ..." continues the sentence before it, and so do the numbers of the swap that it announces.
        counted = isinstance(claim, Release) and claim.quantity and claim.kind is ReleaseKind.GROUP
        dated = [(o, value) for o, value in dated if isinstance(o, Release) or (counted and o in self._main)]
        between = ((self._article.text[o.evidence.end : claim.evidence.start], value) for o, value in dated)
        follows = (value for text, value in between if text == " " and day(value))
        return next(follows, None)
