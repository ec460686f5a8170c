"""Cuts a part into the word pieces that the encoder reads, in chunks of a few sentences."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.extract.nlp.sentence import Sentence, Unit
from kg.extract.readers.model.nodes import Part

Arrays = dict[str, NDArray[Any]]

# The base reads lower case, and cannot know which words are one name.
TAGS = ("word", "capital", "state", "group", "organisation", "@person", "@body", "@num", "@date", "@place")
POSITIONS = 192
_CHUNK_PIECES = 100
_OPENING, _CLOSING = 101, 102  # [CLS] and [SEP]


def pieces(part: Part, spell: Callable[[Unit], Sequence[int]]) -> Arrays:
    """`spell` gives a unit's pieces."""
    ids: list[int] = []
    tags: list[int] = []
    lengths: list[int] = []
    places: dict[Unit, range] = {}
    for chunk in _chunks(part.sentences, spell):
        start = len(ids)
        ids.append(_OPENING)
        tags.append(0)
        for unit in chunk:
            spelt = spell(unit)
            places[unit] = range(len(ids), len(ids) + len(spelt))
            ids += spelt
            tags += [_tag(unit)] * len(spelt)
        ids.append(_CLOSING)
        tags.append(0)
        lengths.append(len(ids) - start)
    filled = np.arange(max(lengths)) < np.array(lengths)[:, None]
    return {
        "ids": np.array(ids, np.int64),
        "tags": np.array(tags, np.int64),
        "filled": filled,
        "pooling": _pooling(part, places, len(ids)),
    }


def layout(filled: NDArray[np.bool_]) -> Arrays:
    """Pieces lie in one row. Only attention sees them as padded chunks, which saves a third of the work."""
    chunks = np.zeros(filled.shape, np.int64)
    chunks[filled] = np.arange(filled.sum())
    return {
        "chunks": chunks,
        "padding": np.where(filled, 0, -1e4).astype(np.float32),
        "places": np.flatnonzero(filled).astype(np.int64),
        "positions": np.minimum(filled.nonzero()[1], POSITIONS - 1).astype(np.int64),
    }


def _chunks(sentences: list[Sentence], spell: Callable[[Unit], Sequence[int]]) -> list[list[Unit]]:
    chunks: list[list[Unit]] = []
    room = 0
    for sentence in sentences:
        length = sum(len(spell(unit)) for unit in sentence.units)
        if length > room or not chunks:
            chunks.append([])
            room = _CHUNK_PIECES
        chunks[-1] += sentence.units
        room -= length
    return chunks


def _tag(unit: Unit) -> int:
    if unit.form in TAGS and unit.form.startswith("@"):
        return TAGS.index(unit.form)
    if party := unit.side:
        return TAGS.index("state" if party.is_state else "group" if party.is_group else "organisation")
    return int(unit.text[:1].isupper())


def _pooling(part: Part, places: dict[Unit, range], length: int) -> NDArray[np.float32]:
    """A node is the mean of its pieces, and a party the mean of its nodes."""
    pooling = np.zeros((part.today + 1, length), np.float32)
    for row, node in enumerate(part.nodes):
        start, end = places[node.sentence[node.start]].start, places[node.unit].stop
        pooling[row, start:end] = 1 / max(1, end - start)
        if node.party:
            pooling[len(part.nodes) + part.parties.index(node.party)] += pooling[row]
    means: NDArray[np.float32] = pooling / np.maximum(1, pooling.sum(axis=1, keepdims=True))
    return means
