"""What an article says as plain data: the format of `kg extract`."""

from dataclasses import asdict
from typing import Any

from kg.records import (
    Actor,
    ActorKind,
    Article,
    Captivity,
    Claim,
    Claims,
    Event,
    EventKind,
    Function,
    Release,
    Role,
    Status,
    When,
)

Json = dict[str, Any]


def as_json(article: Article, claims: Claims) -> Json:
    def events(kind: EventKind) -> list[Json]:
        return [_event(event) for event in claims.events if event.kind is kind]

    actors = {actor.key: actor for claim in claims for actor in claim.actors()}.values()
    return {
        "id": article.id,
        "parties": [actor.label for actor in actors if actor.kind is ActorKind.PARTY],
        "roles": [_role(role) for role in claims.roles if role.function is not Function.MEDIATOR],
        "mediators": [
            _item(role, name=role.holder.label) for role in claims.roles if role.function is Function.MEDIATOR
        ],
        "releases": [_release(release) for release in claims.releases],
        "captivities": [_item(held, **_captives(held), holder=_name(held.holder)) for held in claims.captivities],
        "exchanges": events(EventKind.EXCHANGE),
        "agreements": events(EventKind.AGREEMENT),
        "talks": events(EventKind.TALKS),
        "objections": [_item(o, objector=o.objector.label, target=o.target) for o in claims.objections],
        "statements": [
            _item(s, speaker=s.speaker.label, mention=s.mention, text=s.text, direct=s.direct, outlet=s.outlet)
            for s in claims.statements
        ],
    }


def _item(claim: Claim, **fields: object) -> Json:
    return {
        "id": claim.id,
        **fields,
        "according_to": _name(claim.source),
        "rule": claim.rule,
        "evidence": asdict(claim.evidence),
    }


def _role(role: Role) -> Json:
    person = role.holder.kind is ActorKind.PERSON
    return _item(
        role,
        person=role.holder.label if person else None,
        delegation=_name(role.delegation) if person else role.holder.label,
        role=role.function.value,
        title=role.title,
        **{"for": _name(role.principal)},
        party=_name(role.principal and role.principal.side),
        former=role.former,
        inferred=["for"] if role.inferred else [],
    )


def _release(release: Release) -> Json:
    return _item(
        release,
        **_captives(release),
        status=release.status.value,
        kind=release.kind.value,
        by=_name(release.by),
        to=_name(release.to),
        inferred=[side for side, inferred in (("by", release.by_inferred), ("to", release.to_inferred)) if inferred],
        cue=release.cue,
        condition=release.condition,
        exception=release.exception,
    )


def _captives(claim: Release | Captivity) -> Json:
    quantity = claim.quantity
    return {
        "count": quantity and quantity.value,
        "min": quantity and quantity.minimum,
        "max": quantity and quantity.maximum,
        "count_wording": quantity and quantity.wording,
        "captives": claim.captives,
        "named": [person.label for person in claim.named],
        **_date(claim.when),
    }


def _event(event: Event) -> Json:
    fields: Json = {"parties": [party.label for party in event.parties], "status": event.status.value}
    if event.kind is EventKind.AGREEMENT:
        fields |= {"type": event.topic, "status": "reached" if event.status is Status.AGREED else event.status.value}
    mediators = [mediator.label for mediator in event.mediators]
    inferred = ["parties"] if event.inferred else []
    return _item(event, **fields, **_date(event.when), venue=event.venue, mediators=mediators, inferred=inferred)


def _date(when: When | None) -> Json:
    return {"date": when and when.value, "date_wording": when and when.wording}


def _name(actor: Actor | None) -> str | None:
    return actor.label if actor else None
