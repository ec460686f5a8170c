"""The corrections in force, arranged for look-up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from kg.gazetteer import KnownParty, known_parties
from kg.link.parties import Parties
from kg.records import Actor, ActorKind, EventKind, anchor, digest, slug
from kg.records.corrections import (
    AddAlias,
    AddCaptive,
    AddParty,
    Amend,
    Correction,
    Drop,
    Entered,
    EnterFigure,
    Merge,
    Move,
    Overriding,
    Reject,
    Relate,
    Rename,
    Separate,
    SetHandover,
    SetSide,
    StrikeCaptive,
    Undo,
)


def ends_of(correction: Correction) -> list[list[str]]:
    """What a correction bears on. Of two that it ties or parts, first the end that gives way, then the one that stays.

    Each end lists the mentions that lead to it, of which the first that is still in the store serves.
    """
    known_by = getattr(correction, "known_by", {})
    ends = [] if misfit(correction) else _ends(correction)
    return [[anchor(key) for key in (end, *known_by.get(end, ())) if _kind(key) == _kind(end)] for end in ends]


def anchors_of(correction: Correction) -> list[str]:
    return [each for end in ends_of(correction) for each in end]


def misfit(correction: Correction) -> str | None:
    """Why a line that was written by hand can apply to no store."""
    ids = [correction.thing, correction.into] if isinstance(correction, Merge) else _ends(correction)
    if bare := [each for each in ids if not each.partition("/")[2]]:
        return f"write {bare[0]!r} with its kind in front, as in person/ID or exchange/ID"
    if isinstance(correction, Separate) and not correction.other:
        return "it lacks `other`, which `kg correct separate` works out from the article"
    if isinstance(correction, Drop | Rename | SetSide | StrikeCaptive | SetHandover):
        return _misfit_of_a_whole_thing(correction)
    if isinstance(correction, AddCaptive) and not correction.to:
        return "it lacks `to`, which `kg correct add-captive` takes from the exchange"
    return f"{ids[0]} and {ids[1]} are different kinds of thing" if len(set(map(_kind, ids))) > 1 else None


def _misfit_of_a_whole_thing(correction: Correction) -> str | None:
    kinds = list(map(_kind, _ends(correction)))
    match correction:
        case Drop() if kinds == [ActorKind.PARTY]:
            return "a party cannot be dropped"
        case SetSide() if kinds != [ActorKind.PERSON] or not (correction.party or "party/").startswith("party/"):
            return "write the person as person/ID, and the party as party/ID"
        case StrikeCaptive() if kinds != [ActorKind.PERSON, EventKind.EXCHANGE]:
            return "write the exchange as exchange/ID, and the person as person/ID"
        case SetHandover() if not correction.handover.isalnum():
            return "give the handover by the id of one of its claims"
        case SetHandover() if correction.count is None and correction.date is None:
            return "it has neither `count` nor `date`"
    return None


def merges_parties(correction: Correction) -> TypeGuard[Merge]:
    return isinstance(correction, Merge) and _kind(correction.thing) == ActorKind.PARTY and not misfit(correction)


def _ends(correction: Correction) -> list[str]:
    match correction:
        case Merge() if _kind(correction.thing) != ActorKind.PARTY:
            return [correction.thing, correction.into]
        case Separate() if other := correction.other:
            article = correction.article if other.startswith(tuple(ActorKind)) else None
            return [lone_key(other, article) if article else other, correction.thing]
        case Move():
            return [f"release/{correction.release}", correction.exchange]
        case Relate():
            return [f"release/{correction.release}", f"release/{correction.other}"]
        case EnterFigure() | AddCaptive():
            return [f"release/{digest(correction.id)}", correction.exchange]
        case Drop() | Rename():
            return [correction.thing]
        case SetSide():
            return [correction.person]
        case StrikeCaptive():
            return [correction.person, correction.exchange]
        case SetHandover():
            return [f"release/{correction.handover}"]
    return []


def _kind(node_id: str) -> str:
    return anchor(node_id).partition("/")[0]


def lone_key(key: str, article: str) -> str:
    """The key of a namesake who was set apart in one article."""
    return f"{key}--{digest(article, length=6)}"


class ActiveCorrections:
    def __init__(self, corrections: Sequence[Correction] = ()) -> None:
        undone: set[str] = set()
        for correction in reversed(corrections):
            if isinstance(correction, Undo) and correction.id not in undone:
                undone.add(correction.correction)
        self.undone = undone
        self.in_force: list[Correction] = [c for c in corrections if c.id not in undone and not isinstance(c, Undo)]
        self.added_parties = _added_parties(self.in_force)
        self.parties = Parties(self.added_parties)
        self.rejected = {c.claim for c in self.in_force if isinstance(c, Reject)}
        self.relations = {c.release: c for c in self.in_force if isinstance(c, Relate)}
        self.figures = {c.article: c for c in self.in_force if isinstance(c, Entered) and ends_of(c)}
        """The entered figures and captives, by the ids of the articles that stand in for their sources."""
        self.lone = {(c.other, c.article) for c in self.in_force if isinstance(c, Separate) and c.article}
        placing = (c for c in self.in_force if isinstance(c, Merge | Move | EnterFigure))
        self.known_by = {thing_id: keys for c in placing for thing_id, keys in c.known_by.items()}
        self.amendments: dict[str, list[Amend]] = defaultdict(list)
        self.ties: dict[str, list[Correction]] = defaultdict(list)
        self.merged_parties: dict[str, Actor] = {}
        for correction in self.in_force:
            if isinstance(correction, Amend):
                self.amendments[correction.claim].append(correction)
            elif merges_parties(correction):
                self._merge_parties(correction)
        self.in_force = [self._following_merged_parties(correction) for correction in self.in_force]
        self.by_id = {correction.id: correction for correction in self.in_force}
        self.overriding = [c for c in self.in_force if isinstance(c, Overriding)]
        self.merged_away = _merged_away(self.in_force)
        for correction in filter(_regroups, self.in_force):
            for each in anchors_of(correction):
                self.ties[each].append(correction)

    def _following_merged_parties(self, correction: Correction) -> Correction:
        """The key of a person or a body changes when their party is merged."""
        if not isinstance(correction, Drop | Rename | SetSide | StrikeCaptive):
            return correction
        known_by = dict(correction.known_by)
        for key in _ends(correction):
            if "--" in key and _kind(key) in tuple(ActorKind) and self.renamed(key) != key:
                known_by[key] = (self.renamed(key),)
        return correction.model_copy(update={"known_by": known_by})

    def _merge_parties(self, merge: Merge) -> None:
        old, new = merge.thing.removeprefix("party/"), merge.into.removeprefix("party/")
        known = self.parties.known.get(new)
        target = Actor(ActorKind.PARTY, known.label, new) if known else Actor(ActorKind.PARTY, merge.label or new)
        target = self.merged_parties.get(new, target)
        if target.name != old:
            self.merged_parties = {name: target if to.name == old else to for name, to in self.merged_parties.items()}
            self.merged_parties[old] = target

    def renamed(self, node_id: str) -> str:
        """An id with each merged party's name replaced, as it now is in the keys of its people and bodies."""
        kind, _, name = node_id.partition("/")
        merged = self.merged_parties
        return f"{kind}/" + "--".join(merged[part].name if part in merged else part for part in name.split("--"))


