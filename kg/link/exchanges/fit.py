"""One score for whether a report of a deed tells of a swap that is already known."""

from collections.abc import Mapping

from kg.ledger.cues import ANOTHER_SWAP
from kg.link.exchanges.episodes import Timing
from kg.link.exchanges.profiles import are_alike, largest_by_camp, shared_numbers, shared_people
from kg.link.exchanges.swaps import FEW, Swap, SwapIndex, other_groups, votes_needed
from kg.records.days import Span, gap

# All in days.
OVERNIGHT, FEW_DAYS, WEEK, FEW_WEEKS, MONTH, YEAR = 1, 3, 7, 21, 31, 366

# Chosen on the half of the worked answers that is for tuning.
WEIGHTS = {
    "numbers": 1.0,
    "people": 1.5,
    "other numbers": -0.5,
    "other people": -0.6,
    "other groups": -0.45,
    "far too large": -1.0,
    "well reported": 0.1,
    # For news, by the age of the swap.
    "overnight": 3.0,
    "not yet happened": -2.0,
    "days old": 1.1,
    "a week old": 0.7,
    "weeks old": 0.25,
    "months old": -1.0,
    "years old": -1.8,
    "called another swap": -1.5,
    "news in several articles": -1.2,
    "a total, months later": -0.6,
    # For a recollection with a time.
    "that month": 1.0,
    "that year": 0.6,
    "under its deal": 0.7,
    "another time": -1.0,
    "another time, inferred": -0.4,
    # For a remark with none.
    "the article's own news": 1.0,
    "the sentence before": 0.9,
    "just happened": 0.5,
    "a bare remark": 0.45,
}
_ENOUGH = 0.5
# Further off than this, a swap must share a number or a name to fit.
_REACH = {Timing.DAY: OVERNIGHT, Timing.NEWS: FEW_WEEKS, Timing.PERIOD: 2 * MONTH}
_FAMOUS = 5  # articles
_FAR_LARGER, _FRACTION = 50, 10
# Where no more were freed, reports name them all.
_HANDFUL = 4
Features = Mapping[str, float]


def best(newcomer: Swap, index: SwapIndex) -> Swap | None:
    """The swap that it fits best, if any fits well enough. A tie goes to the one that was founded first."""
    first = newcomer.episodes[0]
    days, reach = newcomer.happened or first.published, _REACH.get(newcomer.timing, YEAR)
    candidates = [
        *index.near(days, reach),
        *index.alike(newcomer, by_number=newcomer.timing is not Timing.DAY or len(newcomer.witnesses) == 1),
        *filter(None, (index.home_of(first.news), index.home_of(first.follows))),
    ]
    possible = [swap for swap in dict.fromkeys(candidates) if _had_begun(swap, newcomer)]
    scores = {swap: _score(_likeness(swap, newcomer)) + _score(_nearness(swap, newcomer, index)) for swap in possible}
    found = max(scores, key=scores.__getitem__, default=None)
    return found if found and scores[found] >= _ENOUGH else None


def _score(features: Features) -> float:
    return sum(WEIGHTS[name] * value for name, value in features.items())


def _had_begun(swap: Swap, newcomer: Swap) -> bool:
    """No report tells of a later deed. Time zones may make it seem to, by a day."""
    published = newcomer.episodes[0].published
    if not published or not swap.happened:
        return True
    is_known_late = swap.timing is Timing.NEWS and newcomer.timing is not Timing.NEWS
    if swap.happened[0] <= published[1] + (WEEK if is_known_late else OVERNIGHT):
        return True
    # A page that was updated may keep its first date.
    people = shared_people(swap.profile.people_freed, newcomer.profile.people_freed, len(swap.witnesses))
    return swap.is_established and people >= _ENOUGH


def _likeness(swap: Swap, newcomer: Swap) -> Features:
    known, new = swap.profile, newcomer.profile
    least = votes_needed(swap, newcomer)
    numbers = shared_numbers(known.numbers, new.numbers, least)
    people = shared_people(known.people_freed, new.people_freed, len(swap.witnesses), least)
    is_of_a_year = newcomer.happened is not None and newcomer.happened[1] - newcomer.happened[0] > MONTH
    are_all_named = max(known.size, new.size) <= _HANDFUL and not is_of_a_year
    # Reports of a large swap also name those who were freed in earlier ones.
    if new.size > FEW and not shared_numbers(known.freed, new.freed):
        people = 0
    in_batches = _is_in_batches(swap, least=2 if swap.is_established else 1)
    # Swaps on two stated days may well be of the same size, but hardly of two odd sizes.
    is_a_lone_echo = numbers > 2 and swap.is_established and len(newcomer.witnesses) == 1
    scale = max(known.size, *largest_by_camp(known.owed.standing()).values(), 0)
    return {
        "numbers": numbers if newcomer.timing is not Timing.DAY or is_a_lone_echo else 0,
        "people": people,
        "other numbers": 0 if in_batches else _directions_at_odds(swap, newcomer, least),
        "other people": bool(are_all_named and known.people_freed and new.people_freed and not people),
        "other groups": other_groups(swap, newcomer),
        "far too large": 0 < _FAR_LARGER * scale < new.size and not new.counting_on,
        "well reported": 1 - 1 / max(1, len(swap.witnesses)),
    }


