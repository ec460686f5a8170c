"""Who opposed a release or a deal."""

from collections.abc import Iterator, Sequence

from kg.extract.candidates import Candidate
from kg.extract.nlp.grammar import actor_at, subject
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.mediators import listed
from kg.extract.readers.rules.pointing import matched, whole
from kg.records import EventKind, Objection


def find(context: Context, releases: Sequence[Candidate], events: Sequence[Candidate]) -> Iterator[Candidate]:
    deals = [event for event in events if event.values["kind"] is not EventKind.TALKS]
    if not releases and not deals:
        return
    for sentence in context.document.sentences:
        for rule, verb, objectors, target in _objections(sentence):
            about_release = sentence.first("release.looks_like", target.start, target.end) or rule != "active"
            opposed = _nearest(releases if about_release and releases else deals, sentence)
            for objector in objectors:
                yield Candidate(
                    kind=Objection,
                    passage=whole(sentence),
                    trigger=matched(sentence, verb),
                    about=objector.label,
                    rule=f"objection.{rule}",
                    values={
                        "source": context.speaker(sentence, verb.start),
                        "objector": objector,
                        "target": matched(sentence, target),
                        "against": opposed,
                    },
                )


def _objections(sentence: Sentence) -> Iterator[tuple[str, Match, list[Referent], Match]]:
    for verb in sentence.find("objection.verb"):
        if sentence.before("objection.negated", verb.start):
            continue
        if passive := sentence.at("objection.passive", verb.start):
            target = sentence.before("objection.passive_target", verb.start)
            if target and sentence.first("release.any_trigger"):
                yield "passive", verb, list(listed(sentence, passive.groups["who"])), target.groups["target"]
        elif relative := sentence.before("objection.relative", verb.start):
            if sentence.first("captives.head", relative.start, relative.end):
                yield "relative", verb, list(listed(sentence, relative.groups["who"])), relative.groups["target"]
        elif target := sentence.at("objection.target", verb.end):
            yield "active", verb, _objectors(sentence, verb), target.groups["target"]


def _objectors(sentence: Sentence, verb: Match) -> list[Referent]:
    if named := sentence.before("objection.objectors", verb.start):
        return list(listed(sentence, named.groups["who"]))
    head = subject(sentence, verb.start)
    actor = None if head is None else actor_at(sentence, head)
    return [actor] if actor else []


def _nearest(claims: Sequence[Candidate], sentence: Sentence) -> Candidate | None:
    """The last claim up to this sentence, else the first after it."""
    earlier = [claim for claim in claims if claim.passage.start <= sentence.start]
    return earlier[-1] if earlier else next(iter(claims), None)
