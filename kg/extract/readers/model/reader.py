"""Reads one article with the network, and adds the kinds of claim that are left to the rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.readers import RULES, rules
from kg.extract.readers.model import actors, captives, events, heads
from kg.extract.readers.model.confidence import LEAST, calibrated
from kg.extract.readers.model.continuity import Continuity
from kg.extract.readers.model.facts import Telling, distinct
from kg.extract.readers.model.features import Features
from kg.extract.readers.model.heads import Head
from kg.extract.readers.model.inputs import inputs
from kg.extract.readers.model.leaning import lean
from kg.extract.readers.model.network import load
from kg.extract.readers.model.nodes import parts_of
from kg.extract.readers.model.readings import Reading, readings
from kg.extract.readers.model.setting import Setting
from kg.extract.readers.model.strangers import Strangers
from kg.extract.readers.rules.context import Context
from kg.records import ActorKind, Captivity, Event, EventKind, Function, Objection, Release, Role, Status

_SENTENCES_A_SIGN = 10
_TELLERS: dict[Head, Callable[[Reading, Setting], Iterator[Telling]]] = {
    heads.RELEASE: captives.releases,
    heads.HELD: captives.captivities,
    heads.EXCHANGE: events.events,
    heads.AGREEMENT: events.events,
    heads.TALKS: events.events,
    heads.MEDIATOR: actors.mediators,
    heads.NEGOTIATOR: actors.negotiators,
    heads.OBJECTOR: actors.objectors,
}


def read(document: Document, answers: Sequence[str] = ()) -> list[Candidate]:
    context, by_rules = rules.read_in_context(document)
    found = [replace(each, confidence=calibrated(each)) for each in guesses(context, by_rules)]
    likely = captives.without_the_freed([each for each in found if (each.confidence or 0) >= LEAST])
    likely = captives.with_parts_of_something(likely, document)
    continuity = Continuity(likely, document)
    lasting = list(continuity.in_the_places_of(by_rules))
    placed = [*lasting, *continuity.others()]
    ours = [each for each in placed if each.kind not in (Release, Captivity)]
    for kind in (Release, Captivity):
        ours += captives.gathered([each for each in placed if each.kind is kind], set(lasting), document)
    theirs = [*filter(_is_left_to_rules, by_rules), *_other_deeds(by_rules, ours)]
    return [*_tied(ours), *(replace(each, reader=RULES) for each in theirs)]


def guesses(context: Context, by_rules: list[Candidate]) -> Iterator[Candidate]:
    """Every fact that the network thinks possible, with its own chance."""
    strangers = Strangers(context.document)
    parts = parts_of(context, strangers)
    if not parts:
        return
    network = load()
    features, setting = Features(context.document, strangers), Setting(context, strangers)
    scored = []
    for part in parts:
        starts = {sentence.start for sentence in part.sentences}
        in_part = [each for each in by_rules if each.passage.start in starts]
        scores = network.scores(inputs(part, features, in_part, network.base.spell))
        lean(scores, part, in_part)
        scored.append((part, scores))
    left_out = () if _could_tell_of_captives(context, by_rules) else (heads.RELEASE, heads.HELD, heads.EXCHANGE)
    for head in (each for each in _TELLERS if each not in left_out):
        yield from distinct(each for reading in readings(head, scored) for each in _TELLERS[head](reading, setting))


def _could_tell_of_captives(context: Context, by_rules: list[Candidate]) -> bool:
    """The network has seen little news of courts or football, and takes their releases and swaps for ours."""
    document = context.document
    if any(each.kind in (Release, Captivity) or each.about is EventKind.EXCHANGE for each in by_rules):
        return True
    signs = sum(bool(sentence.first("armed_conflict")) for sentence in document.sentences)
    sentences_a_sign = _SENTENCES_A_SIGN * (3 if context.sides.main else 1)
    return (signs + 0.3) * sentences_a_sign >= len(document.sentences)


def _is_left_to_rules(candidate: Candidate) -> bool:
    if candidate.kind is not Role:
        return candidate.kind not in (Release, Captivity, Event, Objection)
    is_a_team = candidate.values["holder"].kind is ActorKind.DELEGATION
    return is_a_team or candidate.values["function"] in (Function.SPOKESPERSON, Function.LEADER)


def _other_deeds(by_rules: list[Candidate], ours: list[Candidate]) -> Iterator[Candidate]:
    """The rules' deeds of a side for which the network has found none, or in a swap no number.

    It was taught to pass over most releases with no number or name, and often misses a swap's second figure.
    """
    done = [each.values for each in ours if _is_a_deed(each)]
    givers = {None, *(values["by"] for values in done)}
    counted = {None, *(values["by"] for values in done if values["quantity"] and not values["recalled"])}
    swaps = (each.values for each in ours if each.about is EventKind.EXCHANGE)
    reports_a_swap = any(swap["status"] is Status.COMPLETED and not swap["recalled"] for swap in swaps)
    taken = {(each.passage, each.trigger) for each in ours}
    numbers = {each.values["quantity"] for each in ours if each.kind in (Release, Captivity)}
    for each in filter(_is_a_deed, by_rules):
        values = each.values
        if values["quantity"]:
            is_new = values["by"] not in counted and values["quantity"] not in numbers
            if reports_a_swap and is_new and not values["part"]:
                yield each
        elif not values["named"] and values["by"] not in givers and not values["by_inferred"]:
            yield from [] if (each.passage, each.trigger) in taken else [each]


def _is_a_deed(candidate: Candidate) -> bool:
    return candidate.kind is Release and candidate.values["status"] is Status.COMPLETED


def _tied(found: list[Candidate]) -> list[Candidate]:
    """Adds what one claim says of another: an event's mediators, a release's swap, an objection's target."""
    mediators = [each for each in found if each.values.get("function") is Function.MEDIATOR]
    reports = [each for each in found if each.kind is Event]
    for event in reports:
        beside = (each.values["holder"] for each in mediators if each.passage == event.passage)
        sides = {party.label for party in event.values["parties"]}
        named = tuple(holder for holder in beside if holder.label not in sides)
        event.values = {**event.values, "mediators": named}
    exchanges = [each for each in reports if each.values["kind"] is EventKind.EXCHANGE]
    releases = captives.in_exchanges([each for each in found if each.kind is Release], exchanges)
    deals = [*releases, *(each for each in reports if each.values["kind"] is not EventKind.TALKS)]
    for objection in (each for each in found if each.kind is Objection):
        against = min(deals, key=lambda each: each.passage.distance(objection.passage), default=None)
        objection.values = {**objection.values, "against": against}
    return [*releases, *(each for each in found if each.kind is not Release)]
