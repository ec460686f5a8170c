"""An article tells one fact in several places. This makes one claim of it, from the place that tells it best."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from kg.extract.candidates import Candidate
from kg.extract.readers.model.readings import Reading, grouped


@dataclass(frozen=True)
class Telling:
    reading: Reading
    candidate: Candidate
    chance: float
    """That the fact is right, going by this place alone."""
    fact: Hashable
    """Equal for two tellings that agree on who did what."""
    occasion: Hashable = None
    """Sets apart two events of that description, such as two swaps between the same sides."""


def distinct(tellings: Iterable[Telling]) -> Iterator[Candidate]:
    """Each has the network's chance as its confidence, which has yet to be calibrated."""
    for of_a_fact in grouped(tellings, lambda telling: telling.fact):
        chance = max(telling.chance for telling in of_a_fact)
        chosen = [max(each, key=_merit) for each in grouped(of_a_fact, lambda telling: telling.occasion)]
        first, *others = sorted(chosen, key=_merit, reverse=True)
        first.candidate.confidence = chance
        yield first.candidate
        for other in others:
            # A second occasion needs a place of its own that an analyst would quote.
            if _merit(other) > 0.35 and other.candidate.passage != first.candidate.passage:
                other.candidate.confidence = other.chance
                yield other.candidate


def _merit(telling: Telling) -> float:
    return telling.chance * telling.reading.best
