"""Chooses the entity recogniser's moves for all words at once.

spaCy goes word by word, and spends twice as long on checking which moves are allowed as on the
network. But the network sees only the present word and the entity that is open, so every word can
be tried as a start at the same time.
"""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy
from spacy.language import Language
from spacy.pipeline import EntityRecognizer
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import NumpyOps

_BEGINS, _INSIDE, _OUTSIDE = 3, 1, 2  # spaCy's values of ENT_IOB.


def take(nlp: Language) -> None:
    ner: Any = nlp.get_pipe("ner")
    if type(ner) is not EntityRecognizer or ner.cfg["beam_width"] != 1:
        return
    if not isinstance(ner.model.ops, NumpyOps):
        return
    # The network must take the three words that `_best` gives it.
    if ner.model.attrs.get("has_upper") and ner.model.get_ref("lower").get_dim("nF") == 3:
        nlp.add_pipe("parley_entities", after="ner")
        nlp.disable_pipe("ner")


@Language.factory("parley_entities")
class _Entities:
    def __init__(self, nlp: Language, name: str) -> None:
        self._ner = cast(Any, nlp.get_pipe("ner"))
        # Moves are BILUO tags, such as "B-PERSON": Begin, In, Last, Unit (one word) and Outside.
        moves = [self._ner.moves.get_class_name(move) for move in range(self._ner.moves.n_moves)]
        self._kinds = numpy.array([move[0] if move[2:] or move == "O" else "" for move in moves])
        self._labels = numpy.array([nlp.vocab.strings.add(move[2:]) for move in moves], "uint64")

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            columns = ["ENT_IOB", "IS_SPACE", "SENT_START"]
            words = numpy.concatenate([doc.to_array(columns) for doc in docs])
            # spaCy has special rules for spaces and for entities that were set earlier.
            if words[:, :2].any() or not len(words):
                yield from self._ner.pipe(docs)
                continue
            ends = numpy.cumsum([len(doc) for doc in docs])
            closing = numpy.roll(words[:, 2] == 1, -1)
            closing[ends - 1] = True
            network = self._ner.model.predict(docs)
            tags = self._tags(network, closing)
            # The network refers to itself, so its megabytes would wait for the garbage collector.
            network.clear_memory()
            for doc, own in zip(docs, numpy.split(tags, ends[:-1]), strict=True):
                yield doc.from_array(["ENT_IOB", "ENT_TYPE"], own)

    def _tags(self, network: Any, closing: Any) -> Any:
        """ENT_IOB and ENT_TYPE for each word. `closing` marks the last word of each sentence."""
        kinds, labels = self._kinds, self._labels
        words, none = numpy.arange(len(closing)), numpy.full(len(closing), -1)
        # The first move at each word, supposing that no entity is open there.
        allowed = (kinds == "O") | (kinds == "U") | ((kinds == "B") & ~closing[:, None])
        moves = _best(network, (words, none, none), allowed)
        # Grow every entity that was begun, a word at a time, until its last word.
        lasts, unfinished = words.copy(), words[kinds[moves] == "B"]
        while len(unfinished):
            lasts[unfinished] += 1
            present = lasts[unfinished]
            same = labels == labels[moves[unfinished], None]
            allowed = same & ((kinds == "L") | ((kinds == "I") & ~closing[present, None]))
            next_moves = _best(network, (present, unfinished, present - 1), allowed)
            unfinished = unfinished[kinds[next_moves] == "I"]
        # Keep the entities from left to right, as spaCy would have met them.
        tags = numpy.zeros((len(words), 2), "uint64")
        tags[:, 0], free = _OUTSIDE, 0
        for first in words[kinds[moves] != "O"].tolist():
            if first >= free:  # Else it is inside an entity that began earlier.
                free = int(lasts[first]) + 1
                tags[first:free] = _INSIDE, labels[moves[first]]
                tags[first, 0] = _BEGINS
        return tags


def _best(network: Any, context: tuple[Any, Any, Any], allowed: Any) -> Any:
    """The best allowed move for each present word, and first and latest word of the open entity."""
    hidden, _ = network.state2vec(numpy.stack(context, axis=1).astype("i"), False)
    scores = network.vec2scores.predict(hidden)
    scores[:, network._class_mask == 0] = scores.min()  # Moves that training never saw.
    return numpy.where(allowed, scores, -numpy.inf).argmax(axis=1)
