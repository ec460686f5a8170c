"""Entities and coreference: finds each mention of a party, body or person, and who is meant.

A mention becomes one unit of its sentence, with a `Referent` that all mentions of that entity
share. `assemble` runs the steps in order.
"""

from kg.extract.entities import (
    affiliation,
    bodies,
    descriptions,
    listed_parties,
    people,
    pronouns,
    titles,
    unlisted_groups,
)
from kg.extract.entities.document import Document
from kg.extract.entities.lexicon import Lexicon
from kg.extract.entities.sides import Sides
from kg.extract.nlp.dates import mark_dates
from kg.extract.nlp.numbers import mark_digits, mark_numbers
from kg.extract.nlp.quotes import mark_quotes
from kg.extract.nlp.sentence import Sentence
from kg.records import Article

__all__ = ["Document", "Lexicon", "Sides", "assemble"]


def assemble(article: Article, sentences: list[Sentence], lexicon: Lexicon) -> Document:
    """Annotates parsed sentences. Each step matches on the units that earlier steps merged."""
    document = Document(article, sentences, mark_quotes(sentences), lexicon.parties)
    listed_parties.mark(document, lexicon)
    for sentence in sentences:
        mark_digits(sentence)
        mark_dates(sentence)
    unlisted_groups.mark(document)
    bodies.mark(document)
    people.mark(document)
    bodies.mark_possible_mediators(document)
    for sentence in sentences:
        mark_numbers(sentence)
    descriptions.mark(document, lexicon)
    bodies.affiliate(document)
    pronouns.mark_people(document)
    pronouns.mark_parties(document)
    for sentence in sentences:
        document.posts += titles.find_posts(sentence)
    affiliation.complete(document)
    return document
