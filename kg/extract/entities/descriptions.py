"""Marks descriptions of parties: "the Cuban government", "the insurgents", "the two sides"."""

from kg.extract.entities.document import Document
from kg.extract.entities.known import Lexicon
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind

# How much of a mention's weight is left after each sentence.
_FADE = 0.6
_REMEMBERED_NAMES = 40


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
    if any(group.country is state and group.is_rebel for group in reader.groups):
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
        self.governments = {
            unit.side for _, _, unit in document.units() if unit.text.lower().endswith(("government", "regime"))
        } - {None}
        self.rebellion = sum(bool(sentence.first("description.civil_war")) for sentence in document.sentences) > 1
        self.named: list[Referent] = []
        self.theatre = self._theatre()

    def _theatre(self) -> Referent | None:
        """The state whose rebellion is the subject."""
        fought = [group.country for group in self.groups if group.country and group.is_rebel]
        scene = self.document.scene
        if fought and scene and not self.counts[fought[0]]:
            return scene  # A group that is at work outside its own country.
        marginal = fought and self.counts[self.groups[0]] * 4 < max(self.counts.values())
        if not fought or (marginal and (fought[0] not in self.governments or scene in self.governments)):
            return scene or self.document.home_state()
        return scene if scene in fought and scene and self.counts[scene] > self.counts[fought[0]] else fought[0]

    def read(self, sentence: Sentence) -> None:
        self.recent = {party: weight * _FADE for party, weight in self.recent.items() if weight > 0.01}
        starts = {match.start for match in sentence.find("description.any")}
        pending = [unit for position, unit in enumerate(sentence.units) if position in starts]
        position = 0
        while position < len(sentence):
            if sentence.form(position) == "the" and sentence.at("description.army", position):
                sentence[position + 1].antecedent = self._government(sentence)
            if sentence[position] in pending and not sentence.at("description.modified", position - 1):
                self._describe(sentence, position)
            if (unit := sentence[position]).referent and unit.form in ("@party", "@body", "@adj"):
                self.named.append(unit.referent)
            if unit.side and unit.form != "@place" and not _mediates(sentence, position):
                self.recent[unit.side] = self.recent.get(unit.side, 0) + 1
            position += 1

    def _describe(self, sentence: Sentence, position: int) -> None:
        if not (found := sentence.which("described", position)):
            return
        # "The ELN, a leftist rebel group" and "the rebel group ELN" describe the one beside them.
        beside = sentence.before("description.apposed", position) or sentence.at("description.then_named", found[1].end)
        named = [
            party for party in sentence.referents(beside) if party.is_group and found[0] in ("rebels", "militants")
        ]
        if party := named[0] if named else self._meant(sentence, *found):
            sentence.merge(found[1].start, found[1].end, "@body" if party.kind is ActorKind.BODY else "@party", party)

    def _meant(self, sentence: Sentence, kind: str, match: Match) -> Referent | None:
        if kind == "government":
            return self._government(sentence)
        if kind == "country":
            return self._salient([party for party in self.counts if party.is_state])
        if kind == "by_its_name":
            return self._last_called(sentence.form(match.groups["head"].start), sentence, match)
        if kind == "any_group":
            return self._salient([group for group in self.groups if self.recent.get(group, 0) > 0.1])
        if kind == "militants":
            of_a_state = [state for state in sentence.referents(match) if state.is_state]
            return self._salient([group for group in self.groups if group.country in of_a_state] or self.groups)
        return self._rebels(
            "opposition" if sentence.first("description.opposition", match.start, match.end) else "rebels"
        )

    def _government(self, sentence: Sentence) -> Referent | None:
        if seat := sentence.referents(sentence.at("description.in_a_capital", 0)):
            return seat[0] if seat[0].is_state else None
        home, theatre = self.document.dateline, self.theatre
        rebels = any(group.country is theatre and group.is_rebel for group in self.groups)
        if theatre and (rebels or (theatre is self.document.scene and self.rebellion)):
            # Rebels also take captives abroad, and then the story is that of the state where it was filed.
            abroad = home and self.counts[home] > self.counts[theatre] and theatre not in self.governments
            return home if abroad and not self.document.sentences[0].first("scene.of_talks") else theatre
        states = [party for party in self.counts if party.is_state]
        return (
            home if home and self.recent.get(home, 0) > 0.5 and not self.governments - {home} else self._salient(states)
        )

    def _last_called(self, word: str, sentence: Sentence, match: Match) -> Referent | None:
        """ "The council" is the last one named. "The agency" can be any organisation."""
        for referent in self.named[: -_REMEMBERED_NAMES - 1 : -1]:
            if word in referent.label.lower().split():
                return referent
            if sentence.first("description.any_body", match.start, match.end) and referent.is_organisation:
                return referent
        return None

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
        if state is not self.document.scene or not self.rebellion:
            return None
        self.groups.append(Referent(ActorKind.PARTY, name, country=state))
        return self.groups[-1]

    def _salient(self, parties: list[Referent]) -> Referent | None:
        total = self.counts.total() or 1
        return max(parties, key=lambda party: self.recent.get(party, 0) + self.counts[party] / total, default=None)


def _mediates(sentence: Sentence, position: int) -> bool:
    """A go-between is named in passing, and is not whom "the government" next means."""
    return sentence[position].form in ("@party", "@adj") and bool(
        sentence.before("description.go_between_before", position)
        or sentence.at("description.go_between_after", position + 1)
    )
