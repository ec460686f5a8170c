"""Turns the network's scores into chances: what one head says at one node."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.extract.nlp.referent import Referent
from kg.extract.readers.model import heads
from kg.extract.readers.model.heads import Head
from kg.extract.readers.model.nodes import Kind, Node, Part
from kg.extract.readers.model.pieces import Arrays

Chances = NDArray[np.float64]

# Below this, nothing can lift a reading to a claim.
_WORTH_A_LOOK = 0.08


@dataclass(frozen=True, eq=False)
class Reading:
    head: Head
    part: Part
    row: int
    scores: Arrays

    @property
    def node(self) -> Node:
        return self.part.nodes[self.row]

    @property
    def told(self) -> float:
        """The chance that the node tells such a fact."""
        return float(self._chances("told")[1])

    @property
    def best(self) -> float:
        """The chance that no other place tells it better."""
        return float(self._chances("best")[1])

    def __getitem__(self, field: str) -> Any:
        """Its likeliest value."""
        return self.head.fields[field][int(self._chances(field).argmax())]

    def chance(self, field: str, *values: object) -> float:
        return float(sum(self._chances(field)[self.head.fields[field].index(value)] for value in values))

    @cached_property
    def choices(self) -> Chances:
        """The chance of each of the part's parties, or of each pair of them."""
        scores = [self.scores["parties"][heads.POINTERS.index(name), self.row] for name in self.head.pointers]
        if len(scores) == 1:
            return _softmax(scores[0])
        between = self.scores["pairs"][heads.PAIRED.index(self.head)]
        between = between + between.T if self.head.is_unordered else between
        joint = scores[0][:, None] + scores[1] + between
        return _softmax(np.where(self.head.possible_pairs(len(between)), joint, -1e4))

    def likeliest(self, chances: Chances) -> tuple[Referent | None, float]:
        return self.part.parties[int(chances.argmax())], float(chances.max())

    @property
    def dates(self) -> dict[int, float]:
        """The chance of each row that could date it."""
        rows = [row for row, node in enumerate(self.part.nodes) if node.kind is Kind.DATE]
        rows += (self.part.no_date, self.part.today)
        chances = _softmax(self.scores["dates"][heads.DATED.index(self.head), self.row, rows])
        return dict(zip(rows, map(float, chances), strict=True))

    def _chances(self, field: str) -> Chances:
        return _softmax(self.scores["classes"][self.row, heads.COLUMNS[self.head.name, field]])


def readings(head: Head, scored: list[tuple[Part, Arrays]]) -> list[Reading]:
    found = []
    for part, scores in scored:
        no, yes = scores["classes"][: len(part.nodes), heads.COLUMNS[head.name, "told"]].T
        rows = np.flatnonzero(yes - no > np.log(_WORTH_A_LOOK))
        found += [Reading(head, part, int(row), scores) for row in rows if part.nodes[row].kind in head.at]
    return found


def grouped(found: Iterable[Any], key: Callable[[Any], Hashable]) -> list[list[Any]]:
    groups: dict[Hashable, list[Any]] = {}
    for each in found:
        groups.setdefault(key(each), []).append(each)
    return list(groups.values())


def _softmax(scores: NDArray[Any]) -> Chances:
    weights = np.exp(scores.astype(np.float64) - scores.max())
    chances: Chances = weights / weights.sum()
    return chances
