"""An article with its annotations, and what can be said of the article as a whole."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from kg.extract.nlp.quotes import Quote
from kg.extract.nlp.referent import Referent, first_state
from kg.extract.nlp.sentence import Sentence, Unit
from kg.extract.spans import Span
from kg.gazetteer import KnownParty
from kg.records import ActorKind, Article

_SCENE_WEIGHTS = {"scene.any": 1, "scene.of_war": 2}
_DATELINE_WEIGHT = 2


@dataclass
class Post:
    """A job title in the text, with who holds it and for whom, as far as the text says."""

    sentence: Sentence
    position: int
    kind: str
    """A key of the `title` table in `patterns/titles.toml`."""
    title: str
    holder: Referent | None
    principal: Referent | None
    """Whom the holder serves."""
    former: bool
    inferred: bool = False
    """Whether the principal was worked out from the rest of the article."""
    last: Sentence | None = None
    """Where the holder is named, if in a later sentence."""


@dataclass
class Document:
    """An article while it is being read."""

    article: Article
    sentences: list[Sentence]
    quotes: list[Quote]
    gazetteer: dict[str, KnownParty]
    posts: list[Post] = field(default_factory=list)
    rebelled_against: Referent | None = None
    """The state whose civil war the article is about."""
    implied_rebels: Referent | None = None
    """The listed rebels of the state that the article is about, whether or not it names them."""
    _parties: dict[str, Referent] = field(default_factory=dict)

    def party(self, party_id: str) -> Referent:
        """This article's one referent for a party of the gazetteer."""
        if party_id not in self._parties:
            known = self.gazetteer[party_id]
            party = Referent(ActorKind.PARTY, known.label, known)
            if known.country and known.country in self.gazetteer:
                party.country = self.party(known.country)
            self._parties[party_id] = party
        return self._parties[party_id]

    def units(self) -> Iterator[tuple[Sentence, int, Unit]]:
        for sentence in self.sentences:
            for position, unit in enumerate(sentence.units):
                yield sentence, position, unit

    def mentions(self) -> Iterator[tuple[Sentence, int, Referent]]:
        """The sentence, position and referent of each unit that has a referent."""
        for sentence in self.sentences:
            for position, unit in enumerate(sentence.units):
                if unit.referent:
                    yield sentence, position, unit.referent

    def units_in(self, span: Span) -> list[Unit]:
        """Those that lie in the span, wholly or in part."""
        first = bisect_right(self.sentences, span.start, key=lambda sentence: sentence.end)
        sentences = self.sentences[first : bisect_left(self.sentences, span.end, key=lambda sentence: sentence.start)]
        return [unit for each in sentences for unit in each.units if span.overlaps(Span(unit.start, unit.end))]

    def party_counts(self) -> Counter[Referent]:
        """How often each party is mentioned, other than as a place."""
        counts: Counter[Referent] = Counter()
        for sentence, position, referent in self.mentions():
            if referent.side and sentence.form(position) != "@place":
                counts[referent.side] += 1
        return counts

    @cached_property
    def scene(self) -> Referent | None:
        """The state in which the conflict is set: "in Mali", "Mali's war"."""
        scores: Counter[Referent] = Counter()
        for sentence in self.sentences:
            for state, weight in _scenes_in(sentence):
                scores[state] += weight
        if self.dateline and not self.is_filed_from_talks():
            scores[self.dateline] += _DATELINE_WEIGHT
        return max(scores, key=scores.__getitem__, default=None)

    @cached_property
    def dateline(self) -> Referent | None:
        """The state from which the report was filed."""
        if not self.sentences:
            return None
        lead = self.sentences[0]
        return first_state(lead.referents(lead.at("scene.dateline", 0)))

    def is_filed_from_talks(self) -> bool:
        """Whether the dateline is a venue of talks, which says nothing of where the war is."""
        return bool(self.sentences[0].first("scene.of_talks"))

    @cached_property
    def is_about_something_else(self) -> bool:
        """Whether a long enough article has hardly a word about war, peace or captives."""
        on_topic = sum(bool(sentence.first("conflict")) for sentence in self.sentences)
        return len(self.sentences) > 5 and on_topic * 15 < len(self.sentences)

    def home_state(self) -> Referent | None:
        """The state that is mentioned far more than any other, if there is one."""
        counts = self.party_counts()
        states = [party for party, _ in counts.most_common() if party.is_state]
        if len(states) > 1 and counts[states[0]] < 1.5 * counts[states[1]]:
            return None
        return first_state(states)


def _scenes_in(sentence: Sentence) -> Iterator[tuple[Referent, int]]:
    """Each state that a sentence gives as the scene, with the weight of its wording."""
    for pattern, weight in _SCENE_WEIGHTS.items():
        for match in sentence.find(pattern):
            state = first_state(sentence.referents(match)[-1:])
            if state:
                yield state, weight
