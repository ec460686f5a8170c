"""Makes an entry of each release, and sets aside those that cannot count, whatever the others say of the number."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kg.ledger.cues import ALONGSIDE, OTHERS
from kg.ledger.entries import Entry, sources
from kg.ledger.reprints import Reprints
from kg.ledger.sides import Sides
from kg.records import ActorKind, Links, Mention, Release, ReleaseKind, Status
from kg.records.corrections import Relate
from kg.records.days import Span, day, gap
from kg.records.ledger import Use

# A sentence of more characters than this was written once, however many stories carry it.
_OWN_WORDS = 120
# A date with this many times fewer sources than the leading one, and over so many days from it, is misread.
_OUTVOTED, _SEASON = 3, 120
# The first reports of a handover are outvoted if those of the same days that know of none are twice as many, and so
# many more.
_SILENT = 3
# Smaller numbers recur by chance.
_TELLING = 10


def entries(
    mentions: Sequence[Mention],
    sides: Sides,
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    copies: Reprints,
) -> list[Entry]:
    found = list(_entries(mentions, sides, links, relations, copies))
    for entry in found:
        entry.rule(Use.SET_ASIDE, _fault(entry, sides, copies) or "")
    deeds = [entry for entry in found if entry.release.status is Status.COMPLETED and not entry.reason]
    _set_aside_misdirected(found, sides)
    _forget_outvoted_dates(deeds)
    _set_aside_premature(deeds, mentions, copies)
    return found


def first_report_of_a_handover(mentions: Sequence[Mention]) -> str | None:
    deeds = [mention for mention in mentions if mention.where.status is Status.COMPLETED]
    return min((each.published for each in deeds if each.published and _is_placed(each)), default=None)


def _entries(
    mentions: Sequence[Mention],
    sides: Sides,
    links: Callable[[str], Links],
    relations: Mapping[str, Relate],
    copies: Reprints,
) -> Iterator[Entry]:
    present = {mention.local for mention in mentions}
    first_to_say: dict[str, str] = {}
    together: dict[object, list[Release]] = defaultdict(list)
    for mention in mentions:
        if mention.release:
            together[_passage(mention)].append(mention.release)
    for mention in mentions:
        release = mention.release
        if release is None:
            continue
        story = voice = copies.first_printing[mention.article]
        if release.source and release.source.kind is not ActorKind.ANONYMOUS:
            voice = links(mention.article).get(release.source.key, release.source.key)
        elif len(release.evidence.text) > _OWN_WORDS:
            voice = first_to_say.setdefault(release.evidence.text, story)
        relation = relations.get(release.id)
        yield Entry(
            mention=mention,
            release=release,
            story=story,
            voice=voice,
            relation=relation if relation and relation.other in present else None,
            abroad=bool(release.to and not release.to_inferred and not sides.include(release.to.name)),
            named_beside=_named_beside(release, together[_passage(mention)]),
            dead_among=_dead_among(release, together[_passage(mention)]),
            confirmed_by=frozenset(_confirming(mention, release, links(mention.article))),
        )


def _confirming(mention: Mention, release: Release, linked: Links) -> Iterator[str]:
    """An official whose side this article does not give has the one that the others do, which is in their id."""
    officials = mention.where.confirmed_by if mention.where.lead else ()
    for speaker in filter(None, (release.source, *officials)):
        yield speaker.side.name if speaker.side else linked.get(speaker.key, "").partition("--")[2]


def _passage(mention: Mention) -> object:
    return mention.article, mention.claim.evidence, mention.where.giver, mention.where.status


def _named_beside(release: Release, together: Sequence[Release]) -> int:
    """One, for "Ana Ferrer and three others"."""
    number = release.quantity.wording if release.quantity else ""
    before, _, after = release.evidence.text.partition(release.words if number in release.words else number or "§")
    if not OTHERS.search(" ".join([*release.words.split(), *after.split()[:1]])):
        return 0
    # After an earlier number, the names are of people whom that one counts.
    if any(other.quantity and other.words in before for other in together):
        return 0
    people = {person for other in together for person in other.named}
    earlier = {person.name for person in people if person.label.split()[-1] in before}
    return len(earlier) or int(bool(ALONGSIDE.search(before)))


def _dead_among(release: Release, together: Sequence[Release]) -> int:
    """Eight, for "33 hostages, eight of them dead"."""
    if release.bodies or release.part or not release.quantity:
        return 0
    dead = sum(each.quantity.value or 0 for each in together if each.bodies and each.part and each.quantity)
    return dead if dead < (release.quantity.value or 0) else 0


def _fault(entry: Entry, sides: Sides, copies: Reprints) -> str | None:
    relation, release = entry.relation, entry.release
    if relation and relation.action != "additional-to":
        return f"{relation.action.replace('-', ' ')} {relation.other}, by correction {relation.id}: {relation.reason}"
    if release.id in copies.originals and not relation and not entry.is_corrected:
        return f"a reprint of {copies.originals[release.id].article}"
    if release.kind is ReleaseKind.RATE:
        return "a rate, not a number of people"
    if release.both_ways:
        return "counts both directions together"
    if sides.giver(entry.mention) is None:
        return "the article does not say who freed them"
    as_read = entry.mention.as_read.release if entry.mention.as_read else release
    if entry.abroad and release.to and as_read and as_read.to != release.to:
        return f"freed to {release.to.label} by a correction, and so to neither side"
    return None


def _set_aside_misdirected(found: Sequence[Entry], sides: Sides) -> None:
    """A guessed direction gives way where other reports state the opposite one for the same number."""
    stating: dict[tuple[object, int], set[str]] = defaultdict(set)
    giving: dict[tuple[object, int], set[str]] = defaultdict(set)
    for entry in found:
        number, release = (sides.giver(entry.mention), entry.value), entry.release
        giving[number].add(entry.story)
        if entry.value and release.by and not release.by_inferred and release.status is Status.COMPLETED:
            stating[number].add(entry.story)
    counted = {giver for giver, _ in stating}
    for entry in found:
        giver = sides.giver(entry.mention)
        if not giver or not entry.release.by_inferred or entry.reason or stating.get((giver, entry.value)):
            continue
        other = sides.opposite(giver)
        is_contradicted = len(stating.get((other, entry.value), ())) >= (1 if entry.value >= _TELLING else 2)
        # An even swap has one number for both directions.
        is_uneven = (entry.release.to_inferred or giver in counted) and entry.story not in giving[other, entry.value]
        if is_contradicted and is_uneven:
            reason = f"its direction is a guess, and other reports give this number as freed by {other.label}"
            entry.rule(Use.SET_ASIDE, reason)


def _forget_outvoted_dates(deeds: Sequence[Entry]) -> None:
    """A report that is plainly of this exchange, and puts it in another season than most do, still has its vote."""
    by_date: dict[Span, list[Entry]] = defaultdict(list)
    for entry in deeds:
        if entry.period:
            by_date[entry.period].append(entry)
    votes = {
        period: sources(e for near in by_date if not gap(near, period) for e in by_date[near]) for period in by_date
    }
    most = max(votes.values(), default=0)
    attested = [period for period in by_date if _OUTVOTED * votes[period] > most]
    for period, reports in by_date.items():
        if all(gap(period, other) > _SEASON for other in attested):
            for entry in reports:
                entry.period = entry.period if entry.is_corrected else None


def _set_aside_premature(deeds: Sequence[Entry], mentions: Sequence[Mention], copies: Reprints) -> None:
    """Announcements are often misread as deeds."""
    stories_on: dict[int | None, set[str]] = defaultdict(set)
    for mention in mentions:
        stories_on[day(mention.published)].add(copies.first_printing[mention.article])
    by_day: dict[int, list[Entry]] = defaultdict(list)
    for entry in deeds:
        if entry.day or (entry.news and entry.published):
            by_day[entry.day or entry.published or 0].append(entry)
    for today, reports in sorted(by_day.items()):
        silent = (stories_on[today] | stories_on[today + 1]) - {entry.story for entry in reports}
        if len(silent) < 2 * sources(reports) + _SILENT or any(entry.is_corrected for entry in reports):
            break
        for entry in reports:
            entry.rule(Use.SET_ASIDE, "the other reports of those days know of no handover yet")
    placed = [entry for entry in deeds if not entry.reason and _is_placed(entry.mention)]
    first = min((entry.published for entry in placed if entry.published), default=0)
    for entry in deeds:
        is_a_remark = not _is_placed(entry.mention) and entry.release.kind is ReleaseKind.GROUP
        if is_a_remark and entry.published and entry.published < first and any(each.day for each in placed):
            entry.rule(Use.SET_ASIDE, entry.reason or "a passing remark, published before any handover was reported")


def _is_placed(mention: Mention) -> bool:
    return bool(mention.where.lead or mention.where.date)
