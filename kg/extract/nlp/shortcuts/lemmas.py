"""Asks the attribute ruler and the lemmatizer once about each word, tag and dependency.

Tokens get their part of speech and lemma, but no morphology. The ruler's few rules for two words
("gon na") are lost.
"""

from typing import Any

import numpy
from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc

_REPLACED = ("attribute_ruler", "lemmatizer")
_MAX_REMEMBERED = 100_000


def take(nlp: Language) -> None:
    ruler, lemmatizer = (dict(nlp.pipeline).get(name) for name in _REPLACED)
    if isinstance(ruler, AttributeRuler) and isinstance(lemmatizer, Lemmatizer):
        nlp.add_pipe("parley_lemmas", after="lemmatizer")
        for name in _REPLACED:
            nlp.disable_pipe(name)


@Language.factory("parley_lemmas")
class _Lemmas:
    def __init__(self, nlp: Language, name: str) -> None:
        self._vocab, self._components = nlp.vocab, [nlp.get_pipe(name) for name in _REPLACED]
        self._known: dict[tuple[int, ...], list[int]] = {}

    def __call__(self, doc: Doc) -> Doc:
        if len(self._known) > _MAX_REMEMBERED:
            self._known = {}
        known = self._known
        words = list(map(tuple, doc.to_array(["ORTH", "TAG", "DEP"]).tolist()))
        new = list({word for word in words if word not in known})
        if new:
            known.update(zip(new, self._look_up(new), strict=True))
        answers: Any = numpy.array([known[word] for word in words], "uint64").reshape(-1, 2)
        return doc.from_array(["POS", "LEMMA"], answers)

    def _look_up(self, words: list[tuple[int, ...]]) -> list[list[int]]:
        # Full stops keep the words apart, so that no answer depends on what was asked with it.
        stop = self._vocab["."].orth
        separated: list[tuple[int, ...]] = []
        for word in words:
            separated += [word, (stop, stop, 0)]
        rows: Any = numpy.array(separated, "uint64")
        doc = Doc(self._vocab, rows[:, 0].tolist()).from_array(["TAG", "DEP"], rows[:, 1:].copy())
        for component in self._components:
            doc = component(doc)
        answers: list[list[int]] = doc.to_array(["POS", "LEMMA"])[::2].tolist()
        return answers
