"""Works out which state's conflict an article is about, and who its government and rebels are."""

from kg.extract.entities.document import Document
from kg.extract.entities.lexicon import Lexicon
from kg.extract.nlp.referent import Referent
from kg.records import ActorKind


class Conflict:
    """What the article as a whole says, judged by its names before descriptions are resolved."""

    def __init__(self, document: Document, lexicon: Lexicon) -> None:
        self._document = document
        self._lexicon = lexicon
        self.counts = document.party_counts()
        self.states = [party for party in self.counts if party.is_state]
        self.groups = [party for party, _ in self.counts.most_common() if party.is_group]
        self.governments = _called_governments(document)
        self._speaks_of_civil_war = _speaks_of_civil_war(document)
        self.state = self._main_state()

    def _main_state(self) -> Referent | None:
        """The state that the most mentioned rebels fight, or else the article's scene."""
        scene = self._document.scene
        fought = [group.country for group in self.groups if group.country and group.is_rebel]
        if not fought:
            return scene or self._document.home_state()
        state = fought[0]
        if scene and not self.counts[state]:
            return scene  # The group is at work outside its own country.
        if self._is_mentioned_in_passing(state):
            return scene or self._document.home_state()
        if scene and scene in fought and self.counts[scene] > self.counts[state]:
            return scene
        return state

    def _is_mentioned_in_passing(self, state: Referent) -> bool:
        """Whether the rebellion against this state is marginal to the article."""
        groups_are_marginal = self.counts[self.groups[0]] * 4 < max(self.counts.values())
        if not groups_are_marginal:
            return False
        return state not in self.governments or self._document.scene in self.governments

    def has_rebels(self) -> bool:
        return any(group.country is self.state and group.is_rebel for group in self.groups)

    def _is_a_civil_war(self) -> bool:
        return self._speaks_of_civil_war and self.state is self._document.scene

    def government_at_war(self) -> Referent | None:
        """Whom "the government" means, if the article is about a rebellion."""
        state = self.state
        if state is None or not (self.has_rebels() or self._is_a_civil_war()):
            return None
        # Rebels also take captives abroad. The story is then about the state where it was filed.
        dateline = self._document.dateline
        if dateline is None or state in self.governments or self._document.is_filed_from_talks():
            return state
        return dateline if self.counts[dateline] > self.counts[state] else state

    def rebels(self) -> list[Referent]:
        """The groups that "the rebels" may mean."""
        listed = self.listed_party("rebels")
        if listed:
            return [listed]
        if self._adjective is None:
            return self.groups
        if self.groups:
            return self._local_groups() or self.groups
        unnamed = self._add_unnamed_group("rebels")
        return [unnamed] if unnamed else []

    def opposition(self) -> Referent | None:
        """Whom "the opposition" means."""
        if self._adjective is None:
            return None
        listed = self.listed_party("opposition")
        if listed:
            return listed
        for group in self._local_groups():
            if not group.known and group.label.startswith(self._adjective):
                return group
        return self._add_unnamed_group("opposition")

    def listed_party(self, noun: str) -> Referent | None:
        """The party that the gazetteer calls, say, "Yemeni rebels"."""
        if self._adjective is None:
            return None
        known = self._lexicon.party_named(f"{self._adjective} {noun}")
        return self._document.party(known.id) if known else None

    @property
    def _adjective(self) -> str | None:
        """The "Yemeni" of Yemen."""
        if self.state and self.state.known and self.state.known.adjectives:
            return self.state.known.adjectives[0]
        return None

    def _local_groups(self) -> list[Referent]:
        return [group for group in self.groups if group.country in (self.state, None)]

    def _add_unnamed_group(self, noun: str) -> Referent | None:
        """In a civil war, rebels who have no name are called after their country."""
        if not self._is_a_civil_war():
            return None
        group = Referent(ActorKind.PARTY, f"{self._adjective} {noun}", country=self.state)
        self.groups.append(group)
        return group


def _called_governments(document: Document) -> set[Referent]:
    """The parties that the article calls a government or a regime."""
    parties = set()
    for sentence, position, referent in document.mentions():
        if referent.side and sentence[position].text.lower().endswith(("government", "regime")):
            parties.add(referent.side)
    return parties


def _speaks_of_civil_war(document: Document) -> bool:
    signs = sum(bool(sentence.first("description.civil_war")) for sentence in document.sentences)
    return signs > 1
