"""An exchange in the making, and a way to find those that a newcomer could belong to."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from kg.link.exchanges.episodes import Episode, Timing
from kg.link.exchanges.profiles import Profile, Votes, largest_by_camp
from kg.link.postings import Postings
from kg.records import Mention
from kg.records.days import Span, gap, stretches
from kg.records.support import STRONG

# A swap of more people than this is not about any one of them.
FEW = 20


@dataclass(eq=False)
class Swap:
    episodes: list[Episode] = field(default_factory=list)
    profile: Profile = field(default_factory=Profile)
    days: Votes[Span] = field(default_factory=Votes)
    """When its deeds were done. A report that only retells one has no vote."""
    happened: Span | None = None
    """From the first of those days to the last."""
    witnesses: set[str] = field(default_factory=set)
    """The articles that tell of its deeds."""
    timing: Timing = Timing.ASIDE
    """That of its surest episode."""

    @classmethod
    def of(cls, episode: Episode) -> "Swap":
        swap = cls([episode], timing=episode.timing)
        swap.profile.update(episode.profile)
        if episode.timing is not Timing.PENDING:
            swap.witnesses.add(episode.article)
            if episode.days:
                swap.days.add(episode.days, episode.article)
                swap.happened = episode.days
        return swap

    def absorb(self, other: "Swap", *, retold: bool = False) -> None:
        self.episodes += other.episodes
        self.profile.update(other.profile)
        self.witnesses |= other.witnesses
        self.timing = min(self.timing, other.timing)
        if not retold or not self.happened:
            self.days.update(other.days)
            self.happened = covering(self.days)

    @property
    def mentions(self) -> list[Mention]:
        return [mention for episode in self.episodes for mention in episode.mentions]

    @property
    def is_established(self) -> bool:
        return len(self.witnesses) >= STRONG

    def attested_days(self, least: int) -> Span | None:
        """`happened`, without the days that have fewer votes if any have enough."""
        return covering(self.days.attested(least)) or self.happened

    def still_owed(self, least: int = 1) -> dict[str, int]:
        """What each camp owes under terms with so many votes."""
        freed = defaultdict(int, largest_by_camp(self.profile.freed.standing(least)))
        owed = largest_by_camp(self.profile.owed.standing(least))
        return {camp: count - freed[camp] for camp, count in owed.items() if falls_short(freed[camp], count)}


class SwapIndex:
    """Finds swaps by time, number or name. Scoring a newcomer against all would take the square of a block's size."""

    def __init__(self, swaps: Iterable[Swap] = ()) -> None:
        self.swaps: list[Swap] = []
        self.homes: dict[Episode, Swap] = {}
        self._positions: dict[Swap, int] = {}
        self._postings = Postings()
        for swap in swaps:
            self.add(swap)

    def near(self, days: Span | None, reach: int) -> list[Swap]:
        """All that happened within `reach` of these days."""
        if days is None:
            return []
        filed = self._under(stretches(days, reach))
        return [swap for swap in filed if swap.happened and gap(swap.happened, days) <= reach]

    def alike(self, newcomer: Swap, *, by_number: bool = True) -> list[Swap]:
        """All that share a name with it, or a number."""
        return self._under(key for key in _keys(newcomer.profile) if by_number or isinstance(key, str))

    def add(self, newcomer: Swap, home: Swap | None = None, *, retold: bool = False) -> None:
        if home:
            home.absorb(newcomer, retold=retold)
        else:
            home = newcomer
            self._positions[home] = len(self.swaps)
            self.swaps.append(home)
        self.homes |= dict.fromkeys(newcomer.episodes, home)
        self._postings.file(self._positions[home], _keys(newcomer.profile))
        self._postings.file(self._positions[home], stretches(home.happened) if home.happened else ())

    def home_of(self, episode: Episode | None) -> Swap | None:
        return self.homes.get(episode) if episode else None

    def _under(self, keys: Iterable[Hashable]) -> list[Swap]:
        return [self.swaps[position] for position in self._postings.under(keys)]


def covering(spans: Iterable[Span]) -> Span | None:
    days = [day for each in spans for day in each]
    return (min(days), max(days)) if days else None


def falls_short(freed: int, owed: int) -> bool:
    """A swap that came within a tenth of its plan is over."""
    return 10 * freed < 9 * owed


def votes_needed(swap: Swap, other: Swap) -> int:
    """What ties two established swaps together must not rest on one article."""
    return 2 if swap.is_established and other.is_established else 1


def other_groups(swap: Swap, other: Swap) -> bool:
    """Two groups of one camp make their own deals."""
    ours, theirs = set(swap.profile.groups), set(other.profile.groups)
    return bool(ours and theirs and not ours & theirs)


def _keys(profile: Profile) -> Iterator[Hashable]:
    yield from (("number", count) for _, count in profile.numbers)
    yield from (*profile.people_freed, *profile.people_sought)
