"""A line of English for each claim, for lists and query results."""

import textwrap

from kg.records import Actor, Captivity, Claim, Objection, Release, Role, Statement


def label(claim: Claim) -> str:
    match claim:
        case Role():
            former = "former " if claim.former else ""
            return f"{claim.holder.label}, {former}{claim.function}{_phrase('for', claim.principal)}"
        case Release():
            return f"Release of {_captives(claim)}{_phrase('by', claim.by)}{_phrase('to', claim.to)} ({claim.status})"
        case Captivity():
            return f"{_captives(claim)} held{_phrase('by', claim.holder)}"
        case Objection():
            return f"{claim.objector.label} opposed {_short(claim.target)}"
        case Statement():
            return f"{claim.speaker.label}: {_short(claim.text)}"
    return _short(claim.words)


def _captives(claim: Release | Captivity) -> str:
    if claim.quantity:
        return f"{claim.quantity.wording} {claim.captives or 'captives'}"
    return " and ".join(person.label for person in claim.named) or claim.captives or "captives"


def _phrase(preposition: str, actor: Actor | None) -> str:
    return f" {preposition} {actor.label}" if actor else ""


def _short(text: str) -> str:
    return textwrap.shorten(text, 80, placeholder="…")
