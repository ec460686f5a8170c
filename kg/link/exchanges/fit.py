"""How well a newcomer fits an exchange. Each score is 0 where it cannot be that exchange."""

from dataclasses import dataclass, field

from kg.link.days import Span, gap
from kg.link.exchanges.episodes import Episode, Marks, Timing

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
    marks: Marks = field(default_factory=Marks)
    happened: Span | None = None
    discussed: Span | None = None

    @classmethod
    def of(cls, episode: Episode) -> "Swap":
        swap = cls([episode])
        swap.marks.update(episode.marks)
        if episode.timing is Timing.PENDING:
            swap.discussed = episode.days
        else:
            swap.happened = episode.days
        return swap

    def absorb(self, other: "Swap") -> None:
        # A report that only follows up must not stretch the swap towards the next one.
        timing = other.episodes[0].timing
        news = timing is Timing.NEWS and other.marks.freed - self.marks.freed
        if timing is Timing.DAY or news or not self.happened:
            self.happened = _both(self.happened, other.happened)
        self.discussed = _both(self.discussed, other.discussed)
        self.episodes += other.episodes
        self.marks.update(other.marks)

    def began_by(self, day: int) -> bool:
        if self.happened:
            return self.happened[0] <= day
        return self.episodes[0].timing is Timing.ASIDE

    def only_from(self, article: str) -> bool:
        return all(episode.mentions[0].article == article for episode in self.episodes)

    @property
    def is_an_exchange(self) -> bool:
        """A release in one direction alone is no exchange."""
        mentions = [mention for episode in self.episodes for mention in episode.mentions]
        givers = {mention.where.giver for mention in mentions if mention.release} - {None}
        return len(givers) > 1 or any(m.event or (m.release and m.release.both_ways) for m in mentions)

    @property
    def in_batches(self) -> bool:
        return self.marks.serial or self.still_owes

    @property
    def still_owes(self) -> bool:
        freed = self.marks.freed
        return any(owed > sum(n for by, n in freed if by == giver) for giver, owed in self.marks.owed if giver)


def other_parties(swap: Swap, new: Swap) -> bool:
    """Two groups of one camp make their own deals, unless a report or a number ties them together."""
    ours, theirs = swap.marks.parties, new.marks.parties
    if not ours or not theirs or ours & theirs or by_marks(swap, new):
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
    marks = by_marks(swap, new, enough=0.5 if apart <= BETWEEN_BATCHES else 1)
    if marks and (apart <= RETOLD or (apart <= YEAR and swap.marks.captives & new.marks.captives)):
        return 2 + marks
    adds_nothing = not new.marks.freed or not swap.marks.freed or new.marks.freed <= swap.marks.freed
    return 1 / (1 + apart) if apart <= OVERNIGHT or (apart <= FOLLOW_UP and adds_nothing) else 0


def recollection(swap: Swap, new: Swap) -> float:
    """A swap of some month or year is one known from then, if their sizes allow it."""
    if not swap.happened or not new.happened or gap(swap.happened, new.happened):
        return 0
    if marks := by_marks(swap, new, enough=0.3):
        return 2 + marks
    if new.happened[1] - new.happened[0] > PROPOSAL_LAPSES and swap.happened != new.happened:
        return 0
    small, large = sorted((swap.marks.size, new.marks.size))
    alike = not small or 3 * small >= 2 * large or swap.in_batches
    return 1 - 1 / (1 + len(swap.episodes)) if alike else 0


def same_proposal(swap: Swap, new: Swap) -> float:
    assert swap.discussed and new.discussed
    apart = gap(swap.discussed, new.discussed)
    if apart <= YEAR and (marks := by_marks(swap, new)):
        return 2 + marks
    return 1 / (1 + apart) if apart <= PROPOSAL_LAPSES and not _other_captives(swap, new) else 0


def outcome(swap: Swap, proposal: Swap) -> float:
    """A proposal belongs to the swap that carried it out, or that was under way while it was discussed."""
    if not swap.happened or not proposal.discussed:
        return 0
    apart = gap(swap.happened, proposal.discussed)
    numbers = swap.marks.shared_numbers(proposal.marks)
    named = swap.marks.captives & proposal.marks.captives
    if swap.happened[1] < proposal.discussed[0]:
        goes_on = numbers >= 1 and swap.in_batches and apart <= DEAL_LAPSES
        return 0.5 / (1 + apart) if goes_on or proposal.discussed[1] - swap.happened[1] <= BETWEEN_BATCHES else 0
    ended_long_before = proposal.discussed[1] - swap.happened[1] > PROPOSAL_LAPSES
    if apart <= YEAR and (numbers >= 1 or (named and swap.marks.size <= FEW and not ended_long_before)):
        return 2 + numbers + len(named) + 1 / (1 + apart)
    if ended_long_before or _other_captives(swap, proposal) or swap.episodes[0].timing is Timing.PERIOD:
        return 0
    patience = DEAL_LAPSES if proposal.marks.owed else RETOLD
    return 1 / (1 + abs(proposal.discussed[1] - swap.happened[0])) if apart <= patience else 0


def next_batch(swap: Swap, new: Swap) -> float:
    """Handovers days or weeks apart are one exchange only where a deal or a running count ties them."""
    if not swap.happened or not new.happened or Timing.PERIOD in (swap.episodes[0].timing, new.episodes[0].timing):
        return 0
    apart = gap(swap.happened, new.happened)
    one_deal = any(
        count > max(FEW, swap.marks.size // 2) or swap.still_owes for _, count in swap.marks.owed & new.marks.owed
    )
    if one_deal and apart <= YEAR and (swap.in_batches or new.in_batches):
        return 3
    owed = {giver: max(n for by, n in swap.marks.owed if by == giver) for giver, _ in swap.marks.owed}
    within = all(count <= owed.get(giver, count) for giver, count in new.marks.freed)
    if swap.still_owes and within and not new.marks.owed and apart <= DEAL_LAPSES:
        return 2
    both_counted = all(len({giver for giver, _ in each.marks.freed} - {None}) == 2 for each in (swap, new))
    if swap.in_batches or new.in_batches:
        return 1 if apart <= (BETWEEN_BATCHES if both_counted and not swap.marks.owed else FOLLOW_UP) else 0
    return 1 if apart <= BETWEEN_BATCHES and not both_counted else 0


def by_marks(swap: Swap, new: Swap, enough: float = 1) -> float:
    points = swap.marks.shared_numbers(new.marks) + len(swap.marks.captives & new.marks.captives)
    return points if points >= enough else 0


def _other_captives(swap: Swap, new: Swap) -> bool:
    ours, theirs = swap.marks.captives, new.marks.captives
    return bool(ours and theirs and not ours & theirs and max(swap.marks.size, new.marks.size) <= FEW)


def _both(one: Span | None, other: Span | None) -> Span | None:
    return (min(one[0], other[0]), max(one[1], other[1])) if one and other else one or other
