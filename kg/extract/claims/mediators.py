"""Who mediates."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.extract.cast import Document
from kg.extract.claims.context import Context
from kg.extract.text.patterns import family
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Match, Sentence
from kg.records import ActorKind, Function, Role


@dataclass(frozen=True)
class Mediation:
    sentence: Sentence
    match: Match
    rule: str
    mediator: Referent


def find(document: Document) -> list[Mediation]:
    return [
        Mediation(sentence, match, rule, mediator)
        for sentence in document.sentences
        if sentence.first("mediation.sign")
        for rule in family("mediator")
        for match in sentence.find(rule)
        if _is_real(sentence, match)
        for mediator in listed(sentence, match.groups["who"])
    ]


def _is_real(sentence: Sentence, match: Match) -> bool:
    return not (
        sentence.before("mediation.unreal", match.start)
        or (sentence.before("mediation.not_the_subject", match.groups["who"].start) and match.get("acts"))
        or sentence.first("mediation.other_help", match.start, match.end + 6)
    )


def listed(sentence: Sentence, names: Match) -> Iterator[Referent]:
    """One referent for each item of a list. "Qatar's prime minister Ana Ruiz" is one item, and a person."""
    item: list[Referent] = []
    for position in range(names.start, names.end + 1):
        if position == names.end or (sentence.at("mediation.separator", position) and item):
            if item:
                yield item[-1].party if item[-1].kind is ActorKind.BODY and item[-1].party else item[-1]
            item = []
        elif referent := sentence[position].referent:
            item.append(referent)


def as_roles(context: Context, mediations: list[Mediation]) -> Iterator[Role]:
    first: dict[Referent, Mediation] = {}
    for mediation in mediations:
        first.setdefault(mediation.mediator, mediation)
    for mediator, mediation in first.items():
        sentence = mediation.sentence
        word = sentence.first("mediation.sign", mediation.match.start) or mediation.match
        yield Role(
            evidence=sentence.evidence,
            words=f"{mediator.label}: {sentence.words(word)}",
            rule=mediation.rule,
            source=context.source(sentence, word.start),
            holder=mediator.actor,
            function=Function.MEDIATOR,
            title=sentence.words(word),
        )
