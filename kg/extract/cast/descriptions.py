"""Marks descriptions of parties: "the Cuban government", "the insurgents", "the two sides"."""

from collections import Counter

from kg.extract.cast.document import Document
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Sentence

# How much of a mention's weight is left after each sentence.
_FADE = 0.6


def mark(document: Document) -> None:
    for sentence in document.sentences:
        for match in sentence.backwards("description.named"):
            sentence.merge(match.start, match.end, "@party", sentence.referents(match)[0])
        for match in sentence.backwards("description.pair"):
            sentence.merge(match.start, match.end, "@pair")
    counts = document.party_counts()
    groups = [party for party, _ in counts.most_common() if party.is_group]
    recent: dict[Referent, float] = {}
    for sentence in document.sentences:
        recent = {party: weight * _FADE for party, weight in recent.items() if weight > 0.01}
        position = 0
        while position < len(sentence):
            _describe(sentence, position, groups, counts, recent)
            if (unit := sentence[position]).side and unit.form != "@place":
                recent[unit.side] = recent.get(unit.side, 0) + 1
            position += 1


def _describe(
    sentence: Sentence, position: int, groups: list[Referent], counts: Counter[Referent], recent: dict[Referent, float]
) -> None:
    def salience(party: Referent) -> float:
        return recent.get(party, 0) + counts[party] / counts.total()

    if sentence[position].form[0] == "@" or not (found := sentence.which("described", position)):
        return
    kind, match = found
    if sentence.before("description.modified", position):
        return
    if kind == "government":
        states = [party for party in counts if party.is_state]
        # Where a rebellion is the subject, "the government" is the one that it fights.
        fought = [group.country for group in groups[:1] if group.country and counts[group] * 4 >= max(counts.values())]
        candidates = [state for state in fought if state.known and state.known.id != "palestine"] or states
    elif kind == "any_group":
        candidates = [group for group in groups if recent.get(group, 0) > 0.1]
    else:
        candidates = groups
    if candidates:
        sentence.merge(match.start, match.end, "@party", max(candidates, key=salience))
