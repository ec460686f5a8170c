"""Who is meant: marks every name and description in an article with its referent."""

from kg.extract.entities import affiliation, bodies, descriptions, groups, known, people, posts, pronouns
from kg.extract.entities.document import Document
from kg.extract.entities.known import Lexicon
from kg.extract.entities.sides import Sides
from kg.extract.nlp.dates import mark_dates
from kg.extract.nlp.numbers import mark_digits, mark_numbers
from kg.extract.nlp.quotes import mark_quotes
from kg.extract.nlp.sentence import Sentence
from kg.records import Article

__all__ = ["Document", "Lexicon", "Sides", "assemble"]


def assemble(article: Article, sentences: list[Sentence], lexicon: Lexicon) -> Document:
    """Each step matches on the units that the steps before it merged."""
    document = Document(article, sentences, mark_quotes(sentences), lexicon.parties)
    known.mark(document, lexicon)
    for sentence in sentences:
        mark_digits(sentence)
        mark_dates(sentence)
    groups.mark(document)
    bodies.mark(document)
    people.mark(document)
    bodies.mark_go_betweens(document)
    for sentence in sentences:
        mark_numbers(sentence)
    descriptions.mark(document, lexicon)
    bodies.affiliate(document)
    pronouns.mark_people(document)
    pronouns.mark_parties(document)
    document.posts = [post for sentence in sentences for post in posts.find(sentence)]
    affiliation.complete(document)
    return document
