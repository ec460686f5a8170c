"""An article's claims as corrected. The archive keeps them as they were read, so that any correction can be undone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

from kg.errors import CorrectionError
from kg.link.corrections.active import ActiveCorrections
from kg.link.parties import Parties
from kg.records import (
    CLAIM_TYPES,
    Actor,
    ActorKind,
    Claim,
    Claims,
    Event,
    Field,
    Quantity,
    Release,
    Status,
    fields_of,
)
from kg.records.corrections import Amend

C = TypeVar("C", bound=Claim)
_PLACING = ("quantity", "when", "when_inferred", "by", "by_inferred", "to", "to_inferred", "confidence")


def corrected(claims: Claims, corrections: ActiveCorrections, *, as_placed: bool = False) -> Claims:
    """With `as_placed`, a release keeps the number, date and sides by which it was first placed in an exchange."""
    if not corrections.in_force:
        return claims

    def each(group: tuple[C, ...]) -> Iterator[C]:
        for claim in group:
            if claim.id in corrections.rejected:
                continue
            read = claim
            for amendment in corrections.amendments.get(claim.id, ()):
                # One that no longer fits is reported by `kg correct list`.
                with suppress(CorrectionError):
                    claim = amended(claim, amendment, corrections.parties)
            if as_placed and isinstance(read, Release):
                claim = replace(claim, **{name: getattr(read, name) for name in _PLACING})
            claim = _with_parties(claim, corrections.merged_parties) if corrections.merged_parties else claim
            if isinstance(claim, Release) and claim.by and claim.by == claim.to:
                claim = replace(claim, to=None, to_inferred=False)
            if not isinstance(claim, Event) or len({party.name for party in claim.parties}) > 1:
                yield claim

    groups: dict[str, Any] = {name: tuple(each(getattr(claims, name))) for name in CLAIM_TYPES}
    return replace(claims, **groups)


def amended(claim: C, amendment: Amend, parties: Parties) -> C:
    amendable = {field.amend: field for field in fields_of(type(claim))}
    changes: dict[str, Any] = {}
    for name, value in amendment.changes.model_dump(exclude_unset=True).items():
        field = amendable.get(name)
        if field is None:
            raise CorrectionError(f"a claim of the kind {claim.kind_name()} has no {name} to amend")
        is_missing = value is None and not field.optional
        is_only_for_talks = field.type is Status and value == Status.HELD and isinstance(claim, Release)
        if is_missing or is_only_for_talks:
            raise CorrectionError(f"the {name} of this claim cannot be {value or 'empty'}")
        changes[field.name] = None if value is None else _value(field, value, parties)
        if field.inferred_flag:
            changes[field.inferred_flag] = False
    if isinstance(claim, Release):
        changes = _turned_round(claim, changes) | changes
    rule = f"{claim.rule}, amended by correction {amendment.id}"
    # The reader's confidence was in what it read.
    return replace(claim, **changes, rule=rule, confidence=None)


def _turned_round(release: Release, changes: Mapping[str, Any]) -> dict[str, Any]:
    """To name as the receiver the side that was read as the giver, or the reverse, turns the release round."""
    if release.by and changes.get("to") == release.by:
        return {"by": release.to, "by_inferred": True}
    if release.to and changes.get("by") == release.to:
        return {"to": release.by, "to_inferred": True}
    return {}


def _value(field: Field, given: Any, parties: Parties) -> object:
    if field.type is Actor:
        return party(given, parties)
    if field.type is Quantity:
        return Quantity(f"{given:,}", given, given, given)
    return field.type(given)


def party(name: str, parties: Parties) -> Actor:
    return parties.find(name) or Actor(ActorKind.PARTY, name)


def _with_parties(claim: C, merged: Mapping[str, Actor]) -> C:
    def swap(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(swap, value))
        if not isinstance(value, Actor):
            return value
        if value.kind is ActorKind.PARTY and value.name in merged:
            return replace(merged[value.name], aliases=(value.label,))
        return replace(value, party=swap(value.party))

    return replace(claim, **{field.name: swap(getattr(claim, field.name)) for field in fields(claim)})
