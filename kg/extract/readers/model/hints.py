"""What the rules found, as features. The network weighs it, and is trained to do without it too."""

from collections.abc import Iterator, Sequence

import numpy as np

from kg.extract.candidates import Candidate
from kg.extract.readers.model.features import Relations
from kg.extract.readers.model.nodes import Kind, Node, Part
from kg.extract.spans import Span
from kg.records import Captivity, Event, Function, Objection, Release, Role

# Each with the fields that point. The name of a hint starts with "rules" and one of these.
FAMILIES = {
    "release": ("by", "to", "when"),
    "captivity": ("holder",),
    "event": ("parties", "when"),
    "mediator": (),
    "negotiator": ("principal",),
    "objection": (),
}
_FLAGS = ("part", "both_ways", "additional", "inferred", "by_inferred", "to_inferred", "former")


def add_hints(part: Part, by_rules: Sequence[Candidate], rows: list[set[str]], relations: Relations) -> None:
    for family, fields in FAMILIES.items():
        relations |= {f"rules {family} {field}": np.zeros((len(rows), len(rows)), bool) for field in fields}
        for row in rows:
            row.add(f"rules {family} asked")
    for candidate in by_rules:
        family = family_of(candidate)
        if family not in FAMILIES:
            continue
        for number, node in enumerate(part.nodes):
            if is_at(candidate, node):
                rows[number].update(f"rules {family} {sign}" for sign in _signs(candidate))
                for field in FAMILIES[family]:
                    relations[f"rules {family} {field}"][number] |= _pointed_at(candidate, field, part)


def family_of(candidate: Candidate) -> str:
    return str(candidate.values["function"]) if candidate.kind is Role else candidate.kind.kind_name()


def is_at(candidate: Candidate, node: Node) -> bool:
    """Whether a rule's candidate is about this node."""
    values = candidate.values
    if not candidate.passage.covers(node.span):
        return False
    if candidate.kind is Role or candidate.kind is Objection:
        actor = values.get("holder") or values["objector"]
        return actor is node.referent or (values.get("function") is Function.MEDIATOR and actor is node.party)
    if candidate.kind is Event:
        return node.kind is Kind.CUE and isinstance(candidate.trigger, Span) and candidate.trigger.overlaps(node.span)
    if candidate.kind not in (Release, Captivity):
        return False
    number = values["quantity"][0] if isinstance(values["quantity"], tuple) else values["quantity"]
    if node.kind is Kind.CUE:
        return not number and not values["named"]
    return node.referent in values["named"] or (node.kind is Kind.NUMBER and number == node.span)


def _signs(candidate: Candidate) -> Iterator[str]:
    values = candidate.values
    yield "found"
    yield from (str(values[name]) for name in ("status", "kind") if name in values)
    yield from filter(values.get, _FLAGS)


def _pointed_at(candidate: Candidate, field: str, part: Part) -> list[bool]:
    value = candidate.values.get(field)
    if field == "when":
        dates = [bool(value and value.span.overlaps(node.span)) for node in part.nodes]
        return dates + [False] * (len(part.parties) + 1)
    parties = {each.side for each in (value if isinstance(value, tuple) else (value,)) if each}
    return [party is not None and party in parties for party in part.row_parties]
