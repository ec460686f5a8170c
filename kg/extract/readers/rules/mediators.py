"""Who mediates."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.nlp.grammar import actor_at, subject
from kg.extract.nlp.patterns import family
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.pointing import matched, whole
from kg.records import ActorKind, Function, Role


@dataclass(frozen=True)
class Mediation:
    sentence: Sentence
    match: Match
    rule: str
    mediator: Referent


def find(document: Document) -> list[Mediation]:
    found: list[Mediation] = []
    if document.is_about_something_else:
        return found
    for sentence in document.sentences:
        if sentence.first("mediation.sign"):
            found += list(_by_pattern(sentence)) or _by_subject(sentence)
    return sorted([*found, *_by_title(document)], key=lambda mediation: mediation.sentence.number)


def _by_pattern(sentence: Sentence) -> Iterator[Mediation]:
    for rule in family("mediator"):
        for match in sentence.find(rule):
            if _is_real(sentence, match):
                names = filter(None, (match.get("who"), match.get("also")))
                yield from (Mediation(sentence, match, rule, who) for each in names for who in listed(sentence, each))


def _by_subject(sentence: Sentence) -> Iterator[Mediation]:
    """Where other words stand between the subject and "mediated", or it is a pronoun, the parse finds it."""
    for verb in sentence.find("mediation.verb"):
        match = Match(verb.start, verb.end, {"who": verb})
        if sentence.before("mediation.not_done", verb.start) or not _is_real(sentence, match):
            continue
        possessor = sentence.before("mediation.possessor", verb.start)
        head = possessor.start if possessor else subject(sentence, verb.start)
        if head is None or sentence.form(head) == "government":
            continue
        if named := sentence.before("mediation.described_person", head + 1):
            head = named.start  # "Ana Ruiz, a lawyer who mediated"
        heads = [head, *(sentence.position(token) for token in sentence[head].head.conjuncts)]
        for mediator in filter(
            None, (sentence[position].antecedent or actor_at(sentence, position) for position in heads)
        ):
            yield Mediation(sentence, match, "mediator.parsed", _whole(mediator))


def _by_title(document: Document) -> Iterator[Mediation]:
    for post in document.posts:
        if post.holder and post.sentence.form(post.position) == "mediator" and not post.former:
            yield Mediation(post.sentence, Match(post.position, post.position + 1, {}), "mediator.title", post.holder)


def _is_real(sentence: Sentence, match: Match) -> bool:
    return not (
        sentence.before("mediation.unreal", match.start)
        or (
            sentence.before("mediation.origin", match.groups["who"].start)
            and sentence.form(match.groups["who"].end) == "who"
        )
        or (match.get("acts") and _inside_a_phrase(sentence, match.groups["who"]))
        or sentence.first("negation", match.start, match.end)
        or sentence.first("mediation.other_help", match.start, match.end + 6)
    )


def _inside_a_phrase(sentence: Sentence, names: Match) -> bool:
    """The Cuba of "talks in Cuba brokered peace" does not act, unless a "which" makes it the subject."""
    return bool(sentence.before("mediation.not_the_subject", names.start)) and not sentence.at(
        "mediation.which", names.end
    )


def listed(sentence: Sentence, names: Match) -> Iterator[Referent]:
    """ "Qatar's prime minister Ana Ruiz" gives the person. "Ana Ruiz of Qatar" gives her country too."""
    item: list[Referent] = []
    for position in range(names.start, names.end + 1):
        if position == names.end or (sentence.at("mediation.separator", position) and item):
            yield from (
                each for each in item[:-1] if each.kind is ActorKind.PERSON and item[-1].kind is not ActorKind.BODY
            )
            yield from map(_whole, item[-1:])
            item = []
        elif referent := sentence[position].referent:
            item.append(referent)


def _whole(referent: Referent) -> Referent:
    """A ministry acts for its party; a person counts in their own name."""
    return referent.party if referent.kind is ActorKind.BODY and referent.party else referent


def as_roles(context: Context, mediations: list[Mediation]) -> Iterator[Candidate]:
    first: dict[Referent, Mediation] = {}
    for mediation in mediations:
        first.setdefault(mediation.mediator, mediation)
    for mediator, mediation in first.items():
        sentence = mediation.sentence
        word = sentence.first("mediation.sign", mediation.match.start) or mediation.match
        yield Candidate(
            kind=Role,
            passage=whole(sentence),
            trigger=matched(sentence, word),
            about=mediator.label,
            rule=mediation.rule,
            values={
                "source": context.speaker(sentence, word.start),
                "holder": mediator,
                "function": Function.MEDIATOR,
                "title": matched(sentence, word),
            },
        )
