"""A person's side, by the vote of the articles that name them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.link.parties import Parties
from kg.records import Actor, Function, Mention, Role

STATED = 1.0
"""The weight of an article that gives the side in so many words."""
_INFERRED = 0.5
_FREED_TO = 0.4
_HELD_BY = 0.6
_LEAST = 0.5
# An aide is at times read as the leader whom they serve. This many times the articles for another role outvote that.
_AIDE = 4


class SideVote:
    """Proxies vote with their camp. Each article that has a person held by a camp counts against it."""

    def __init__(self, mentions: Iterable[Mention], parties: Parties) -> None:
        self._parties = parties
        self._by_party: dict[Actor, dict[str, float]] = defaultdict(dict)
        self._by_camp: dict[str, dict[str, float]] = defaultdict(dict)
        by_function: dict[Function, set[str]] = defaultdict(set)
        self._held_by: dict[str, set[str]] = defaultdict(set)
        self._weights: dict[str, int] = {}
        for mention in mentions:
            self._weights[mention.article] = mention.weight
            for role in mention.roles:
                by_function[role.function].add(mention.article)
            for captor in mention.captors:
                self._held_by[parties.camp(captor)].add(mention.article)
            for party, weight in _votes(mention):
                for ballots in (self._by_party[party], self._by_camp[parties.camp(party)]):
                    ballots[mention.article] = max(weight, ballots.get(mention.article, 0))
        self._by_function = {function: self._count(articles) for function, articles in by_function.items()}
        leading = min(self._by_camp, key=lambda camp: (-self._support(camp), camp), default=None)
        self.camp = leading if leading and self._support(leading) >= _LEAST else None

    def _support(self, camp: str) -> float:
        return round(self._total(self._by_camp[camp]) - _HELD_BY * self._count(self._held_by[camp]), 3)

    def _count(self, articles: Iterable[str]) -> int:
        return sum(self._weights[article] for article in articles)

    def _total(self, ballots: dict[str, float]) -> float:
        # Rounded, so that the order of adding cannot decide a tie.
        return round(sum(vote * self._weights[article] for article, vote in ballots.items()), 3)

    @property
    def party(self) -> Actor | None:
        """The member of the winning camp that most reports give."""
        members = [party for party in self._by_party if self._parties.camp(party) == self.camp]
        return min(members, key=lambda party: (-self._total(self._by_party[party]), party.key), default=None)

    def statements(self) -> dict[str, int]:
        """For each camp, how many articles state it, less those in which it is the captor."""
        return {camp: self._stating(camp) - self._count(self._held_by[camp]) for camp in self._by_camp}

    def _stating(self, camp: str) -> int:
        return self._count(article for article, vote in self._by_camp[camp].items() if vote == STATED)

    def outvotes(self, role: Role) -> bool:
        """Whether the role is most likely misread: it is for another side, or makes a leader of an aide."""
        most = max(self._by_function.values(), default=0)
        if role.function is Function.LEADER and most >= _AIDE * self._by_function.get(role.function, 0):
            return True
        side = role.principal.side if role.principal else None
        return bool(side and self.camp and self._parties.camp(side) != self.camp)


def _votes(mention: Mention) -> Iterator[tuple[Actor, float]]:
    assert mention.actor is not None
    if mention.actor.party:
        is_inferred = bool(mention.roles) and all(role.inferred for role in mention.roles)
        yield mention.actor.party, _INFERRED if is_inferred else STATED
    for role in mention.roles:
        if role.principal and role.principal.side:
            yield role.principal.side, _INFERRED
    for party in mention.freed_to:
        yield party, _FREED_TO
