"""What an article says as plain data: the format of `kg extract`. Its keys are a public contract."""

from collections.abc import Callable
from dataclasses import asdict
from enum import StrEnum
from typing import Any

from kg.records import (
    NODE_TYPES,
    Actor,
    ActorKind,
    Article,
    Claim,
    Claims,
    Event,
    EventKind,
    Field,
    Function,
    Quantity,
    Role,
    Status,
    When,
    fields_of,
)

Json = dict[str, Any]
# A count and a date are each shown as several values.
_PARTS: dict[type, dict[str, str]] = {
    Quantity: {"count": "value", "min": "minimum", "max": "maximum", "count_wording": "wording"},
    When: {"date": "value", "date_wording": "wording"},
}
_EVENT_LISTS = {EventKind.EXCHANGE: "exchanges", EventKind.AGREEMENT: "agreements", EventKind.TALKS: "talks"}


def as_json(article: Article, claims: Claims) -> Json:
    actors = {actor.key: actor for claim in claims for actor in claim.actors()}.values()
    found: Json = {
        "id": article.id,
        "parties": [actor.label for actor in actors if actor.kind is ActorKind.PARTY],
    }
    for name in NODE_TYPES:
        found[name] = [_item(claim) for claim in getattr(claims, name)]
    # Two kinds of claim are each shown as several lists.
    found["roles"] = [_role(role) for role in claims.roles if role.function is not Function.MEDIATOR]
    found["mediators"] = [_mediator(role) for role in claims.roles if role.function is Function.MEDIATOR]
    for kind, name in _EVENT_LISTS.items():
        found[name] = [_event(event) for event in claims.events if event.kind is kind]
    return found | {"dropped": list(claims.dropped)}


def keys_of(field: Field, name: str) -> list[str]:
    return list(_PARTS.get(field.type, [name]))


def plain_values(name: str, field: Field, claim: Claim, name_of: Callable[[Actor], str]) -> Json:
    """A field as text, numbers and lists, under its `keys_of`."""
    value = field.value(claim)
    if field.type in _PARTS:
        return {key: getattr(value, part, None) for key, part in _PARTS[field.type].items()}
    return {name: _plain(value, name_of)}


def _plain(value: object, name_of: Callable[[Actor], str]) -> object:
    match value:
        case tuple():
            return [_plain(item, name_of) for item in value]
        case Actor():
            return name_of(value)
        case StrEnum():
            return value.value
    return value


def _item(claim: Claim, claim_type: type[Claim] | None = None) -> Json:
    fields = fields_of(claim_type or type(claim))
    item: Json = {"id": claim.id}
    # A kind's own fields come before those that every claim has.
    for field in sorted(fields, key=lambda field: field in fields_of(Claim)):
        if field.key:
            item |= plain_values(field.key, field, claim, lambda actor: actor.label)
    if any(field.inferred_flag for field in fields):
        item["inferred"] = [field.key for field in fields if field.is_inferred(claim)]
    return item | {"evidence": asdict(claim.evidence)}


def _role(role: Role) -> Json:
    side = role.principal and role.principal.side
    item = {"id": role.id, "person": role.holder.label, "party": side and side.label} | _item(role)
    if role.holder.kind is not ActorKind.PERSON:
        item |= {"person": None, "delegation": role.holder.label}
    return item


def _mediator(role: Role) -> Json:
    return {"id": role.id, "name": role.holder.label} | _item(role, Claim)


def _event(event: Event) -> Json:
    item = _item(event)
    if event.kind is EventKind.AGREEMENT:
        item["type"] = event.topic
        item["status"] = "reached" if event.status is Status.AGREED else event.status.value
    return item
