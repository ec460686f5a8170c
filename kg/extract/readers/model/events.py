"""Exchanges, agreements and talks."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match
from kg.extract.readers.model import heads
from kg.extract.readers.model.dating import is_fresh, time_of
from kg.extract.readers.model.facts import Telling
from kg.extract.readers.model.nodes import Node
from kg.extract.readers.model.readings import Reading
from kg.extract.readers.model.setting import Setting
from kg.extract.readers.rules.events import venue
from kg.extract.readers.rules.pointing import matched
from kg.extract.spans import Span
from kg.records import Event, EventKind, Stage, Status

Side = tuple[Referent, ...]

_MADE = (Stage.REACHED, Stage.EXTENDED, Stage.BROKEN)
_A_FURTHER_PARTY = 0.15


def events(reading: Reading, setting: Setting) -> Iterator[Telling]:
    node, kind = reading.node, EventKind(reading.head.name)
    is_denied = kind is EventKind.TALKS and node.sentence.before("talks.denied", node.start)
    if is_denied or len(reading.part.parties) < 3:
        return
    sides, chance = _sides(reading)
    parties = sorted((party for side in sides for party in side), key=lambda party: party.label)
    values: dict[str, Any] = {
        "kind": kind,
        "parties": tuple(parties),
        "sides": sides,
        "inferred": any(setting.is_inferred(party, node) for party in parties),
    }
    chance *= reading.told
    if reading.head is heads.AGREEMENT:
        is_made = reading.chance("stage", *_MADE) >= 0.5
        stages = _MADE if is_made else (Stage.SOUGHT,)
        chance *= reading.chance("stage", *stages)
        values |= {
            "status": Status.AGREED if is_made else Status.OFFERED,
            "stage": max(stages, key=lambda stage: reading.chance("stage", stage)),
            "topic": reading["topic"],
            "name": _name(node),
            "when": time_of(reading, setting.article, future=False if reading["recalled"] else None),
        }
    else:
        is_past = reading["status"] in (Status.COMPLETED, Status.HELD) or reading["recalled"]
        values |= {"status": reading["status"], "when": time_of(reading, setting.article, future=not is_past)}
    values["recalled"] = reading["recalled"] and not is_fresh(values["when"], setting.article)
    if reading.head is heads.EXCHANGE:
        values["main"] = reading["main"]
    if reading.head is heads.TALKS:
        values["venue"] = venue(node.sentence, Match(node.start, node.end, {}), parties)
    fact = (frozenset(parties), values.get("stage") is Stage.SOUGHT)
    day = values["when"] and values["when"].reading
    occasion = (values["status"], values.get("stage"), values.get("topic"), values["recalled"], day)
    yield Telling(reading, setting.candidate(Event, reading, values, kind), chance, fact, occasion)


def _sides(reading: Reading) -> tuple[tuple[Side, Side], float]:
    """The likeliest pair. A party that is listed with one of them, as in "A and B signed with C", joins its side."""
    pairs, parties = reading.choices + reading.choices.T, reading.part.parties
    first, second = map(int, np.unravel_index(pairs.argmax(), pairs.shape))
    chance = float(pairs[first, second])
    names = [node for node in reading.part.nodes if node.sentence is reading.node.sentence and node.party]
    sides: list[Side] = []
    for ours, theirs in ((first, second), (second, first)):
        listed = _listed_with(parties[ours], names) if reading.head is not heads.EXCHANGE else []
        is_opposite = any(node.party is parties[theirs] and node.unit.head.head.lower_ == "with" for node in names)
        columns = [parties.index(party) for party in listed if party not in (parties[first], parties[second])]
        further = [column for column in columns if is_opposite or pairs[theirs, column] >= _A_FURTHER_PARTY]
        chance += float(pairs[theirs, further].sum())
        sides.append(tuple(filter(None, (parties[column] for column in (ours, *further)))))
    others = tuple(party for party in sides[1] if party not in sides[0])
    return (sides[0], others), min(1, chance)


def _listed_with(party: Referent | None, names: list[Node]) -> list[Referent | None]:
    conjuncts = {token.i for node in names if node.party is party for token in node.unit.head.conjuncts}
    listed = (node.party for node in names if node.unit.head.i in conjuncts and node.unit.form == "@party")
    return list(dict.fromkeys(listed))


def _name(cue: Node) -> Span | None:
    """The proper name that the cue is part of, or that follows it as in "signed the Arauca Truce"."""
    names = cue.sentence.find("agreement.name")
    name = next((each for each in names if each.start - 3 <= cue.start < each.end), None)
    return matched(cue.sentence, name) if name else None
