"""Which swaps a newcomer could fit at all. Scoring it against every one would take the square of a block's size."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from kg.link.exchanges import fit
from kg.link.exchanges.fit import Swap
from kg.link.postings import Postings
from kg.records.days import Span, stretches

Score = Callable[[Swap, Swap], float]


class SwapIndex:
    """Looks swaps up by time and by features. While it is in use, they may change only through `join` and `add`."""

    def __init__(self, swaps: list[Swap]) -> None:
        self.swaps = swaps
        self._calendar, self._features = Postings(), Postings()
        self._positions = {swap: position for position, swap in enumerate(swaps)}
        for position, swap in enumerate(swaps):
            self._file(position, swap)

    def near(self, days: Span, reach: int) -> list[Swap]:
        """All that happened or were discussed within `reach` of these days, and perhaps some more."""
        return [self.swaps[position] for position in self._calendar.under(stretches(days, reach))]

    def alike(self, newcomer: Swap) -> list[Swap]:
        """All that share a number, a captive or an article with it."""
        return [self.swaps[position] for position in self._features.under(_features(newcomer))]

    def join(self, newcomer: Swap, score: Score) -> None:
        """It becomes part of the swap within a year that it fits best, else one of its own."""
        positions = self._calendar.under(_stretches(newcomer, fit.YEAR))
        self.add(newcomer, best(newcomer, score, [self.swaps[position] for position in positions]))

    def add(self, newcomer: Swap, home: Swap | None) -> Swap:
        """Gives the swap that it now is, or is part of."""
        if home:
            home.absorb(newcomer)
        else:
            home = newcomer
            self._positions[home] = len(self.swaps)
            self.swaps.append(home)
        self._file(self._positions[home], newcomer)
        return home

    def _file(self, position: int, addition: Swap) -> None:
        self._calendar.file(position, _stretches(self.swaps[position]))
        self._features.file(position, _features(addition))


def best(newcomer: Swap, score: Score, swaps: Sequence[Swap]) -> Swap | None:
    """A tie goes to the first."""
    found, most = None, 0.0
    for swap in swaps:
        if (points := score(swap, newcomer)) > most and not fit.other_parties(swap, newcomer):
            found, most = swap, points
    return found


def _stretches(swap: Swap, reach: int = 0) -> Iterable[int]:
    days = [*(swap.happened or ()), *(swap.discussed or ())]
    return stretches((min(days), max(days)), reach) if days else ()


def _features(swap: Swap) -> Iterator[Hashable]:
    yield from (count for _, count in swap.features.numbers)
    yield from swap.features.captives
    yield from (("article", episode.mentions[0].article) for episode in swap.episodes)
