"""How well a newcomer fits an exchange. Each score is 0 where it cannot be that exchange."""

from collections import Counter
from dataclasses import dataclass, field

from kg.link.exchanges.episodes import Episode, Features, Number, Timing, supported
from kg.records import Status
from kg.records.days import Span, gap

# All in days.
OVERNIGHT = 1
BETWEEN_BATCHES = 3
FOLLOW_UP = 7
RETOLD = 21
PROPOSAL_LAPSES = 30
DEAL_LAPSES = 90
YEAR = 366
# A swap of more people than this is not the deal that was proposed for one or two of them.
FEW = 20


@dataclass(eq=False)
class Swap:
    """An exchange in the making."""

    episodes: list[Episode]
    features: Features = field(default_factory=Features)
    happened: Span | None = None
    discussed: Span | None = None

    @classmethod
    def of(cls, episode: Episode) -> "Swap":
        swap = cls([episode])
        swap.features.update(episode.features)
        if episode.timing is Timing.PENDING:
            swap.discussed = episode.days
        else:
            swap.happened = episode.days
        return swap

    def absorb(self, other: "Swap") -> None:
        # A report that only follows up must not stretch the swap towards the next one.
        timing = other.episodes[0].timing
        news = timing is Timing.NEWS and other.features.freed.keys() - self.features.freed.keys()
        if timing is Timing.DAY or news or not self.happened:
            self.happened = _both(self.happened, other.happened)
        self.discussed = _both(self.discussed, other.discussed)
        self.episodes += other.episodes
        self.features.update(other.features)

    def began_by(self, day: int) -> bool:
        """Without a stated day, it happened at some time before its first news."""
        if self.happened is None or self.happened[0] > day + OVERNIGHT:
            return False
        stated = (episode.timing is not Timing.NEWS and episode.days == self.happened for episode in self.episodes)
        return self.happened[0] <= day or not any(stated)

    @property
    def is_an_exchange(self) -> bool:
        """A release in one direction alone is no exchange."""
        mentions = [mention for episode in self.episodes for mention in episode.mentions]
        counts_or_names = any(m.release and (m.release.quantity or m.release.named) for m in mentions)
        if self.episodes[0].timing is Timing.ASIDE and not counts_or_names:
            return False  # A passing "swap" with no time, number or name could be any.
        givers = {mention.where.giver for mention in mentions if mention.release} - {None}
        return len(givers) > 1 or any(m.event or (m.release and m.release.both_ways) for m in mentions)

    @property
    def is_done(self) -> bool:
        return self.happened is not None or (self.episodes[0].timing is not Timing.PENDING and self.episodes[0].is_done)

    def in_batches_since(self, period: Span) -> bool:
        """Whether its deal was open then, before the first handover that is known."""
        if not (self.discussed and self.happened) or period[1] - period[0] > PROPOSAL_LAPSES:
            return False
        return self.discussed[0] <= period[1] <= self.happened[1] and self.still_owes

    @property
    def in_batches(self) -> bool:
        return self.features.serial or self.still_owes

    @property
    def left(self) -> dict[str, int]:
        """For each camp under a deal, the most that it can still owe."""
        freed = _most(self.features.freed)
        return {camp: owed - freed.get(camp, 0) for camp, owed in _most(self.features.owed).items()}

    def has_room_for(self, new: "Swap") -> bool:
        """Whether its open deal can hold those numbers: as a batch or, where no day is stated, as the total so far."""
        room = self.left if new.episodes[0].timing is Timing.DAY else _most(self.features.owed)
        return self.still_owes and all(count <= room.get(giver or "", count) for giver, count in new.features.freed)

    @property
    def still_owes(self) -> bool:
        """A swap that fell a tenth short of its plan is over all the same."""
        left = self.left
        return any(giver and 10 * left[giver] > count for giver, count in supported(self.features.owed))


def other_parties(swap: Swap, new: Swap) -> bool:
    """Two groups of one camp make their own deals, unless a report or a number ties them together."""
    ours, theirs = swap.features.parties, new.features.parties
    if not ours or not theirs or ours & theirs or by_features(swap, new):
        return False
    return not (swap.happened and new.happened and gap(swap.happened, new.happened) <= OVERNIGHT)


def same_day(swap: Swap, new: Swap) -> float:
    assert swap.happened and new.happened
    apart = gap(swap.happened, new.happened)
    return 1 / (1 + apart) if apart <= OVERNIGHT else 0


def follow_up(swap: Swap, new: Swap) -> float:
    """News of a swap that gives no day. It was published on the days `new.happened`."""
    assert swap.happened and new.happened
    apart = gap(swap.happened, new.happened)
    if swap.happened[0] > new.happened[1] + OVERNIGHT:
        return 0
    numbers = swap.features.shared_numbers(new.features)
    adds_nothing = not new.features.freed or not swap.features.freed or numbers >= 0.5
    if apart <= OVERNIGHT or (apart <= FOLLOW_UP and adds_nothing and not _other_captives(swap, new)):
        # A swap of the next day can be the subject only by a difference of time zones.
        return (2 if swap.happened[0] > new.happened[1] else 3) + numbers + 1 / (1 + apart)
    same_people = swap.features.shared_captives(new.features) >= 1
    if (
        apart <= RETOLD
        and by_features(swap, new, enough=0.3 if new.features.freed.keys() <= swap.features.freed.keys() else 0.7)
    ) or (apart <= YEAR and same_people):
        return 1 + 1 / (1 + apart)
    # Talk of "the swap" that names nobody and counts nothing founds no second one.
    return 1 / (1 + apart) if apart <= RETOLD and not new.features.freed and not new.features.captives else 0


