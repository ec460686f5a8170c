"""Between which two camps a claim about captives lies, and which of them holds the captives, by its own article."""

from collections import Counter

from kg.link.parties import Parties
from kg.records import Actor, Captivity, Claims, Event, EventKind, Release

Reported = Event | Release | Captivity
Pair = dict[str, Actor]
"""Two camps, each with the party that the article names for it."""

OPENING = 400  # characters
_MOSTLY = 2


class Sides:
    def __init__(self, claims: Claims, parties: Parties) -> None:
        self._releases, self._parties = claims.releases, parties
        self.exchanges = self._credible([event for event in claims.events if event.kind is EventKind.EXCHANGE])
        self._pairs = [(event.evidence.start, self._of(*event.parties)) for event in self.exchanges]
        self._pairs = self._pairs or self._pairs_of_releases()

    def pair(self, claim: Reported) -> Pair | None:
        """The nearest exchange of the article in which the holder takes part; else the claim's own two sides."""
        if isinstance(claim, Event):
            found = self._of(*claim.parties)
        elif isinstance(claim, Captivity):
            found = self._nearest(claim, claim.holder, None)
        else:
            own = self._of(claim.by, claim.to) if claim.by and claim.to else {}
            found = self._facing(claim) or self._nearest(claim, claim.by, claim.to) or own
        return found if len(found) == 2 else None

    def giver(self, claim: Reported, pair: Pair) -> str | None:
        if isinstance(claim, Captivity):
            return self._camp_in(claim.holder, pair)
        if isinstance(claim, Event) or claim.both_ways:
            return None
        receiver = self._camp_in(claim.to, pair)
        opposite = next(camp for camp in pair if camp != receiver) if receiver else None
        return self._camp_in(claim.by, pair) or opposite

    def _credible(self, events: list[Event]) -> list[Event]:
        events = [event for event in events if len(event.parties) == 2 and not self._names_a_guarantor(event)]
        named = Counter(frozenset(self._of(*event.parties)) for event in events)
        usual = max(named, key=named.__getitem__, default=frozenset())
        news = Counter(frozenset(self._of(*event.parties)) for event in events if event.recalled is False)
        # In a swap among many countries, the lesser ones are named as parties now and then.
        lesser = {pair for pair in news if pair & usual and _MOSTLY * news[pair] <= news[usual]}
        events = [event for event in events if event.recalled or frozenset(self._of(*event.parties)) not in lesser]
        return [event for event in events if event.main or self._stands_alone(event, usual)]

    def _names_a_guarantor(self, event: Event) -> bool:
        """Whether the event names somebody who made the deal, while the captives pass between two others."""
        givers = self._givers_beside(event)
        return len(givers) == 2 and len(givers.keys() & self._of(*event.parties).keys()) == 1

    def _stands_alone(self, event: Event, usual: frozenset[str]) -> bool:
        """A second pair of sides needs more than a guess at the parties: a date, or a release by the newcomer."""
        pair = self._of(*event.parties)
        if set(pair) == usual or not event.inferred or (event.when and event.when.value):
            return True
        givers = (self._camp_in(release.by, pair) for release in self._releases if not release.by_inferred)
        return any(giver and giver not in usual for giver in givers)

    def _pairs_of_releases(self) -> list[tuple[int, Pair]]:
        """Recipients that are named later, or less often, are the countries of other nationals among the captives."""
        wholes = [release for release in self._releases if not release.part]
        stated = [(each.evidence.start, self._of(each.by, each.to)) for each in wholes if each.by and each.to]
        in_the_opening = [pair.keys() for start, pair in stated if start < OPENING]
        if in_the_opening:
            stated = [(start, pair) for start, pair in stated if pair.keys() in in_the_opening]
        counts = Counter(frozenset(pair) for _, pair in stated)
        return [(start, pair) for start, pair in stated if counts[frozenset(pair)] == max(counts.values())]

    def _facing(self, release: Release) -> Pair:
        """Two who each free captives in one sentence face each other, whoever sponsored the deal."""
        givers = self._givers_beside(release)
        stated = [pair for _, pair in self._pairs]
        stated += [self._of(each.by, each.to) for each in self._releases if each.by and each.to]
        return givers if release.by and any(givers.keys() == pair.keys() for pair in stated) else {}

    def _nearest(self, claim: Reported, holder: Actor | None, receiver: Actor | None) -> Pair:
        party = holder or receiver

        def distance(placed: tuple[int, Pair]) -> tuple[bool, int]:
            start, pair = placed
            return not self._camp_in(receiver, pair), abs(start - claim.evidence.start)

        pairs = [(start, pair) for start, pair in self._pairs if len(pair) == 2]
        fitting = [(start, pair) for start, pair in pairs if party is None or self._camp_in(party, pair)]
        return min(fitting, key=distance)[1] if fitting else {}

    def _givers_beside(self, claim: Reported) -> Pair:
        beside = (release.by for release in self._releases if release.evidence == claim.evidence)
        return {self._parties.camp(giver): giver for giver in beside if giver}

    def _of(self, one: Actor, other: Actor) -> Pair:
        return dict(zip(self._parties.pair(one, other), (one, other), strict=True))

    def _camp_in(self, party: Actor | None, pair: Pair) -> str | None:
        names = (party.name, self._parties.camp(party)) if party else ()
        return next((name for name in names if name in pair), None)
