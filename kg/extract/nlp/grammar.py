"""Subjects and noun phrases. The parse is asked only where the word order leaves it open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass")
# A word with one of these dependencies has the subject of its head, unless it has its own.
_SHARES_SUBJECT = (
    "conj",
    "xcomp",
    "advcl",
    "acomp",
    "pcomp",
    "prep",
    "ccomp",
    "dep",
    "dobj",
    "pobj",
    "attr",
)
_MAX_STEPS_UP = 6
_ADDRESSING = ("accuse", "thank", "praise", "blame", "criticize", "criticise")
_RELATIVES = ("who", "which", "that")


def subject(sentence: Sentence, verb: int) -> int | None:
    """The position of the head of a verb's subject, which it may share with an outer verb."""
    token = _subject(sentence[verb].head)
    if token is None:
        return None
    first, last = sentence[0].tokens[0], sentence[-1].tokens[-1]
    # spaCy's sentences can be longer than ours.
    return sentence.position(token) if first.i <= token.i <= last.i else None


def _subject(verb: Token) -> Token | None:
    for _ in range(_MAX_STEPS_UP):
        found = _own_subject(verb)
        if found is None:
            found = _controlling_object(verb)
        if found is not None or verb.dep_ not in _SHARES_SUBJECT:
            return found
        verb = verb.head
    return None


def _own_subject(verb: Token) -> Token | None:
    """In a relative clause, "who" gives way to the noun that the clause is about."""
    found = _child(verb, SUBJECTS)
    if verb.dep_ in ("relcl", "acl") and (found is None or found.lower_ in _RELATIVES):
        return verb.head
    return found


def _controlling_object(verb: Token) -> Token | None:
    """The object of an outer verb, where that is this verb's subject."""
    if verb.dep_ == "xcomp":
        return _child(verb.head, ("dobj",))  # "urged Cuba to free"
    outer_verb = verb.head.head
    if verb.dep_ == "pcomp" and outer_verb.lemma_ in _ADDRESSING:
        return _child(outer_verb, ("dobj",))  # "accused Cuba of holding"
    return None


def _child(token: Token, dependencies: tuple[str, ...]) -> Token | None:
    return next((child for child in token.children if child.dep_ in dependencies), None)


def actor_at(sentence: Sentence, head: int) -> Referent | None:
    """Who a noun phrase stands for: "Cuba" itself, or the Cuba of "Cuban officials"."""
    if sentence[head].referent:
        return sentence[head].referent
    phrase = sentence.before("phrase.of_an_actor", head + 1)
    return next(reversed(sentence.referents(phrase)), None)


def acting_side(sentence: Sentence, verb: int) -> Referent | None:
    """The party behind a verb's subject."""
    position = subject(sentence, verb)
    if position is None:
        return None
    actor = sentence[position].antecedent or actor_at(sentence, position)
    return actor.side if actor else None
