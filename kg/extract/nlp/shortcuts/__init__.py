"""Cheaper ways for a loaded spaCy pipeline to give the same annotations.

Each is taken only where the pipeline is built like spaCy's own English ones. Any other component
runs as it is. Importing this package imports spaCy.
"""

from spacy.language import Language

from kg.extract.nlp.shortcuts import entities, lemmas, matrices


def take_shortcuts(nlp: Language) -> None:
    for shortcut in (matrices, lemmas, entities):
        shortcut.take(nlp)
