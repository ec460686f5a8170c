from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from kg.extract.nlp.quotes import Quote
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence, Unit
from kg.gazetteer import KnownParty
from kg.records import ActorKind, Article


@dataclass
class Post:
    """A title in the text, with who holds it and for whom, as far as the text says."""

    sentence: Sentence
    position: int
    kind: str
    """A key of the `title` table."""
    title: str
    holder: Referent | None
    principal: Referent | None
    former: bool
    inferred: bool = False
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
    implied_rebels: Referent | None = None
    _parties: dict[str, Referent] = field(default_factory=dict)

    def party(self, party_id: str) -> Referent:
        if party_id not in self._parties:
            known = self.gazetteer[party_id]
            country = self.party(known.country) if known.country and known.country in self.gazetteer else None
            self._parties[party_id] = Referent(ActorKind.PARTY, known.label, known, country=country)
        return self._parties[party_id]

    def units(self) -> Iterator[tuple[Sentence, int, Unit]]:
        for sentence in self.sentences:
            for position, unit in enumerate(sentence.units):
                yield sentence, position, unit

    def party_counts(self) -> Counter[Referent]:
        """How often each party is mentioned, other than as a place."""
        named = (unit for sentence in self.sentences for unit in sentence.units if unit.referent)
        return Counter(side for unit in named if unit.form != "@place" and (side := unit.side))

    @cached_property
    def scene(self) -> Referent | None:
        """The state in which the conflict is set: "in Mali", "Mali's war", "the Malian government"."""
        scenes: Counter[Referent] = Counter()
        for sentence in self.sentences:
            for name, weight in (("scene.any", 1), ("scene.of_war", 2)):
                for match in sentence.find(name):
                    scenes.update({state: weight for state in sentence.referents(match)[-1:] if state.is_state})
        if self.dateline and not self.sentences[0].first("scene.of_talks"):
            scenes[self.dateline] += 2
        return next((state for state, _ in scenes.most_common(1)), None)

    @cached_property
    def dateline(self) -> Referent | None:
        """The state from which the report was filed."""
        for sentence in self.sentences[:1]:
            return next(
                (state for state in sentence.referents(sentence.at("scene.dateline", 0)) if state.is_state), None
            )
        return None

    @cached_property
    def is_about_something_else(self) -> bool:
        """Long enough to tell, and hardly a word in it about war, peace or captives."""
        on_topic = sum(bool(sentence.first("conflict")) for sentence in self.sentences)
        return len(self.sentences) > 5 and on_topic * 15 < len(self.sentences)

    def home_state(self) -> Referent | None:
        """The one state that the article is about, if there is one."""
        states = [(party, count) for party, count in self.party_counts().most_common() if party.is_state]
        return states[0][0] if states and (len(states) == 1 or states[0][1] >= 1.5 * states[1][1]) else None
