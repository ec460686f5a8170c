"""Gives each claim about captives its pair of sides, its direction and its time, from its own article alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.ledger.cues import BY_FORCE, CONFIRMS, MUTUAL, SUPERLATIVE, WHOLE_WAR
from kg.ledger.reprints import story_of
from kg.link.events import camps_of
from kg.link.exchanges.sides import Pair, Reported, Sides
from kg.link.exchanges.times import Times, is_news
from kg.link.parties import Parties
from kg.records import (
    Actor,
    Article,
    Captivity,
    Claims,
    Event,
    EventKind,
    Function,
    Mention,
    Release,
    ReleaseKind,
    Setting,
    Status,
)
from kg.records.days import day
from kg.records.support import is_guessed

_SETTLED = (Status.COMPLETED, Status.AGREED)


def mentions_in(article: Article, claims: Claims, parties: Parties) -> Iterator[Mention]:
    sides = Sides(claims, parties)
    times = Times(article, claims.releases, sides.exchanges)
    story = story_of(article.text)
    confirming = _confirming(claims)
    reported: list[Reported] = [*sides.exchanges, *_releases(claims), *claims.captivities]
    for claim in reported:
        pair = sides.pair(claim)
        if pair is None:
            continue
        one, other = sorted(pair)
        block = f"{EventKind.EXCHANGE}/{one}--{other}"
        around = [event for event in claims.events if camps_of(event, parties) == [one, other]]
        is_agreed = any(event.status is Status.AGREED for event in around)
        date = times.date(claim)
        related = [event for event in around if _goes_with(event, claim, date.value if date else None)]
        related += [event for event in claims.events if _sets_its_terms(event, claim, pair, parties)]
        yield Mention(
            article=article.id,
            published=article.date,
            local=claim.id,
            key=f"{block}--{claim.id[:10]}",
            block=block,
            event=claim if isinstance(claim, Event) else None,
            release=claim if isinstance(claim, Release) else None,
            captivity=claim if isinstance(claim, Captivity) else None,
            setting=Setting(
                camps=(one, other),
                parties=(pair[one], pair[other]),
                giver=sides.giver(claim, pair),
                status=times.status(claim),
                date=date.value if date else None,
                date_inferred=bool(date and date.inferred),
                lead=is_news(claim),
                deal=is_agreed or _is_mutual(claim, claims.releases, parties),
                truce=any(event.topic == "ceasefire" and event.status is Status.AGREED for event in around),
                confirmed_by=confirming,
                negotiators=_negotiators(claims, pair, parties) if isinstance(claim, Event) and claim.main else (),
                headline=article.title or "",
                publisher=article.publisher,
                story=story,
            ),
            objections=tuple(objection for objection in claims.objections if objection.against == claim.id),
            related=tuple(event.id for event in related),
        )


def amended_mentions(article: Article, claims: Claims, as_placed: Claims, parties: Parties) -> Iterator[Mention]:
    """An amended release stays in its exchange, unless its new sides put it between two other camps."""
    placed = {} if claims == as_placed else {each.local: each for each in mentions_in(article, as_placed, parties)}
    for mention in mentions_in(article, claims, parties):
        before = placed.get(mention.local, mention)
        yield replace(mention, as_read=before) if before != mention and before.block == mention.block else mention


def _releases(claims: Claims) -> Iterator[Release]:
    """Those that could be part of one swap."""
    done = (event for event in claims.events if event.status is Status.COMPLETED and not event.recalled)
    tells_of_a_swap = any(MUTUAL.search(event.evidence.text) for event in done)
    for release in claims.releases:
        is_a_rescue = is_guessed(release) and not tells_of_a_swap and BY_FORCE.search(release.evidence.text)
        if not (is_a_rescue or release.over_many_swaps or _is_over_a_whole_war(release)):
            yield release


def _is_over_a_whole_war(release: Release) -> bool:
    """The cue must be nearer to this number than to any other: "50 went home, making 900 since the war began"."""
    sentence = release.evidence.text
    cue = WHOLE_WAR.search(sentence)
    if release.status is not Status.COMPLETED or not release.quantity or not cue:
        return False
    if release.kind is ReleaseKind.RUNNING_TOTAL:
        return True
    start = max(0, sentence.find(release.words))
    end = start + len(release.words)
    between = sentence[end : cue.start()] if end <= cue.start() else sentence[cue.end() : start]
    is_of_one_day = release.when and day(release.when.value)
    return not (is_of_one_day or SUPERLATIVE.search(sentence[: cue.start()]) or re.search(r"\d", between))


def _is_mutual(claim: Reported, releases: Sequence[Release], parties: Parties) -> bool:
    """Releases announced in both directions in one breath are the terms of a deal."""
    planned = [each for each in releases if each.evidence == claim.evidence and each.status is Status.PLANNED]
    return len({parties.camp(release.by) for release in planned if release.by and release.quantity}) > 1


def _confirming(claims: Claims) -> tuple[Actor, ...]:
    return tuple(dict.fromkeys(each.speaker for each in claims.statements if CONFIRMS.search(each.evidence.text)))


def _negotiators(claims: Claims, pair: Pair, parties: Parties) -> tuple[str, ...]:
    found = set()
    for role in claims.roles:
        side = (role.principal or role.holder).side
        if role.function is Function.NEGOTIATOR and not role.former and side and parties.camp(side) in pair:
            found.add(role.holder.key)
    return tuple(sorted(found))


def _sets_its_terms(event: Event, claim: Reported, pair: Pair, parties: Parties) -> bool:
    """One side may have agreed the swap with a third, such as the other's ally."""
    if event.kind is not EventKind.AGREEMENT or event.status is not Status.AGREED:
        return False
    is_a_term = isinstance(claim, Release) and claim.status is Status.AGREED
    is_on_captives = event.topic == "prisoner" or event.evidence == claim.evidence
    return is_a_term and is_on_captives and len(pair.keys() & camps_of(event, parties)) == 1


def _goes_with(event: Event, claim: Reported, date: str | None) -> bool:
    if event.kind is EventKind.EXCHANGE or isinstance(claim, Captivity):
        return False
    is_only_sought = event.kind is EventKind.AGREEMENT and event.status is not Status.AGREED
    if is_only_sought and claim.status in _SETTLED:
        return False
    if event.evidence == claim.evidence:
        return True
    # With no dates to compare, only the news goes with the article's other events.
    is_same_time = (event.when.value if event.when else None) == date and (date is not None or is_news(claim))
    return event.topic != "peace" and is_same_time