def _is_in_batches(swap: Swap, least: int) -> bool:
    days = swap.attested_days(least) if swap.timing <= Timing.NEWS else None
    is_spread = days is not None and days[1] - days[0] > OVERNIGHT
    return is_spread or bool(swap.profile.counting_on.attested(least) or swap.still_owed(least))


def _directions_at_odds(swap: Swap, newcomer: Swap, least: int) -> float:
    """For how many of the sides both give numbers that differ. Numbers that are alike count half."""
    ours, theirs = swap.profile.freed.attested(least), newcomer.profile.freed.attested(least)
    known, new = largest_by_camp(ours), largest_by_camp(theirs)
    if swap.profile.people_freed and swap.profile.size <= FEW:
        known = {camp: _HANDFUL for camp in swap.profile.givers if new.get(camp, 0) > _HANDFUL} | known
    numbers = {count for _, count in swap.profile.numbers.attested(least)}
    at_odds = 0.0
    for camp in known.keys() & new.keys():
        counts = {count for giver, count in theirs if giver == camp}
        is_a_part = len(new) == 1 and newcomer.timing is not Timing.DAY and _FRACTION * new[camp] < known[camp]
        if not counts & numbers and not is_a_part:
            at_odds += 0.5 if any(are_alike(count, other) for count in counts for other in numbers) else 1
    return at_odds


def _nearness(swap: Swap, newcomer: Swap, index: SwapIndex) -> Features:
    if newcomer.happened is None:
        return _nearness_of_a_remark(swap, newcomer, index)
    least = votes_needed(swap, newcomer)
    happened, then = swap.attested_days(least), newcomer.attested_days(least)
    if happened is None or then is None:
        return {}
    if newcomer.timing is Timing.NEWS:
        return _nearness_of_news(newcomer, happened, then)
    return _nearness_of_a_time(swap, happened, newcomer, then)


def _nearness_of_news(newcomer: Swap, happened: Span, reported: Span) -> Features:
    apart = gap(happened, reported)
    if apart <= OVERNIGHT:
        return {"overnight": 1, "not yet happened": reported[1] < happened[0]}
    if apart > FEW_WEEKS and newcomer.profile.totals:
        return {"a total, months later": 1}
    ages = {"days old": FEW_DAYS, "a week old": WEEK, "weeks old": FEW_WEEKS, "months old": YEAR}
    deeds = (mention for mention in newcomer.episodes[0].mentions if mention.event or mention.release)
    batches = set(newcomer.profile.freed) - set(newcomer.profile.totals)
    return {
        next((name for name, most in ages.items() if apart <= most), "years old"): 1,
        "a bare remark": apart <= FEW_WEEKS and _is_bare(newcomer),
        "called another swap": any(ANOTHER_SWAP.search(each.claim.evidence.text) for each in deeds) and bool(batches),
        "news in several articles": apart > FEW_DAYS and newcomer.is_established and bool(batches),
    }


def _nearness_of_a_time(swap: Swap, happened: Span, newcomer: Swap, then: Span) -> Features:
    apart = gap(happened, then)
    if apart <= (OVERNIGHT if newcomer.timing is Timing.DAY else FEW_DAYS):
        return {"that month" if then[1] - then[0] <= MONTH or then == happened else "that year": 1}
    is_its_total = apart <= FEW_WEEKS and newcomer.profile.totals and swap.profile.counting_on
    if newcomer.timing is Timing.PERIOD and (is_its_total or (apart <= 2 * MONTH and _has_room(swap, newcomer))):
        return {"under its deal": 1}
    is_inferred = all(mention.where.date_inferred for mention in newcomer.episodes[0].mentions)
    return {"another time, inferred" if is_inferred else "another time": 1}


def _nearness_of_a_remark(swap: Swap, newcomer: Swap, index: SwapIndex) -> Features:
    remark = newcomer.episodes[0]
    age = gap(swap.happened, remark.published) if swap.happened and remark.published else YEAR + 1
    is_its_news = index.home_of(remark.news) is swap
    is_famous = age <= YEAR and len(swap.witnesses) >= _FAMOUS
    return {
        "the article's own news": is_its_news,
        "the sentence before": index.home_of(remark.follows) is swap,
        "just happened": age <= WEEK and not is_its_news,
        "a bare remark": is_famous and age > WEEK and _is_bare(newcomer),
    }


def _is_bare(newcomer: Swap) -> bool:
    return not newcomer.profile.numbers and not newcomer.profile.people_freed


def _has_room(swap: Swap, newcomer: Swap) -> bool:
    owed = swap.still_owed()
    return bool(owed and newcomer.profile.freed) and all(
        count <= owed.get(giver or "", 0) for giver, count in newcomer.profile.freed
    )