def outcome(swap: Swap, proposal: Swap) -> float:
    """A proposal belongs to the swap under way, else to the one that carried it out, else to later talk of it."""
    assert proposal.discussed
    first_heard = min(days[0] for days in (swap.happened, swap.discussed) if days)
    numbers = swap.features.shared_numbers(proposal.features)
    people = swap.features.shared_captives(proposal.features) if swap.features.size <= FEW else 0
    if swap.happened:
        apart = gap(swap.happened, proposal.discussed)
        if swap.happened[0] <= proposal.discussed[1]:
            if apart <= BETWEEN_BATCHES:
                return 2 + numbers + people if numbers or not proposal.features.owed or swap.in_batches else 0.5
            goes_on = (numbers >= 1 and swap.in_batches and apart <= DEAL_LAPSES) or (
                people >= 1 and apart <= FOLLOW_UP
            )
            return 0.4 / apart if goes_on else 0
    else:
        apart = first_heard - proposal.discussed[1]
    silence = first_heard - proposal.discussed[1]
    if apart <= YEAR and (numbers >= 1 or people >= 0.7):
        return 1 + numbers + people + 1 / (2 + abs(apart))
    if _other_captives(swap, proposal) or (proposal.features.captives and swap.features.size > FEW and apart > RETOLD):
        return 0
    if proposal.features.owed and swap.happened and apart > DEAL_LAPSES and not swap.features.serial:
        return 0
    patience = DEAL_LAPSES if proposal.features.owed else PROPOSAL_LAPSES
    # With no names to tell it apart, a proposal is carried out by the next swap.
    next_swap = swap.happened and not proposal.features.captives and apart <= YEAR // 2
    return 1 / (2 + abs(apart)) if next_swap or (silence <= patience and apart <= YEAR) else 0


def _revises(swap: Swap, proposal: Swap) -> bool:
    """Terms of a like size, agreed while a deal is being carried out, are that deal's."""
    old, new = _most(swap.features.owed), _most(proposal.features.owed)
    alike = (3 * min(count, old.get(camp, 0)) >= 2 * max(count, old.get(camp, 0)) for camp, count in new.items())
    soon = swap.happened and proposal.discussed and gap(swap.happened, proposal.discussed) <= PROPOSAL_LAPSES
    return bool(soon and new) and swap.still_owes and all(alike)


def retelling(swap: Swap, new: Swap) -> float:
    """News with no day of its own, whose every number an earlier swap turns out to have, is that swap."""
    if not swap.happened or not new.happened or any(episode.timing is Timing.DAY for episode in new.episodes):
        return 0
    apart = gap(swap.happened, new.happened)
    told = (mention for mention in new.episodes[0].mentions if mention.release)
    if all(mention.where.status is not Status.COMPLETED for mention in told):
        # Only the bare word "swap" says that it happened, which is too little to tell it from one of the same people.
        people = swap.features.shared_captives(new.features) if swap.features.size <= FEW else 0
        return people if people >= 0.7 and apart <= YEAR else 0
    counts = {count for _, count in new.features.freed}
    repeats = counts and counts <= {count for _, count in swap.features.numbers} and not _other_captives(swap, new)
    return 1 / (1 + apart) if repeats and apart <= RETOLD and not swap.in_batches else 0


def dwarfs(new: Swap, swap: Swap) -> bool:
    """A thousand freed, in a report of two, are those of another time."""
    scale = max(count for _, count in (*supported(swap.features.freed), *supported(swap.features.owed), (None, 0)))
    return 0 < 50 * scale < new.features.size and not new.features.serial


def next_batch(swap: Swap, new: Swap) -> float:
    """Handovers days or weeks apart are one exchange only where a deal or a running count ties them."""
    if not new.happened:
        return _revises(swap, new)
    if not swap.happened or Timing.PERIOD in (swap.episodes[0].timing, new.episodes[0].timing):
        return 0
    apart = gap(swap.happened, new.happened)
    one_deal = any(
        count > max(FEW, swap.features.size // 2) or swap.still_owes
        for _, count in supported(swap.features.owed) & supported(new.features.owed)
    )
    if one_deal and apart <= DEAL_LAPSES and (swap.in_batches or new.in_batches):
        return 3
    if swap.has_room_for(new) and not new.features.owed and apart <= DEAL_LAPSES:
        return 2
    both_counted = all(len(each.features.givers - {None}) == 2 for each in (swap, new))
    if any(each.features.tallied or each.features.owed for each in (swap, new)) and (swap.in_batches or new.in_batches):
        counts_on = swap.still_owes or (new.features.serial and (swap.features.serial or swap.features.owed))
        return 1 if apart <= (FOLLOW_UP if counts_on or not both_counted else BETWEEN_BATCHES) else 0
    return 1 if apart <= BETWEEN_BATCHES and not both_counted else 0


def by_features(swap: Swap, new: Swap, enough: float = 1) -> float:
    points = swap.features.shared_numbers(new.features) + swap.features.shared_captives(new.features)
    return points if points >= enough else 0


def _other_captives(swap: Swap, new: Swap) -> bool:
    ours, theirs = swap.features.captives, new.features.captives
    return bool(ours and theirs and not ours & theirs and max(swap.features.size, new.features.size) <= FEW)


def _most(numbers: Counter[Number]) -> dict[str, int]:
    return dict(sorted((giver, count) for giver, count in supported(numbers) if giver))


def _both(one: Span | None, other: Span | None) -> Span | None:
    return (min(one[0], other[0]), max(one[1], other[1])) if one and other else one or other
