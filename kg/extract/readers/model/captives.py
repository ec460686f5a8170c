"""Releases, and captives who are still held."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.nlp.referent import Referent
from kg.extract.readers.model.dating import is_fresh, time_of
from kg.extract.readers.model.facts import Telling
from kg.extract.readers.model.nodes import Kind, Node
from kg.extract.readers.model.readings import Reading, grouped
from kg.extract.readers.model.setting import Setting
from kg.extract.readers.rules import qualifiers
from kg.extract.readers.rules.pointing import matched, units, wording
from kg.extract.spans import Span
from kg.records import Captivity, Release, ReleaseKind, Status

PENDING = (Status.AGREED, Status.PLANNED, Status.OFFERED)
# A side that is less likely than this stays empty.
SUPPORTED = 0.45
_LONGEST_DESCRIPTION = 6
_AMONG = re.compile(r"\b(includ|among|of (them|whom|these|those|the))", re.IGNORECASE)
_OF_THEM = re.compile(r" of (them|whom|these|those|the)\b|.{0,60}\b(are|were|is|was) among\b")


def releases(reading: Reading, setting: Setting) -> Iterator[Telling]:
    node, status = reading.node, reading["status"]
    who = _captives(node, setting)
    if who is None:
        return
    both_ways = node.kind is Kind.NUMBER and reading.chance("both_ways", True) > max(0.5, reading.chance("each", True))
    by, to, sides_chance = (None, None, reading.chance("both_ways", True)) if both_ways else _direction(reading)
    if node.kind is not Kind.NAME and not (by or to or both_ways):
        return
    is_done = status is Status.COMPLETED
    is_ahead = None if status is Status.REFUSED else not (is_done or reading["recalled"])
    when = time_of(reading, setting.article, future=is_ahead)
    recalled = reading["recalled"] and not is_fresh(when, setting.article)
    kind = reading["kind"] if node.kind is Kind.NUMBER else "group"
    values = who | {
        "status": status,
        "kind": ReleaseKind.RUNNING_TOTAL if kind == "overall_total" else ReleaseKind(kind),
        "over_many_swaps": kind == "overall_total",
        "when": when,
        "when_inferred": when is not None and (when.is_news or not node.passage.covers(when.span)),
        "both_ways": both_ways,
        "condition": None if is_done else wording(node.sentence, qualifiers.condition(node.sentence, node.end)),
        "recalled": recalled,
        **{flag: reading[flag] for flag in ("bodies", "part", "additional")},
    }
    if kind == "rate" and (rate := node.sentence.first("release.rate", node.end)):
        values["quantity"] = (node.span, matched(node.sentence, rate))
    stage = PENDING if status in PENDING else (status,)
    chance = reading.told * reading.chance("status", *stage)
    if node.kind is not Kind.NAME:
        chance *= sides_chance
    is_mirrored = by and to and node.kind is Kind.NUMBER and reading["each"]
    for giver, receiver in ((by, to), (to, by)) if is_mirrored else ((by, to),):
        sides = {
            "by": giver,
            "to": receiver,
            "by_inferred": setting.is_inferred(giver, node),
            "to_inferred": setting.is_inferred(receiver, node),
        }
        candidate = setting.candidate(Release, reading, values | sides)
        if node.kind is Kind.NUMBER:
            occasion = (when and when.reading, values["bodies"])
            yield Telling(reading, candidate, chance, (_count(node), stage, giver), occasion)
        else:
            yield Telling(reading, candidate, chance, (values["named"] or giver, stage))


def captivities(reading: Reading, setting: Setting) -> Iterator[Telling]:
    node = reading.node
    who = _captives(node, setting)
    if who is None:
        return
    holder, chance = reading.likeliest(reading.choices)
    holder = holder if chance >= SUPPORTED else None
    values = who | {"holder": holder, "holder_inferred": setting.is_inferred(holder, node)}
    fact = values["named"] or (_count(node), holder)
    yield Telling(reading, setting.candidate(Captivity, reading, values), reading.told, fact)


def without_the_freed(candidates: list[Candidate]) -> list[Candidate]:
    """An article on somebody's release also tells of their captivity, which is over."""
    done = (each.values for each in candidates if each.kind is Release and each.values["status"] is Status.COMPLETED)
    freed = {who for values in done if not values["recalled"] for who in values["named"] or [values["quantity"]]}
    over = {each for each in candidates if freed & {*each.values.get("named", ()), each.values.get("quantity") or 0}}
    return [each for each in candidates if each.kind is not Captivity or each not in over]


def with_parts_of_something(candidates: list[Candidate], document: Document) -> list[Candidate]:
    """A number is no part if no words say so, and the article has no whole in that direction."""
    wholes = {each.values["by"] for each in candidates if each.kind is Release and not each.values["part"]}
    for each in candidates:
        values = each.values
        if each.kind is Release and values["part"] and values["quantity"] and values["by"] not in wholes:
            before = document.article.text[each.passage.start : values["quantity"].start]
            after = document.article.text[values["quantity"].end : each.passage.end]
            if not _AMONG.search(before) and not _OF_THEM.match(after):
                each.values = {**values, "part": False}
    return candidates


