"""An article's claims as corrected. The archive keeps them as they were read, so that any correction can be undone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

from kg.errors import CorrectionError
from kg.ledger import ENTERED
from kg.link.corrections.active import ActiveCorrections
from kg.link.parties import Parties
from kg.records import (
    Actor,
    ActorKind,
    Article,
    Claim,
    Claims,
    Event,
    Evidence,
    Quantity,
    Release,
    Role,
    Status,
    When,
    digest,
    slug,
)
from kg.records.corrections import Amend, EnterFigure

C = TypeVar("C", bound=Claim)
_RENAMED = {"count": "quantity", "date": "when"}
_PARTIES = {"by": "by_inferred", "to": "to_inferred", "holder": "holder_inferred", "principal": "inferred"}
_NEVER_EMPTY = ("status", "kind", "title", "text", "part", "additional", "final", "former")


def corrected(claims: Claims, corrections: ActiveCorrections) -> Claims:
    if not corrections.in_force:
        return claims

    def each(group: tuple[C, ...]) -> Iterator[C]:
        for claim in group:
            if claim.id in corrections.rejected:
                continue
            for amendment in corrections.amendments.get(claim.id, ()):
                # One that no longer fits is reported by `kg correct list`.
                with suppress(CorrectionError):
                    claim = amended(claim, amendment, corrections.parties)
            claim = _with_parties(claim, corrections.merged_parties) if corrections.merged_parties else claim
            if isinstance(claim, Release) and claim.by and claim.by == claim.to:
                claim = replace(claim, to=None, to_inferred=False)
            if not isinstance(claim, Event) or len({party.name for party in claim.parties}) > 1:
                yield claim

    groups: dict[str, Any] = {
        f.name: tuple(each(getattr(claims, f.name))) for f in fields(claims) if f.name != "unread"
    }
    return replace(claims, **groups)


def amended(claim: C, amendment: Amend, parties: Parties) -> C:
    changes: dict[str, Any] = {}
    own = {field.name for field in fields(claim)}
    own -= {"kind"} if isinstance(claim, Event) else {"holder"} if isinstance(claim, Role) else set()
    for name, value in amendment.changes.model_dump(exclude_unset=True).items():
        field = _RENAMED.get(name, name)
        if field not in own:
            raise CorrectionError(f"a claim of the kind {type(claim).__name__.lower()} has no {name} to amend")
        if (value is None and name in _NEVER_EMPTY) or (value == "held" and name == "status" and "quantity" in own):
            raise CorrectionError(f"the {name} of this claim cannot be {value or 'empty'}")
        if name in _PARTIES:
            changes[_PARTIES[name]] = False
        changes[field] = None if value is None else _value(name, value, parties)
    return replace(claim, **changes, rule=f"{claim.rule}, amended by correction {amendment.id}")


def _value(name: str, value: Any, parties: Parties) -> object:
    if name in _PARTIES:
        return party(value, parties)
    if name == "count":
        return Quantity(f"{value:,}", value, value, value)
    return When(value) if name == "date" else Status(value) if name == "status" else value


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


def entered_article(article_id: str, figure: EnterFigure, parties: Parties) -> tuple[Article, Claims]:
    """An entered figure shows its sentence like any other: its source is an article of one passage."""
    article = Article(
        id=article_id,
        text=figure.quote,
        title=f"Entered by {figure.author} from {figure.source}",
        date=figure.published or figure.date,
        publisher=figure.source,
        url=figure.url,
    )
    release = Release(
        id=digest(figure.id),
        evidence=Evidence(0, len(figure.quote), figure.quote),
        words=slug(figure.quote),
        rule=f"{ENTERED} by correction {figure.id}",
        status=Status(figure.status),
        kind=figure.kind,
        quantity=Quantity(f"{figure.count:,}", figure.count, figure.count, figure.count),
        by=party(figure.by, parties),
        to=party(figure.to, parties) if figure.to else None,
        when=When(figure.date) if figure.date else None,
    )
    return article, Claims(releases=(release,))
