"""Reconciles the reports of one exchange. `docs/ledger.md` states the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kg.link import reprints
from kg.link.days import span
from kg.link.ledger.direction import Side, direction
from kg.link.ledger.entries import ENTERED, Entry, basis, cite
from kg.records import ActorKind, Links, Mention, ReleaseKind, Status
from kg.records.corrections import Relate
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
    deeds = (m.published for m in mentions if m.where.status is Status.COMPLETED and (m.where.lead or m.where.date))
    first_handover = min(filter(None, deeds), default=None)
    directions = (
        direction(
            (by, to),
            [entry for entry in entries if _giver(entry.mention, sides) is by],
            [m for m in mentions if _giver(m, sides) is by and m.local not in copies.originals],
            links,
            first_handover,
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
        entry = Entry(mention, release, story, voice, relation, bool(release.to and release.to.name not in at_home))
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


def _objections(mentions: Sequence[Mention]) -> Iterator[Opposition]:
    citations: dict[str, list[Citation]] = defaultdict(list)
    for mention in mentions:
        for objection in mention.objections:
            citation = cite(mention, objection, Use.COUNTED, f"opposed {objection.target}")
            citations[objection.objector.label].append(citation)
    return (Opposition(objector=objector, basis=tuple(each)) for objector, each in sorted(citations.items()))
