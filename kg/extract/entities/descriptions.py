"""Coreference for descriptions of parties: "the government", "the insurgents", "the council"."""

from kg.extract.entities.conflict import Conflict
from kg.extract.entities.document import Document
from kg.extract.entities.lexicon import Lexicon
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind

# The share of a mention's weight that is left after each sentence.
_DECAY = 0.6
_REMEMBERED_MENTIONS = 40


def mark(document: Document, lexicon: Lexicon) -> None:
    for sentence in document.sentences:
        _merge_plain_descriptions(sentence)
    conflict = Conflict(document, lexicon)
    resolver = _Resolver(document, conflict)
    for sentence in document.sentences:
        resolver.resolve(sentence)
    if conflict.has_rebels():
        document.rebelled_against = conflict.state
    # "The Yemen peace talks" have two sides, even if the article names only one.
    document.implied_rebels = conflict.listed_party("rebels")


def _merge_plain_descriptions(sentence: Sentence) -> None:
    """Those that need no context: "Cuban-backed", "the Cuban government", "the two sides"."""
    for match in sentence.backwards("description.backer"):
        sentence.merge(match.start, match.end, "@backed")  # No referent: a backer does not act.
    for match in sentence.backwards("description.named"):
        sentence.merge(match.start, match.end, "@party", sentence.referents(match)[0])
    for match in sentence.backwards("description.pair"):
        sentence.merge(match.start, match.end, "@pair")


class _Resolver:
    """Goes through an article in order, and resolves each description to a salient party."""

    def __init__(self, document: Document, conflict: Conflict) -> None:
        self._document = document
        self._conflict = conflict
        self._recency: dict[Referent, float] = {}
        self._mentioned: list[Referent] = []

    def resolve(self, sentence: Sentence) -> None:
        self._decay()
        # Units are kept instead of positions, which shift with each merge.
        first_units = {sentence[match.start] for match in sentence.find("description.any")}
        position = 0
        while position < len(sentence):
            if sentence.form(position) == "the" and sentence.at("description.army", position):
                sentence[position + 1].antecedent = self._government(sentence)
            if sentence[position] in first_units:
                self._resolve_at(sentence, position)
            self._remember(sentence, position)
            position += 1

    def _decay(self) -> None:
        weights = self._recency.items()
        self._recency = {party: weight * _DECAY for party, weight in weights if weight > 0.01}

    def _remember(self, sentence: Sentence, position: int) -> None:
        unit = sentence[position]
        if unit.referent and unit.form in ("@party", "@body", "@adj"):
            self._mentioned.append(unit.referent)
        if unit.side and unit.form != "@place" and not _is_a_mediator(sentence, position):
            self._recency[unit.side] = self._recency.get(unit.side, 0) + 1

    def _resolve_at(self, sentence: Sentence, position: int) -> None:
        if sentence.at("description.modified", position - 1):
            return
        found = sentence.which("described", position)
        if found is None:
            return
        kind, match = found
        referent = _group_beside(sentence, kind, match) or self._antecedent(sentence, kind, match)
        if referent:
            form = "@body" if referent.kind is ActorKind.BODY else "@party"
            sentence.merge(match.start, match.end, form, referent)

    def _antecedent(self, sentence: Sentence, kind: str, match: Match) -> Referent | None:
        """`kind` is a key of the `described` table in `patterns/names.toml`."""
        groups = self._conflict.groups
        if kind == "government":
            return self._government(sentence)
        if kind == "country":
            return self._most_salient(self._conflict.states)
        if kind == "by_its_name":
            return self._last_called(sentence, match)
        if kind == "any_group":
            recent = [group for group in groups if self._recency.get(group, 0) > 0.1]
            return self._most_salient(recent)
        if kind == "militants":
            states = [referent for referent in sentence.referents(match) if referent.is_state]
            local = [group for group in groups if group.country in states]
            return self._most_salient(local or groups)
        if sentence.first("description.opposition", match.start, match.end):
            return self._conflict.opposition()
        return self._most_salient(self._conflict.rebels())

    def _government(self, sentence: Sentence) -> Referent | None:
        capital = sentence.first_referent(sentence.at("description.in_a_capital", 0))
        if capital:
            return capital if capital.is_state else None
        at_war = self._conflict.government_at_war()
        if at_war:
            return at_war
        dateline = self._document.dateline
        if dateline and self._recency.get(dateline, 0) > 0.5:
            other_governments = self._conflict.governments - {dateline}
            if not other_governments:
                return dateline
        return self._most_salient(self._conflict.states)

    def _last_called(self, sentence: Sentence, match: Match) -> Referent | None:
        """Takes "the council" for the last council, and "the agency" for any organisation."""
        noun = sentence.form(match.groups["head"].start)
        fits_any = sentence.first("description.any_body", match.start, match.end)
        for referent in reversed(self._mentioned[-_REMEMBERED_MENTIONS:]):
            if noun in referent.label.lower().split():
                return referent
            if fits_any and referent.is_organisation:
                return referent
        return None

    def _most_salient(self, parties: list[Referent]) -> Referent | None:
        """Salience is how recently a party was mentioned, plus its share of all mentions."""
        counts = self._conflict.counts
        total = counts.total() or 1

        def salience(party: Referent) -> float:
            return self._recency.get(party, 0) + counts[party] / total

        return max(parties, key=salience, default=None)


def _group_beside(sentence: Sentence, kind: str, match: Match) -> Referent | None:
    """The ELN of "the ELN, a leftist rebel group" and of "the rebel group ELN"."""
    if kind not in ("rebels", "militants"):
        return None
    beside = sentence.before("description.apposed", match.start)
    if beside is None:
        beside = sentence.at("description.then_named", match.end)
    return next((party for party in sentence.referents(beside) if party.is_group), None)


def _is_a_mediator(sentence: Sentence, position: int) -> bool:
    """A mediator is named in passing, so the next "the government" does not mean it."""
    if sentence.form(position) not in ("@party", "@adj"):
        return False
    before = sentence.before("description.go_between_before", position)
    return bool(before or sentence.at("description.go_between_after", position + 1))
