"""Works out which of an article's parties are opposite sides."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import combinations
from math import sqrt

from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent, sides_of
from kg.extract.nlp.sentence import Sentence

Pair = tuple[Referent, Referent]
_MAX_PARTIES = 12
_NEARBY_SENTENCES = 3


class Sides:
    """An article's main parties. `main` is the pair of opponents that it is most about."""

    def __init__(self, document: Document, mediators: Collection[Referent]) -> None:
        self._document = document
        self.mediators = mediators
        self.counts = document.party_counts()
        self._stated = _stated_pairs(document)
        self.parties = _main_parties(document, self.counts)
        self.enmity = cache(self._enmity)
        self._pairs = [(a, b) for a, b in combinations(self.parties, 2) if self.enmity(a, b) >= 1]
        self.main = max(self._pairs, key=self.weight, default=None)

    def listed(self, a: Referent, b: Referent) -> bool:
        """Whether the two are known adversaries, or a rebel group and its country."""
        if allied(a, b):
            return False
        return _opposes(a, b) or _opposes(b, a)

    def stated(self, a: Referent, b: Referent) -> int:
        """How often the article sets the two against each other."""
        return self._stated[frozenset((a, b))]

    def _enmity(self, a: Referent, b: Referent) -> float:
        """A score for the two being opposite sides. From 1 up they count as opponents."""
        if allied(a, b) or _is_neutral(a) or _is_neutral(b):
            return 0
        score = self._prior(a, b) + min(self.stated(a, b), 3)
        if a in self.mediators or b in self.mediators:
            return score / 4
        return score

    def _prior(self, a: Referent, b: Referent) -> float:
        """The part of the score that does not depend on the article's wording."""
        one_is_a_group = a.is_group != b.is_group
        if self.listed(a, b):
            return 4.0 if one_is_a_group else 3.0
        return 1.0 if one_is_a_group else 0.3

    def weight(self, pair: Pair) -> float:
        """A pair's enmity, scaled by how often the two are mentioned."""
        a, b = pair
        return self.enmity(a, b) * sqrt((self.counts[a] + 0.3) * (self.counts[b] + 0.3))

    def opponent(self, party: Referent, sentence: Sentence) -> Referent | None:
        """The party's most likely opponent in this sentence."""
        near = self.nearness(sentence)

        def score(other: Referent) -> float:
            return self.weight((party, other)) * (1 + near.get(other, 0))

        opponents = [other for other in self.parties if self.enmity(party, other) >= 1]
        return max(opponents, key=score, default=None)

    def pair_at(self, sentence: Sentence) -> Pair | None:
        """The two sides that a sentence is most likely about."""
        near = self.nearness(sentence)

        def score(pair: Pair) -> float:
            a, b = pair
            return self.weight(pair) * (0.5 + near.get(a, 0)) * (0.5 + near.get(b, 0))

        return max(self._pairs, key=score, default=None)

    def nearness(self, sentence: Sentence) -> dict[Referent, float]:
        """1 for a party in the sentence, and half as much for each sentence further back."""
        near: dict[Referent, float] = {}
        first = max(0, sentence.number - _NEARBY_SENTENCES)
        for earlier in self._document.sentences[first : sentence.number + 1]:
            weight = 0.5 ** (sentence.number - earlier.number)
            for unit in earlier.units:
                if unit.side and unit.form != "@place":
                    near[unit.side] = weight
        return near

    def takes_part(self, party: Referent | None) -> bool:
        """Whether it is in the conflict, and not just a country whose nationals are caught up."""
        if party is None:
            return False
        if self.main and party in self.main:
            return True
        return any(self.enmity(party, other) > 1 for other in self.parties)

    def holder_for(self, receiver: Referent | None) -> Referent | None:
        """Who holds the captives that are given in return for this side's."""
        if receiver and self.takes_part(receiver):
            return self.combatant(receiver)
        return None

    def combatant(self, party: Referent) -> Referent:
        """Who holds captives on this side: a proxy's sponsor, a people's group, or the party."""
        for sponsor in self.parties:
            is_foreign_sponsor = party.fights_for(sponsor) and party.country is not sponsor
            if is_foreign_sponsor and self.counts[sponsor] >= self.counts[party]:
                return sponsor
        for group in self.parties:
            if group.country is party and allied(group, party):
                is_prominent = self.counts[group] * 3 >= self.counts[party]
                return group if is_prominent else party
        return party


def _stated_pairs(document: Document) -> Counter[frozenset[Referent]]:
    """Counts wordings such as "the war between A and B"."""
    pairs: Counter[frozenset[Referent]] = Counter()
    for sentence in document.sentences:
        for match in sentence.find("sides.opposed"):
            a = sentence.referents(match.get("a"))[-1:]
            b = sentence.referents(match.get("b"))[-1:]
            pairs[frozenset(sides_of(a + b))] += 1
    return pairs


def _main_parties(document: Document, counts: Counter[Referent]) -> list[Referent]:
    """The most mentioned parties, then any implied rebels, then the countries of all those."""
    parties = [party for party, _ in counts.most_common(_MAX_PARTIES)]
    if document.implied_rebels:
        parties.append(document.implied_rebels)
    countries = [party.country for party in parties if party.country]
    return list(dict.fromkeys(parties + countries))


def allied(a: Referent, b: Referent) -> bool:
    """Whether the two are the same party, or the gazetteer has them on one side."""
    if a.known is None or b.known is None:
        return a is b
    return (a.known.side or a.known.id) == (b.known.side or b.known.id)


def _is_neutral(party: Referent) -> bool:
    return party.known is not None and party.is_organisation and not party.known.side


def _opposes(a: Referent, b: Referent) -> bool:
    if a.country is b:
        return True
    return a.known is not None and b.known is not None and b.known.id in a.known.opponents