def _regroups(correction: Correction) -> bool:
    return not isinstance(correction, Rename | SetSide | StrikeCaptive | SetHandover)


def _merged_away(corrections: Sequence[Correction]) -> dict[str, str]:
    """A label or a side gives way when its thing is merged into another. For each such correction, that merge."""
    merges: dict[str, str] = {}
    found = {}
    for correction in reversed(corrections):
        if isinstance(correction, Merge) and not misfit(correction):
            merges[anchor(correction.thing)] = correction.id
        elif isinstance(correction, Rename | SetSide) and (key := anchor(_ends(correction)[0])) in merges:
            found[correction.id] = merges[key]
    return found


def _added_parties(corrections: Sequence[Correction]) -> tuple[KnownParty, ...]:
    added: dict[str, KnownParty] = {}
    for correction in corrections:
        if isinstance(correction, AddParty):
            party_id = slug(correction.label)
            fields = correction.model_dump(include={"label", "kind", "aliases", "opponents", "side"})
            added[party_id] = KnownParty(id=party_id, **fields)
        elif isinstance(correction, AddAlias) and (party := (known_parties() | added).get(correction.party)):
            added[party.id] = replace(party, aliases=(*party.aliases, correction.alias))
    # A party that was added and then undone may still be named by another.
    ids = {*known_parties(), *added}
    return tuple(
        replace(p, opponents=tuple(o for o in p.opponents if o in ids), side=p.side if p.side in ids else None)
        for _, p in sorted(added.items())
    )
