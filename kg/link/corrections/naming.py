"""The actors in claims as they are shown after linking: renamed, or without those who were dropped or struck."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, TypeVar

from kg.link.corrections.overrides import Overrides
from kg.records import CLAIM_TYPES, Actor, ActorKind, Claim, Claims, Links, Mention, Role

C = TypeVar("C", bound=Claim)


def shown_claims(claims: Claims, links: Links, overrides: Overrides) -> Claims:
    naming = _Naming(links, overrides)
    groups: dict[str, Any] = {name: tuple(map(naming.claim, getattr(claims, name))) for name in CLAIM_TYPES}
    return replace(claims, **groups)


def shown_mention(mention: Mention, links: Callable[[str], Links], overrides: Overrides) -> Mention:
    if not mention.actor:
        return _Naming(links(mention.article), overrides).mention(mention)
    if not any(role.delegation for role in mention.roles):
        return mention
    linked = links(mention.article)
    return replace(mention, roles=tuple(_in_a_linked_delegation(role, linked) for role in mention.roles))


def _in_a_linked_delegation(role: Role, links: Links) -> Role:
    return replace(role, delegation=None) if role.delegation and role.delegation.key not in links else role


class _Naming:
    """For one article."""

    def __init__(self, links: Links, overrides: Overrides) -> None:
        self._links, self._overrides = links, overrides

    def mention(self, mention: Mention) -> Mention:
        changed: dict[str, Any] = {
            "event": mention.event and self.claim(mention.event),
            "release": mention.release and self.claim(mention.release),
            "captivity": mention.captivity and self.claim(mention.captivity),
            "objections": tuple(map(self.claim, mention.objections)),
            "related": tuple(claim_id for claim_id in mention.related if claim_id in self._links),
        }
        if mention.setting and self._overrides:
            changed["setting"] = replace(mention.setting, parties=self._value(mention.setting.parties))
        return replace(mention, **changed)

    def claim(self, claim: C) -> C:
        struck = self._overrides.of(self._links.get(claim.id)).struck
        if not struck and not any(map(self._is_changed, claim.actors())):
            return claim
        values = {field.name: getattr(claim, field.name) for field in fields(claim)}
        if "named" in values:
            linked = (person for person in values["named"] if person.key in self._links)
            values["named"] = tuple(person for person in linked if self._links[person.key] not in struck)
        return replace(claim, **{name: self._value(value) for name, value in values.items()})

    def _is_changed(self, actor: Actor) -> bool:
        return self._is_no_thing(actor) or self._label(actor) is not None

    def _is_no_thing(self, actor: Actor) -> bool:
        return actor.kind not in (ActorKind.ANONYMOUS, ActorKind.PARTY) and actor.key not in self._links

    def _label(self, actor: Actor) -> str | None:
        return self._overrides.of(self._links.get(actor.key)).label

    def _value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        if not isinstance(value, Actor):
            return value
        actor = replace(value, party=self._value(value.party))
        if self._is_no_thing(value):
            # A statement still needs its speaker: the words stay, as a source of this article alone.
            return replace(actor, kind=ActorKind.ANONYMOUS)
        label = self._label(value)
        # `known` keeps the key, which would otherwise follow the label.
        return replace(actor, label=label, known=value.name) if label else actor
