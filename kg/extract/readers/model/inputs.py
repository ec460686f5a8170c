"""Puts together what the network is given for one part."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.extract.candidates import Candidate
from kg.extract.nlp.sentence import Unit
from kg.extract.readers.model.features import Features, members
from kg.extract.readers.model.hints import add_hints
from kg.extract.readers.model.nodes import Part
from kg.extract.readers.model.pieces import Arrays, layout, pieces


@dataclass(frozen=True)
class Inputs:
    pieces: Arrays
    rows: list[set[str]]
    relation_names: list[str]
    relations: NDArray[np.uint8]
    """One bit for each name."""
    members: NDArray[np.float32]

    def arrays(self, table: NDArray[np.float32], columns: Mapping[str, int]) -> Arrays:
        """`table` has the base's vector for each piece, and `columns` the features that the network knows."""
        features = np.zeros((len(self.rows), len(columns)), np.float32)
        for row, names in enumerate(self.rows):
            features[row, [columns[name] for name in names if name in columns]] = 1
        return {
            "words": table[self.pieces["ids"]],
            "tags": self.pieces["tags"],
            **layout(self.pieces["filled"]),
            "pooling": self.pieces["pooling"],
            "features": features,
            "relations": np.unpackbits(self.relations, axis=-1, count=len(self.relation_names)).astype(np.float32),
            "members": self.members,
        }


def inputs(
    part: Part, features: Features, by_rules: Sequence[Candidate], spell: Callable[[Unit], Sequence[int]]
) -> Inputs:
    rows, relations = features.of_rows(part), features.of_pairs(part)
    add_hints(part, by_rules, rows, relations)
    bits = np.packbits(np.stack(list(relations.values()), axis=-1), axis=-1)
    return Inputs(pieces(part, spell), rows, list(relations), bits, members(part))
