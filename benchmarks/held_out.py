"""The articles that the trained reader never learns from."""

import random
import re
from collections import defaultdict

from answers import answers, articles
from labelled import Labels

from kg.extract import Extractor
from kg.extract.readers import LLM
from kg.gazetteer import known_parties
from kg.records import Actor, Article, Claims, EventKind, Function, Status

_CONFLICTS = re.compile(r"Colombia|FARC|\bELN\b|Philippine|Filipino|\bMoro\b|Sri Lanka|Tamil|Nigeria|Boko Haram")
_WORDS_A_MENTION = 150
_EVENT_LISTS = {EventKind.EXCHANGE: "exchanges", EventKind.AGREEMENT: "agreements", EventKind.TALKS: "talks"}


def is_held_out(article: Article) -> bool:
    """Whether it is about one of four whole conflicts that are kept for measuring."""
    return _WORDS_A_MENTION * len(_CONFLICTS.findall(article.text)) >= len(article.text.split())


def is_for_tuning(name: str, article: Article) -> bool:
    """A fifth of `train2` is kept for thresholds and confidences."""
    return name == "train2" and random.Random(article.id).random() < 0.2


def held_out_conflicts() -> list[tuple[Article, Labels]]:
    """They have no labels of their own, so a large model's answers stand in."""
    teacher = Extractor(reader=LLM)
    return [
        (article, as_labels(teacher.claims(article, answers(name, article))))
        for name in ("briefs", "more", "topical")
        for article in articles(name)
        if is_held_out(article)
    ]


def as_labels(claims: Claims) -> Labels:
    labels: Labels = defaultdict(list)
    labels["actors"] = {actor.label: _names(actor) for claim in claims for actor in claim.actors()}
    for role in claims.roles:
        if role.function is Function.MEDIATOR:
            labels["mediators"].append({"actor": role.holder.label})
        elif role.function is not Function.LEADER:
            principals = [each.label for each in (role.principal, role.holder.party) if each]
            labels["roles"].append({"person": [role.holder.label], "role": role.function, "for": principals})
    for release in claims.releases:
        if release.quantity and release.quantity.value:
            sides = {"by": release.by and release.by.label, "to": release.to and release.to.label}
            count = {"count": release.quantity.value, "optional": release.part or release.bodies}
            labels["releases"].append({"status": release.status, "kind": release.kind, **count, **sides})
    for event in claims.events:
        if event.kind is not EventKind.AGREEMENT or event.status is Status.AGREED:
            labels[_EVENT_LISTS[event.kind]].append({"parties": [party.label for party in event.parties]})
    return dict(labels)


def _names(actor: Actor) -> list[str]:
    known = known_parties().get(actor.known or "")
    return [actor.label, *actor.aliases, *((*known.aliases, *known.at_home) if known else ())]
