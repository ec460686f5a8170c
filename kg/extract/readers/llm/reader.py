"""Joins a model's answers about one article with what the rules find in it."""

from collections.abc import Hashable, Sequence
from typing import Any

from kg.extract.candidates import Candidate, Dropped
from kg.extract.entities import Document
from kg.extract.grounding import NotInText, claim_of
from kg.extract.readers import RULES, rules
from kg.extract.readers.llm.answer import parse_answer
from kg.extract.readers.llm.items import ItemAligner
from kg.extract.readers.llm.names import Names
from kg.extract.readers.llm.passages import Passages
from kg.extract.readers.llm.prompting import questions
from kg.extract.spans import Span
from kg.records import Captivity, Claim, Event, Objection, Release, Role, Statement

# Two facts of one sentence differ in one of these.
_DETAILS = ("status", "stage", "topic", "quantity", "named", "to", "bodies")


def read(document: Document, answers: Sequence[str]) -> list[Candidate | Dropped]:
    """`answers` has one for each of the article's `questions`."""
    by_rules = rules.read(document)
    # Taken first, because the model's sides replace the rules' guesses at people's.
    facts = {candidate: _fact(candidate, document) for candidate in by_rules}
    passages = Passages(document)
    names = Names(document, passages)
    found: list[Candidate | Dropped] = []
    for question, content in zip(questions(document.article), answers, strict=True):
        part = Span(question.start, question.end)
        found += ItemAligner(document, passages, names, part).align(parse_answer(content))
    candidates = _distinct([each for each in found if isinstance(each, Candidate)], document)
    statements = [candidate for candidate in by_rules if candidate.kind is Statement]
    for statement in statements:
        statement.reader = RULES
    dropped = [each for each in found if isinstance(each, Dropped)]
    return [*_with_the_ids_of(facts, candidates, document), *statements, *dropped]


def _distinct(candidates: list[Candidate], document: Document) -> list[Candidate]:
    """Where parts overlap, a fact is read twice."""
    first: dict[Hashable, Candidate] = {}
    kept: dict[Candidate, Candidate] = {}
    for candidate in candidates:
        when = candidate.values.get("when")
        details = [candidate.values.get(name) for name in _DETAILS]
        key = (_fact(candidate, document) or candidate, *details, when and when.span)
        kept[candidate] = first.setdefault(key, candidate)
    for candidate in first.values():
        references = {name: kept[other] for name, other in candidate.values.items() if isinstance(other, Candidate)}
        candidate.values = {**candidate.values, **references}
    return list(first.values())


def _with_the_ids_of(
    by_rules: dict[Candidate, Hashable], candidates: list[Candidate], document: Document
) -> list[Candidate]:
    """A fact that the rules find in the same sentence takes their words, and so keeps its id and its corrections."""
    unmatched = {candidate: _fact(candidate, document) for candidate in candidates}
    matched = []
    for theirs, fact in by_rules.items():
        ours = next((candidate for candidate, other in unmatched.items() if fact and other == fact), None)
        if ours:
            ours.trigger, ours.about = theirs.trigger, theirs.about
            matched.append(ours)
            del unmatched[ours]
    return [*matched, *unmatched]


def _fact(candidate: Candidate, document: Document) -> Hashable:
    """Equal for two readings of one thing in one sentence."""
    try:
        claim = claim_of(candidate, document)
    except NotInText:
        return None
    return candidate.kind, candidate.passage, *_gist(claim)


def _gist(claim: Claim) -> list[Any]:
    match claim:
        case Role():
            return [claim.function, claim.holder.name]
        case Release() | Captivity():
            holder = claim.by if isinstance(claim, Release) else claim.holder
            captives = claim.quantity or frozenset(person.name for person in claim.named)
            return [captives, holder and holder.name]
        case Event():
            return [claim.kind, frozenset(party.name for party in claim.parties)]
        case Objection():
            return [claim.objector.name]
    return [claim.words]
