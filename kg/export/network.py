"""The actors as a network: who belongs to, represents, deals with and mediates for whom."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from kg.export.scope import Scope
from kg.export.writers.graphml import Edge, Node
from kg.records import EventKind, Tie
from kg.store.views.summaries import Summary


def actors(scope: Scope) -> Iterator[Node | Edge]:
    weights: Counter[tuple[str, str, str]] = Counter()
    for things in scope.things():
        for thing in things:
            weights.update(_relations(thing))
            if not _is_event(thing):
                yield Node(thing.id, thing.label, thing.kind, thing.articles)
    yield from (Edge(*relation, weight) for relation, weight in sorted(weights.items()))


def _is_event(thing: Summary) -> bool:
    return thing.kind in tuple(EventKind)


def _relations(thing: Summary) -> Iterator[tuple[str, str, str]]:
    if _is_event(thing):
        sides = sorted(ref.id for ref in thing.ties[Tie.PARTY])
        for one, other in combinations(sides, 2):
            yield one, other, thing.kind
        for mediator, side in product(thing.ties[Tie.MEDIATOR], sides):
            yield mediator.id, side, "mediates for"
    else:
        for tie, refs in thing.ties.items():
            for ref in refs:
                yield thing.id, ref.id, tie.value
