"""Subjects and noun phrases. The parse is asked only where the word order leaves it open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence

if TYPE_CHECKING:
    from spacy.tokens import Token

_SUBJECTS = ("nsubj", "nsubjpass")
_SHARES_SUBJECT = ("conj", "xcomp", "advcl", "acomp", "pcomp", "prep", "ccomp", "dep", "dobj", "pobj", "attr")
_ADDRESSING = ("accuse", "thank", "praise", "blame", "criticize", "criticise")
_RELATIVES = ("who", "which", "that")


def subject(sentence: Sentence, verb: int) -> int | None:
    """The position of the head of a verb's subject, also where it is shared with an outer verb."""
    token = _subject(sentence[verb].head)
    if token is None or not sentence[0].tokens[0].i <= token.i <= sentence[-1].tokens[-1].i:
        return None
    return sentence.position(token)


def _subject(verb: Token) -> Token | None:
    for _ in range(6):
        found = next((child for child in verb.children if child.dep_ in _SUBJECTS), None)
        if verb.dep_ in ("relcl", "acl") and (found is None or found.lower_ in _RELATIVES):
            return verb.head
        if found is not None:
            return found
        if verb.dep_ == "xcomp" and (told := [child for child in verb.head.children if child.dep_ == "dobj"]):
            return told[0]  # "urged Cuba to free"
        accuser = verb.head.head
        if (
            verb.dep_ == "pcomp"
            and accuser.lemma_ in _ADDRESSING
            and (told := [c for c in accuser.children if c.dep_ == "dobj"])
        ):
            return told[0]  # "accused Cuba of holding"
        if verb.dep_ not in _SHARES_SUBJECT:
            return None
        verb = verb.head
    return None


def actor_at(sentence: Sentence, head: int) -> Referent | None:
    """Who a noun phrase stands for: "Cuba" itself, or the Cuba of "Cuban officials"."""
    if sentence[head].referent:
        return sentence[head].referent
    phrase = sentence.before("phrase.of_an_actor", head + 1)
    return next(reversed(sentence.referents(phrase)), None)


def acting_side(sentence: Sentence, verb: int) -> Referent | None:
    """The party behind a verb's subject."""
    position = subject(sentence, verb)
    actor = None if position is None else sentence[position].antecedent or actor_at(sentence, position)
    return actor.side if actor else None
