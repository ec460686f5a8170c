"""Reconciles the reports of one exchange. `docs/ledger.md` states the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kg.ledger import captives, reprints
from kg.ledger.cues import OTHERS
from kg.ledger.direction import Side, direction
from kg.ledger.entries import ENTERED, Entry, basis, cite
from kg.records import ActorKind, Links, Mention, ReleaseKind, Status
from kg.records.corrections import Relate
from kg.records.days import span
from kg.records.ledger import Citation, Ledger, Opposition, Use

__all__ = ["ENTERED", "Side", "draw_up"]


def draw_up(
    ledger_id: str,
    label: str,
    sides: tuple[Side, Side],
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    as_of: str | None,
) -> Ledger:
    # In an order that rests on dates and words, so that no figure depends on an article's id.
    mentions = sorted(
        (mention for mention in mentions if _published_by(mention, as_of)),
        key=lambda m: (m.published or "~", m.where.story, m.claim.evidence, m.claim.words, m.key),
    )
    copies = reprints.find(mentions)
    entries = list(_entries(mentions, sides, links, relations, copies))
    _set_aside_misdirected(entries, sides)
    deeds = (m.published for m in mentions if m.where.status is Status.COMPLETED and (m.where.lead or m.where.date))
    first_handover = min(filter(None, deeds), default=None)
    happened = first_handover or any(m.where.lead and m.where.status is Status.COMPLETED for m in mentions)
    for entry in entries:
        remark = not (entry.count or entry.mention.where.lead or entry.mention.where.date or entry.reason)
        too_early = not happened or (entry.mention.published or "~") < (first_handover or "")
        if remark and too_early and entry.release.status is Status.COMPLETED:
            entry.rule(Use.SET_ASIDE, "a passing remark with no number or date, before any handover was reported")
    own = [mention for mention in mentions if mention.local not in copies.originals]
    people = list(captives.named(own, links, first_handover, lambda mention: _giver(mention, sides)))
    directions = (
        direction(
            (by, to),
            [entry for entry in entries if _giver(entry.mention, sides) is by],
            captives.still_held([mention for mention in own if _giver(mention, sides) is by]),
            [captive for holder, captive in people if holder is by],
        )
        for by, to in (sides, sides[::-1])
    )
    return Ledger(
        id=ledger_id,
        label=label,
        as_of=as_of,
        directions=tuple(sorted(directions, key=lambda each: each.by)),
        objections=tuple(_objections(mentions)),
        set_aside=basis(entry for entry in entries if _giver(entry.mention, sides) is None),
    )


def _published_by(mention: Mention, as_of: str | None) -> bool:
    published, limit = span(mention.published), span(as_of)
    return limit is None or (published is not None and published[1] <= limit[1])


def _giver(mention: Mention, sides: tuple[Side, Side]) -> Side | None:
    """A correction may bring in a release between other camps; the camp that it has in common gives its direction."""
    giver = mention.where.giver
    taker = next((camp for camp in mention.where.camps if camp != giver), None) if giver else None
    giving = next((side for side in sides if giver in side.members), None)
    return giving or next((by for by, to in (sides, sides[::-1]) if taker in to.members), None)


def _entries(
    mentions: Sequence[Mention],
    sides: tuple[Side, Side],
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    copies: reprints.Reprints,
) -> Iterator[Entry]:
    present = {mention.local for mention in mentions}
    at_home = sides[0].members | sides[1].members
    first_to_say: dict[str, str] = {}
    for mention in mentions:
        if (release := mention.release) is None:
            continue
        story = copies.first_printing[mention.article]
        # A long sentence that two stories share was written once.
        sentence = release.evidence.text
        voice = first_to_say.setdefault(sentence, story) if len(sentence) > 120 else story
        if release.source and release.source.kind is not ActorKind.ANONYMOUS:
            voice = links(mention.article)[release.source.key]
        relation = relations.get(release.id)
        relation = relation if relation and relation.other in present else None
        abroad = bool(release.to and not release.to_inferred and release.to.name not in at_home)
        entry = Entry(mention, release, story, voice, relation, abroad, _named_beside(mention, mentions))
        if relation and relation.action != "additional-to":
            ruled = relation.action.replace("-", " ")
            entry.rule(Use.SET_ASIDE, f"{ruled} {relation.other}, by correction {relation.id}: {relation.reason}")
        elif mention.local in copies.originals and not relation and not entry.entered:
            entry.rule(Use.SET_ASIDE, f"a reprint of {copies.originals[mention.local].article}")
        elif release.kind is ReleaseKind.RATE:
            entry.rule(Use.SET_ASIDE, "a rate, not a number of people")
        elif release.both_ways:
            entry.rule(Use.SET_ASIDE, "counts both directions together")
        elif _giver(mention, sides) is None:
            entry.rule(Use.SET_ASIDE, "the article does not say who freed them")
        yield entry


def _named_beside(mention: Mention, mentions: Sequence[Mention]) -> int:
    """One, for "Ana Ferrer and three others"."""
    claim = mention.claim
    if not OTHERS.search(claim.words):
        return 0

    def passage(each: Mention) -> tuple[object, ...]:
        return each.article, each.claim.evidence, each.where.giver, each.where.status

    before = claim.evidence.text.partition(claim.words)[0]
    beside = [other.release for other in mentions if other.release and passage(other) == passage(mention)]
    beside = [release for release in beside if release.words in before]
    # After an earlier number, the names are of people whom that one counts.
    return 0 if any(r.quantity for r in beside) else len({person.name for r in beside for person in r.named})


def _set_aside_misdirected(entries: Sequence[Entry], sides: tuple[Side, Side]) -> None:
    """A guessed direction gives way where other reports state the opposite one for the same number."""
    stated: dict[tuple[Side | None, int], set[str]] = defaultdict(set)
    both: set[tuple[str, Side | None, int]] = set()
    for entry in entries:
        giver, release = _giver(entry.mention, sides), entry.release
        both.add((entry.story, giver, entry.value))
        if release.by and not release.by_inferred and release.status is Status.COMPLETED:
            stated[giver, entry.value].add(entry.story)
    counted = {giver for (giver, value), stories in stated.items() if value and stories}
    for entry in entries:
        giver, release = _giver(entry.mention, sides), entry.release
        other = sides[giver is sides[0]]
        # Small numbers recur by chance, and an even swap has one number for both directions.
        opposite = len(stated[other, entry.value]) >= (1 if entry.value >= 10 else 2)
        uneven = (release.to_inferred or giver in counted) and (entry.story, other, entry.value) not in both
        if entry.value and release.by_inferred and opposite and uneven and not stated[giver, entry.value]:
            why = f"its direction is a guess, and other reports give this number as freed by {other.label}"
            entry.rule(Use.SET_ASIDE, entry.reason or why)


def _objections(mentions: Sequence[Mention]) -> Iterator[Opposition]:
    citations: dict[str, list[Citation]] = defaultdict(list)
    for mention in mentions:
        for objection in mention.objections:
            citation = cite(mention, objection, Use.COUNTED, f"opposed {objection.target}")
            citations[objection.objector.label].append(citation)
    return (Opposition(objector=objector, basis=tuple(each)) for objector, each in sorted(citations.items()))
