"""Places the reports that state no day. Each retells a handover, sums several up, or is news of another."""

from collections.abc import Sequence

from kg.ledger.entries import Entry, sources
from kg.ledger.handovers.occasions import OVERNIGHT, Occasion
from kg.ledger.handovers.scale import Scale
from kg.records.ledger import Use

# With no deal in view, news with another number that comes more days later than this retells the handover.
_NEXT_BATCH = 3
_WEEK = 7
# A number of this many times the largest batch sums several up.
_SEVERAL = 1.5


def add(entries: Sequence[Entry], occasions: list[Occasion], scale: Scale) -> list[Entry]:
    """Adds to `occasions`, and gives back the entries that sum several up."""
    sums = []
    for entry in sorted(entries, key=_surest_first):
        earlier = _by_then(entry, occasions)
        home = _with_its_day_or_number(entry, earlier, scale)
        if home is None and _sums_up(entry, earlier, scale):
            sums.append(entry)
            continue
        home = home or _told_differently(entry, earlier, scale)
        if home:
            home.entries.append(entry)
            if len(earlier) > 1 and entry.day != home.day and not (entry.news and _is_fresh(home, entry)):
                home.hearsay.add(entry)
        elif occasions and (entry.release.part or not (entry.news or entry.count)):
            entry.rule(Use.SET_ASIDE, "a passing remark that fits no handover")
        else:
            may_overlap = _may_overlap(entry, earlier, scale)
            occasions.append(Occasion(entry.until, entry.day is not None, [entry], may_overlap=may_overlap))
    return sums


def _surest_first(entry: Entry) -> tuple[bool, bool, bool, int, bool, int]:
    is_whole = entry.count is not None and not entry.release.part
    day = entry.day or entry.published
    return not is_whole, not entry.day, day is None, day or 0, not entry.mention.where.lead, -entry.value


def _by_then(entry: Entry, occasions: Sequence[Occasion]) -> list[Occasion]:
    """Those that it could be reporting, latest last."""

    def had_happened(occasion: Occasion) -> bool:
        limit = entry.until if occasion.is_dated else entry.published
        return not limit or not occasion.is_after(limit + OVERNIGHT)

    def order(occasion: Occasion) -> tuple[bool, int]:
        return bool(occasion.day and not occasion.is_after(entry.published)), occasion.day or 0

    return sorted(filter(had_happened, occasions), key=order)


def _with_its_day_or_number(entry: Entry, earlier: Sequence[Occasion], scale: Scale) -> Occasion | None:
    """Of several with its number, news means the latest, and a recollection the one for which most give it."""
    if entry.ruled("additional-to"):
        return None
    for occasion in earlier:
        if occasion.is_dated and occasion.day == entry.day:
            return occasion
    giving = [each for each in reversed(earlier) if each.gives(entry) and not _is_one_more(entry, each, scale)]
    if entry.news:
        return next(iter(giving), None)
    return max(giving, key=lambda occasion: sources(occasion.giving(entry.value)), default=None)


def _is_one_more(entry: Entry, occasion: Occasion, scale: Scale) -> bool:
    """Whether it is a further batch of the same size."""
    age = _age(occasion, entry) or 0
    if entry.day and entry.news and age >= _WEEK and scale.has_room_for(occasion.size, entry.value, 1):
        return True
    if not entry.additional:
        return False
    # "Another 20" may also be how a second article, or the same one further down, tells of this batch.
    if age <= OVERNIGHT and entry.story not in occasion.stories:
        return False
    was_another_too = any(other.additional for other in occasion.entries)
    return not was_another_too or (age > OVERNIGHT and entry.mention.where.lead)


def _sums_up(entry: Entry, earlier: Sequence[Occasion], scale: Scale) -> bool:
    """A number well above any batch so far is their total, unless the deal has room for it as news."""
    totals = scale.totals_before(entry)
    sizes = list(filter(None, (occasion.size for occasion in earlier))) or sorted(totals)[-1:]
    if entry.additional or entry.release.final or entry.entered or not sizes:
        return False
    if entry.news and scale.has_room_for(entry.value, max([sum(sizes), *totals])):
        return False
    if len(sizes) == 1:
        is_fresh = any(_is_fresh(occasion, entry) for occasion in earlier if occasion.size)
        # It is then a rival count of the only handover.
        if scale.agreed <= sizes[0] or (is_fresh and scale.has_room_for(entry.value)):
            return False
    return entry.value >= _SEVERAL * max(sizes) or entry.value == sum(sizes)


def _told_differently(entry: Entry, earlier: Sequence[Occasion], scale: Scale) -> Occasion | None:
    """The occasion of which it is another account, although its number differs or is missing."""
    if not earlier or entry.ruled("additional-to") or entry.release.final:
        return None
    latest = earlier[-1]
    own = [occasion for occasion in earlier if entry.story in occasion.stories]
    is_recalled = entry.period is not None and entry.day is None
    if entry.additional and entry.count and not is_recalled:
        # "Two more" go with the batch that their own article reports.
        news = [each for each in own if each.day == entry.published or not each.is_dated or entry.abroad]
        return news[-1] if news else None
    age = _age(latest, entry)
    if entry.news and age is not None and (entry.day or not own):
        return None if _is_the_next_batch(entry, earlier, age, scale) else latest
    if entry.count is None:
        return own[-1] if own else latest
    is_one_of_several = scale.agreed or len(earlier) > 1 or latest.entries[0].additional
    if age is None and not own and is_one_of_several:
        return None  # An undated article could be of any.
    # A remark is about a handover that is big enough to hold it.
    return next((each for each in reversed([*earlier, *own]) if each.size >= entry.value), latest)


def _is_the_next_batch(news: Entry, earlier: Sequence[Occasion], age: int, scale: Scale) -> bool:
    latest = earlier[-1]
    if news.count is None or news.release.part:
        return age > OVERNIGHT and scale.is_still_owed
    if scale.agreed > max(latest.size, news.value) or len(earlier) > 1:
        is_surely_later = news.day is not None or not latest.is_dated
        return age > OVERNIGHT or (age == OVERNIGHT and is_surely_later)
    return OVERNIGHT < age <= _NEXT_BATCH


def _may_overlap(entry: Entry, earlier: Sequence[Occasion], scale: Scale) -> bool:
    """With no stated day, it is surely of other people only if it says so, or comes under a deal."""
    if entry.ruled("additional-to"):
        return False
    if entry.published is None or entry.release.final:
        return True
    counted = [occasion for occasion in earlier if occasion.counted]
    is_on_their_heels = not entry.day and any(_is_fresh(occasion, entry) for occasion in counted)
    return not entry.additional and (is_on_their_heels or bool(counted and not scale.agreed))


def _age(occasion: Occasion, entry: Entry) -> int | None:
    """The days from the occasion to the entry."""
    day = entry.day or entry.published
    return day - occasion.day if day and occasion.day else None


def _is_fresh(occasion: Occasion, entry: Entry) -> bool:
    age = _age(occasion, entry)
    return age is not None and abs(age) <= OVERNIGHT
