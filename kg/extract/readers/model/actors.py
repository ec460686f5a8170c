"""Mediators, negotiators and objectors."""

from collections.abc import Iterator

from kg.extract.readers.model.captives import SUPPORTED
from kg.extract.readers.model.facts import Telling
from kg.extract.readers.model.nodes import Kind
from kg.extract.readers.model.readings import Reading
from kg.extract.readers.model.setting import Setting
from kg.extract.spans import Span
from kg.records import Function, Objection, Role


def mediators(reading: Reading, setting: Setting) -> Iterator[Telling]:
    holder = setting.actor(reading.node)
    values = {"holder": holder, "function": Function.MEDIATOR, "title": Function.MEDIATOR.value}
    yield Telling(reading, setting.candidate(Role, reading, values, holder.label), reading.told, holder)


def negotiators(reading: Reading, setting: Setting) -> Iterator[Telling]:
    holder = setting.person(reading.node)
    if holder is None:
        return
    side, chance = reading.likeliest(reading.choices)
    principal = side if chance >= SUPPORTED and side and side.label != holder.label else None
    values = {
        "holder": holder,
        "function": Function.NEGOTIATOR,
        "title": Function.NEGOTIATOR.value,
        "principal": principal,
        "former": reading["former"],
        "inferred": setting.is_inferred(principal, reading.node),
    }
    candidate = setting.candidate(Role, reading, values, holder.label)
    yield Telling(reading, candidate, reading.told * chance, holder)


def objectors(reading: Reading, setting: Setting) -> Iterator[Telling]:
    objector = setting.actor(reading.node)
    values = {"objector": objector, "target": _target(reading)}
    yield Telling(reading, setting.candidate(Objection, reading, values, objector.label), reading.told, objector)


def _target(reading: Reading) -> Span:
    """The phrase round the nearest word for a release or a deal, else the whole sentence."""
    node = reading.node
    cues = [each for each in reading.part.nodes if each.kind is Kind.CUE and each.sentence is node.sentence]
    nouns = [cue for cue in cues if cue.unit.head.pos_ == "NOUN"]
    cue = min(nouns, key=lambda noun: (noun.start < node.start, noun.span.distance(node.span)), default=None)
    if cue is None:
        return node.passage
    return Span(node.sentence[node.sentence.position(cue.unit.head.left_edge)].start, cue.span.end)
