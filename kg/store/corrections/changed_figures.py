"""The figures that a correction changed, from the graphs of the exchanges that it left stale."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from kg.rdf import PL, RDFS, Names
from kg.records import EventKind
from kg.records.changed_figures import ChangedFigure, FigureValue
from kg.store.graph import EmbeddedGraph
from kg.store.remote.graph import RemoteGraph

_HEADLINES = {
    "agreed": PL.agreed,
    "released": PL.released,
    "remaining": PL.remaining,
    "held": PL.stillHeld,
    "bodies": PL.bodiesReturned,
}
_FIGURES = _HEADLINES | {"handover": PL.handover, "dispute": PL.dispute}


@dataclass(frozen=True)
class _Figure:
    by: str
    name: str
    value: FigureValue
    claims: frozenset[str]


@dataclass(frozen=True)
class _Exchange:
    id: str
    label: str
    figures: Sequence[_Figure]

    @property
    def claims(self) -> set[str]:
        return {claim for figure in self.figures for claim in figure.claims}


class FigureWatch:
    """For each correction that is being applied, the exchanges that it has touched, as they were before."""

    def __init__(self, graph: EmbeddedGraph | RemoteGraph, names: Names) -> None:
        self._graph, self._names = graph, names
        self._watched: dict[str, dict[str, _Exchange]] = {}

    @contextmanager
    def starting(self, correction_id: str) -> Iterator[None]:
        """The watch goes on after the block, until `finish`, unless the block fails."""
        self._watched[correction_id] = {}
        try:
            yield
        except BaseException:
            del self._watched[correction_id]
            raise

    def note(self, thing_id: str) -> None:
        """Call this before the thing's graph is written again."""
        for before in self._watched.values():
            if thing_id.startswith(f"{EventKind.EXCHANGE}/") and thing_id not in before:
                before[thing_id] = self._read(thing_id)

    def finish(self, correction_id: str) -> list[ChangedFigure]:
        before = [exchange for _, exchange in sorted(self._watched.pop(correction_id, {}).items())]
        after = [self._read(exchange.id) for exchange in before]
        return [change for old, new in _paired_exchanges(before, after) for change in _changes(old, new)]

    def _read(self, exchange_id: str) -> _Exchange:
        values: dict[tuple[str, str], list[str]] = defaultdict(list)
        for quad in self._graph.quads([self._names.graph(exchange_id)]):
            values[quad.subject.value, quad.predicate.value].append(quad.object.value)  # type: ignore[union-attr]

        def every(node: str, predicate: str) -> list[str]:
            return sorted(values[str(node), str(predicate)])

        def one(node: str, predicate: str) -> str | None:
            return next(iter(every(node, predicate)), None)

        figures = []
        exchange = self._names.iri(exchange_id)
        for ledger in every(exchange, PL.ledger):
            by = (one(ledger, PL.releasedBy) or "").rpartition("/")[2]
            for name, predicate in _FIGURES.items():
                for node in every(ledger, predicate):
                    low, high = (_number(one(node, bound)) for bound in (PL.minCount, PL.maxCount))
                    value = FigureValue(min=low, max=high, date=one(node, PL.date))
                    figures.append(_Figure(by, name, value, frozenset(every(node, PL.basis))))
        return _Exchange(exchange_id, one(exchange, RDFS.label) or "", figures)


def _number(text: str | None) -> int | None:
    return None if text is None else int(text)


def _paired_exchanges(before: Sequence[_Exchange], after: Sequence[_Exchange]) -> Iterator[tuple[_Exchange, _Exchange]]:
    """An exchange whose id went is compared with the new one that has the most of its claims."""
    founded = [new for old, new in zip(before, after, strict=True) if new.label and not old.label]
    for old, new in zip(before, after, strict=True):
        if old.label and not new.label:
            shared = {len(old.claims & each.claims): each for each in founded}
            if max(shared, default=0):
                new = shared[max(shared)]
                founded.remove(new)
        if old.label:
            yield old, new
    for new in founded:
        yield _Exchange(new.id, "", ()), new


def _changes(old: _Exchange, new: _Exchange) -> Iterator[ChangedFigure]:
    for before, after in _paired_figures(old.figures, new.figures):
        figure = after or before
        assert figure is not None
        yield ChangedFigure(
            exchange=new.id.partition("/")[2],
            label=new.label or old.label,
            by=figure.by,
            figure=figure.name,
            before=before.value if before else None,
            after=after.value if after else None,
        )


def _paired_figures(old: Sequence[_Figure], new: Sequence[_Figure]) -> Iterator[tuple[_Figure | None, _Figure | None]]:
    """Those that differ. Handovers are numbered in order, so they are paired by their claims and not by their ids."""
    gone, come = [], list(new)
    for before in old:
        equal = [each for each in come if (each.by, each.name, each.value) == (before.by, before.name, before.value)]
        if equal:
            come.remove(equal[0])
        else:
            gone.append(before)
    for before in gone:
        after = next((each for each in come if _is_the_same_figure(before, each)), None)
        if after:
            come.remove(after)
        yield before, after
    for after in come:
        yield None, after


def _is_the_same_figure(before: _Figure, after: _Figure) -> bool:
    if (before.by, before.name) != (after.by, after.name):
        return False
    return before.name in _HEADLINES or bool(before.claims & after.claims)