def gathered(candidates: list[Candidate], lasting: set[Candidate], document: Document) -> list[Candidate]:
    """The network reads each name by itself. Those of one sentence and one fate join its number, or each other.

    Those in `lasting` may have corrections, and stay.
    """
    kept: list[Candidate] = []
    for of_a_sentence in grouped(candidates, lambda each: each.passage):
        alone = [each for each in of_a_sentence if each.values["named"] and each not in lasting]
        groups = [each for each in of_a_sentence if each not in alone]
        for named in sorted(alone, key=lambda each: each.trigger):
            group = next((each for each in groups if _belongs_to(named, each, document)), None)
            if group is None:
                groups.append(named)
            else:
                people = dict.fromkeys((*group.values["named"], *named.values["named"]))
                group.values = {**group.values, "named": tuple(people)}
        kept += groups
    # "The release" adds nothing to a number or a name.
    givers = {None, *(each.values.get("by") for each in kept if _is_definite(each))}
    return [each for each in kept if _is_definite(each) or each in lasting or each.values["by"] not in givers]


def in_exchanges(found: list[Candidate], exchanges: list[Candidate]) -> list[Candidate]:
    """Ties each release to the nearest report of a swap in which its side takes part."""
    tied = []
    for release in found:
        ours = release.values
        sides = {ours["by"], ours["to"]} - {None}
        fitting = [
            each
            for each in exchanges
            if sides <= set(each.values["parties"]) and each.values["recalled"] == ours["recalled"]
        ]
        nearest = min(fitting, key=lambda each: each.passage.distance(release.passage), default=None)
        exchange = None if ours["over_many_swaps"] else nearest
        tied.append(replace(release, values={**ours, "reported_exchange": exchange}))
    return tied


def _direction(reading: Reading) -> tuple[Referent | None, Referent | None, float]:
    """Who frees them, to whom, and the chance that the former is right."""
    pairs = reading.choices
    if reading["each"] and reading.node.kind is Kind.NUMBER:
        pairs = (pairs + pairs.T) * reading.head.possible_pairs(len(pairs))
        pairs[[row for row in range(len(pairs)) if row != pairs.max(axis=1).argmax()]] = 0
    givers = pairs.sum(axis=1)
    by, chance = reading.likeliest(givers)
    to, to_chance = reading.likeliest(pairs[givers.argmax()] / givers.max())
    return by if chance >= SUPPORTED else None, to if to_chance >= SUPPORTED else None, min(1, chance)


def _captives(node: Node, setting: Setting) -> dict[str, Any] | None:
    person = setting.person(node)
    if node.kind is Kind.NAME and person is None:
        return None
    is_a_number = node.kind is Kind.NUMBER
    return {
        "quantity": node.span if is_a_number else None,
        "captives": _description(node) if is_a_number else None,
        "named": (person,) if person else (),
    }


def _description(number: Node) -> Span | None:
    """The words up to the noun that the number counts."""
    head = number.unit.head
    end = number.sentence.position(head.head) + 1
    is_counted = head.dep_ == "nummod" and number.end < end <= number.end + _LONGEST_DESCRIPTION
    return units(number.sentence, number.end, end) if is_counted else None


def _count(number: Node) -> object:
    """Its value, and which of the sentence's equal numbers it is: "10 Cubans and 10 Thais" are two groups."""
    units = number.sentence.units[: number.end]
    values = [unit.quantity.value or unit.quantity.wording.lower() for unit in units if unit.quantity]
    return values[-1], values.count(values[-1])


def _is_definite(candidate: Candidate) -> bool:
    return bool(candidate.values["quantity"] or candidate.values["named"])


def _belongs_to(named: Candidate, group: Candidate, document: Document) -> bool:
    ours, theirs = named.values, group.values
    same = all(ours.get(name) == theirs.get(name) for name in ("status", "by", "to", "holder", "bodies", "recalled"))
    days = {each["when"].reading for each in (ours, theirs) if each.get("when")}
    is_a_batch = theirs.get("kind", ReleaseKind.GROUP) is ReleaseKind.GROUP
    return same and len(days) < 2 and is_a_batch and _is_definite(group) and _has_room(group, document)


def _has_room(group: Candidate, document: Document) -> bool:
    """For one more name. Nobody who is named is among "12 others"."""
    number = group.values["quantity"]
    if number is None:
        return True
    counts = [unit.quantity.value for unit in document.units_in(number) if unit.quantity and unit.quantity.value]
    are_others = document.article.text.startswith((" other", " more"), number.end)
    return not are_others and all(count > len(group.values["named"]) for count in counts)
