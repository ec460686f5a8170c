"""A person's side, by the vote of the articles that name them."""

from collections import Counter, defaultdict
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
        self._by_function: dict[Function, set[str]] = defaultdict(set)
        held: set[tuple[str, str]] = set()
        for mention in mentions:
            for role in mention.roles:
                self._by_function[role.function].add(mention.article)
            held |= {(parties.camp(captor), mention.article) for captor in mention.captors}
            for party, weight in _votes(mention):
                for ballots in (self._by_party[party], self._by_camp[parties.camp(party)]):
                    ballots[mention.article] = max(weight, ballots.get(mention.article, 0))
        self._times_held = Counter(camp for camp, _ in held)
        leading = min(self._by_camp, key=lambda camp: (-self._support(camp), camp), default=None)
        self.camp = leading if leading and self._support(leading) >= _LEAST else None

    def _support(self, camp: str) -> float:
        return round(_total(self._by_camp[camp]) - _HELD_BY * self._times_held[camp], 3)

    @property
    def party(self) -> Actor | None:
        """The member of the winning camp that most reports give."""
        members = [party for party in self._by_party if self._parties.camp(party) == self.camp]
        return min(members, key=lambda party: (-_total(self._by_party[party]), party.key), default=None)

    def statements(self) -> dict[str, int]:
        """For each camp, how many articles state it, less those in which it is the captor."""
        stated = {camp: list(ballots.values()).count(STATED) for camp, ballots in self._by_camp.items()}
        return {camp: count - self._times_held[camp] for camp, count in stated.items()}

    def outvotes(self, role: Role) -> bool:
        """Whether the role is most likely misread: it is for another side, or makes a leader of an aide."""
        most = max(map(len, self._by_function.values()), default=0)
        if role.function is Function.LEADER and most >= _AIDE * len(self._by_function[role.function]):
            return True
        side = role.principal.side if role.principal else None
        return bool(side and self.camp and self._parties.camp(side) != self.camp)


def _total(ballots: dict[str, float]) -> float:
    # Rounded, so that the order of adding cannot decide a tie.
    return round(sum(ballots.values()), 3)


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
