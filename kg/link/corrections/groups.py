"""Merges, splits, moves and drops, applied in their order to the groups that linking found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from kg.link.corrections.active import ActiveCorrections, ends_of
from kg.records import Mention, anchor
from kg.records.corrections import Drop, Merge, Separate
from kg.records.days import gap, span

_DROPPED = "dropped by correction"


@dataclass(eq=False)
class Group:
    mentions: list[Mention]
    is_a_thing: bool = True
    moved_in: set[str] = field(default_factory=set)
    """The keys that a correction brought here. They do not name the thing, so the id of its target stays."""
    reason: str = ""
    """Why it is no thing."""


def regroup(groups: list[Group], corrections: ActiveCorrections) -> list[Group]:
    if not corrections.ties:
        return [group for group in groups if group.mentions]
    here = {anchor(mention.key) for group in groups for mention in group.mentions} & set(corrections.ties)
    relevant = {correction.id for each in here for correction in corrections.ties[each]}
    for group in groups:
        # Somebody whom an analyst enters is a person, whatever their name.
        if group.reason and any(each.actor and each.article in corrections.figures for each in group.mentions):
            group.is_a_thing, group.reason = True, ""
    for correction in corrections.in_force:
        if correction.id not in relevant:
            continue
        found = [_find(groups, end) for end in ends_of(correction)]
        if isinstance(correction, Drop):
            if found[0]:
                found[0][0].is_a_thing = False
                found[0][0].reason = f"{_DROPPED} {correction.id}"
            continue
        if not found[0] or not found[1]:
            continue
        (source, mention), (target, other) = found[0], found[1]
        # An analyst who files something under a thing vouches for it, however weak its reports.
        if target.reason and not target.reason.startswith(_DROPPED):
            target.is_a_thing, target.reason = True, ""
        if isinstance(correction, Separate):
            if source is target:
                groups.append(_split(source, mention, other, correction.article))
        elif source is not target:
            moving = list(source.mentions) if isinstance(correction, Merge) else [mention]
            source.mentions = [each for each in source.mentions if each not in moving]
            target.mentions += moving
            target.moved_in |= {each.key for each in moving}
    return [group for group in groups if group.mentions]


def _find(groups: Sequence[Group], end: Sequence[str]) -> tuple[Group, Mention] | None:
    found = ((group, m) for wanted in end for group in groups for m in group.mentions if anchor(m.key) == wanted)
    return next(found, None)


def _split(group: Group, leaving: Mention, staying: Mention, article: str | None) -> Group:
    """Takes out one article's mentions, else all those that are more like `leaving` than like `staying`."""

    def leaves(mention: Mention) -> bool:
        if mention.key in (leaving.key, staying.key):
            return mention.key == leaving.key
        if article:
            return mention.article == article and not mention.actor
        return _likeness(mention, leaving) > _likeness(mention, staying)

    parted = Group([mention for mention in group.mentions if leaves(mention)])
    group.mentions = [mention for mention in group.mentions if not leaves(mention)]
    return parted


def _likeness(mention: Mention, other: Mention) -> tuple[float, ...]:
    if mention.actor:
        return (fuzz.ratio(mention.key, other.key),)
    days = [span((each.claim.when and each.claim.when.value) or each.published) for each in (mention, other)]
    apart = gap(days[0], days[1]) if days[0] and days[1] else float("inf")
    same_article = mention.article == other.article
    nearness = -abs(mention.claim.evidence.start - other.claim.evidence.start) if same_article else 0
    return mention.block == other.block, -apart, same_article, nearness
