"""Who faces whom in an article."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import combinations
from math import sqrt

from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence

Pair = tuple[Referent, Referent]
_MOST_PARTIES = 12
_NEARBY_SENTENCES = 3


class Sides:
    def __init__(self, document: Document, mediators: Collection[Referent]) -> None:
        self._document = document
        self.mediators = mediators
        self.counts = document.party_counts()
        self._stated: Counter[frozenset[Referent]] = Counter()
        for sentence in document.sentences:
            for match in sentence.find("sides.opposed"):
                pair = [r.side for name in "ab" for r in sentence.referents(match.get(name))[-1:] if r.side]
                self._stated[frozenset(pair)] += 1
        self.parties = [party for party, _ in self.counts.most_common(_MOST_PARTIES)]
        if document.implied_rebels and document.implied_rebels not in self.parties:
            self.parties.append(document.implied_rebels)
        for party in list(self.parties):
            if party.country and party.country not in self.parties:
                self.parties.append(party.country)
        self.enmity = cache(self._enmity)
        self._pairs = [(a, b) for a, b in combinations(self.parties, 2) if self.enmity(a, b) >= 1]
        self.main = max(self._pairs, key=self.weight, default=None)

    def listed(self, a: Referent, b: Referent) -> bool:
        """Whether the two are known adversaries, or a rebel group and its country."""
        return not allied(a, b) and (_opposes(a, b) or _opposes(b, a))

    def stated(self, a: Referent, b: Referent) -> int:
        return self._stated[frozenset((a, b))]

    def _enmity(self, a: Referent, b: Referent) -> float:
        """How likely the two are to be opposite sides, whatever their share of the article. 1 is likely enough."""
        if allied(a, b) or any(party.is_organisation and party.known and not party.known.side for party in (a, b)):
            return 0
        groups = a.is_group + b.is_group
        prior = 3.0 if self.listed(a, b) else 1.0 if groups == 1 else 0.3
        if groups == 1 and self.listed(a, b):
            prior += 1
        return (prior + min(self.stated(a, b), 3)) * (0.25 if a in self.mediators or b in self.mediators else 1)

    def weight(self, pair: Pair) -> float:
        a, b = pair
        return self.enmity(a, b) * sqrt((self.counts[a] + 0.3) * (self.counts[b] + 0.3))

    def opponent(self, party: Referent, sentence: Sentence) -> Referent | None:
        near = self.nearness(sentence)
        others = [other for other in self.parties if self.enmity(party, other) >= 1]
        return max(others, key=lambda other: self.weight((party, other)) * (1 + near.get(other, 0)), default=None)

    def pair_at(self, sentence: Sentence) -> Pair | None:
        """The two sides that a sentence is most likely about."""
        near = self.nearness(sentence)

        def score(pair: Pair) -> float:
            return self.weight(pair) * (0.5 + near.get(pair[0], 0)) * (0.5 + near.get(pair[1], 0))

        return max(self._pairs, key=score, default=None)

    def nearness(self, sentence: Sentence) -> dict[Referent, float]:
        """1 for a party in the sentence, and half as much for each sentence further back."""
        near: dict[Referent, float] = {}
        for earlier in self._document.sentences[max(0, sentence.number - _NEARBY_SENTENCES) : sentence.number + 1]:
            weight = 0.5 ** (sentence.number - earlier.number)
            near |= {unit.side: weight for unit in earlier.units if unit.side and unit.form != "@place"}
        return near

    def takes_part(self, party: Referent | None) -> bool:
        """Whether it is in the conflict, rather than a country whose nationals were caught up in it."""
        return party is not None and any(
            self.enmity(party, other) > 1 or party in (self.main or ()) for other in self.parties
        )

    def holder_for(self, receiver: Referent | None) -> Referent | None:
        """Who holds the captives that are given in return for this side's."""
        return self.combatant(receiver) if receiver and self.takes_part(receiver) else None

    def combatant(self, party: Referent) -> Referent:
        """Who holds and swaps captives on this side: the group that fights for a people, or a proxy's sponsor."""
        for sponsor in self.parties:
            if (
                party.fights_for(sponsor)
                and party.country is not sponsor
                and self.counts[sponsor] >= self.counts[party]
            ):
                return sponsor
        groups = [p for p in self.parties if p.country is party and allied(p, party)]
        return groups[0] if groups and self.counts[groups[0]] * 3 >= self.counts[party] else party


def allied(a: Referent, b: Referent) -> bool:
    camps = [(party.known.side or party.known.id) if party.known else id(party) for party in (a, b)]
    return camps[0] == camps[1]


def _opposes(a: Referent, b: Referent) -> bool:
    return a.country is b or bool(a.known and b.known and b.known.id in a.known.opponents)
