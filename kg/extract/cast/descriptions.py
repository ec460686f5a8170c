"""Marks descriptions of parties: "the Cuban government", "the insurgents", "the two sides"."""

from kg.extract.cast.document import Document
from kg.extract.cast.known import Lexicon
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Match, Sentence
from kg.records import ActorKind

# How much of a mention's weight is left after each sentence.
_FADE = 0.6


def mark(document: Document, lexicon: Lexicon) -> None:
    for sentence in document.sentences:
        for match in sentence.backwards("description.backer"):
            sentence.merge(match.start, match.end, "@backed")  # A backer is not the one who acts.
        for match in sentence.backwards("description.named"):
            sentence.merge(match.start, match.end, "@party", sentence.referents(match)[0])
        for match in sentence.backwards("description.pair"):
            sentence.merge(match.start, match.end, "@pair")
    reader = _Reader(document, lexicon)
    for sentence in document.sentences:
        reader.read(sentence)
    # "The Yemen peace talks" have two sides, even if the article names one.
    state = reader.theatre
    if any(group.country is state and state and not group.fights_for(state) for group in reader.groups):
        document.rebelled_against = state
    if state and state.known and state.known.adjectives:
        rebels = lexicon.party_named(f"{state.known.adjectives[0]} rebels")
        document.implied_rebels = document.party(rebels.id) if rebels else None


class _Reader:
    """Keeps in mind who was mentioned lately, as a reader does."""

    def __init__(self, document: Document, lexicon: Lexicon) -> None:
        self.document, self.lexicon = document, lexicon
        self.counts = document.party_counts()
        self.groups = [party for party, _ in self.counts.most_common() if party.is_group]
        self.recent: dict[Referent, float] = {}
        self.theatre = self._theatre()

    def _theatre(self) -> Referent | None:
        """The state whose rebellion is the subject."""
        fought = [group.country for group in self.groups if group.country and not group.fights_for(group.country)]
        scene = self.document.scene
        if not fought or self.counts[self.groups[0]] * 4 < max(self.counts.values()):
            return scene or self.document.home_state()
        return scene if scene in fought and scene and self.counts[scene] > self.counts[fought[0]] else fought[0]

    def read(self, sentence: Sentence) -> None:
        self.recent = {party: weight * _FADE for party, weight in self.recent.items() if weight > 0.01}
        starts = {match.start for match in sentence.find("description.any")}
        pending = [unit for position, unit in enumerate(sentence.units) if position in starts]
        position = 0
        while position < len(sentence):
            if sentence[position] in pending and not sentence.at("description.modified", position - 1):
                self._describe(sentence, position)
            if (unit := sentence[position]).side and unit.form != "@place":
                self.recent[unit.side] = self.recent.get(unit.side, 0) + 1
            position += 1

    def _describe(self, sentence: Sentence, position: int) -> None:
        if (found := sentence.which("described", position)) and (party := self._meant(sentence, *found)):
            sentence.merge(found[1].start, found[1].end, "@party", party)

    def _meant(self, sentence: Sentence, kind: str, match: Match) -> Referent | None:
        if kind == "government":
            if seat := sentence.referents(sentence.at("description.in_a_capital", 0)):
                return seat[0] if seat[0].is_state else None
            rebelled = self.theatre and any(group.country is self.theatre for group in self.groups)
            return self.theatre if rebelled else self._salient([party for party in self.counts if party.is_state])
        if kind == "any_group":
            return self._salient([group for group in self.groups if self.recent.get(group, 0) > 0.1])
        if kind == "militants":
            return self._salient(self.groups)
        return self._rebels(
            "opposition" if sentence.first("description.opposition", match.start, match.end) else "rebels"
        )

    def _rebels(self, noun: str) -> Referent | None:
        """Where the rebels have no name, they are called after their country."""
        state = self.theatre
        if state is None or state.known is None or not state.known.adjectives:
            return self._salient(self.groups) if noun == "rebels" else None
        name = f"{state.known.adjectives[0]} {noun}"
        if known := self.lexicon.party_named(name):
            return self.document.party(known.id)
        local = [group for group in self.groups if group.country in (state, None)]
        if noun == "rebels" and (local or self.groups):
            return self._salient(local or self.groups)
        if unnamed := [
            group for group in local if group.label.startswith(state.known.adjectives[0]) and not group.known
        ]:
            return unnamed[0]
        rebellion = sum(bool(sentence.first("description.civil_war")) for sentence in self.document.sentences)
        if state is not self.document.scene or rebellion < 2:
            return None
        self.groups.append(Referent(ActorKind.PARTY, name, country=state))
        return self.groups[-1]

    def _salient(self, parties: list[Referent]) -> Referent | None:
        total = self.counts.total() or 1
        return max(parties, key=lambda party: self.recent.get(party, 0) + self.counts[party] / total, default=None)
