"""Decides which mentions report an event, and between whom: a log-linear choice among the pairs, or none.

`benchmarks/train_events.py` fits the weights.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from math import exp
from pathlib import Path

from kg.extract.entities.sides import Pair
from kg.extract.nlp.referent import Referent
from kg.extract.readers.rules.event_features import Choice, Features
from kg.extract.readers.rules.event_mentions import EventMention

WEIGHTS = Path(__file__).with_name("event_weights.json")
# An event needs one mention this sure. Less sure mentions of the same pair then count as further evidence.
SURE = 0.5
_PLAUSIBLE = 0.25
_CLEAR_FAVOURITE = 0.8


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights


def inputs(choice: Choice, pair: Pair) -> Features:
    """What is learned about pairs is shared between the kinds of event, with a correction for each."""
    kind, fit = choice.mention.kind, choice.pairs[pair]
    return {f"{kind}: {name}": value for name, value in (choice.wording | fit).items()} | fit


def probabilities(choice: Choice, weights: Mapping[str, float]) -> dict[Pair, float]:
    odds = {
        pair: exp(sum(weights.get(name, 0) * value for name, value in inputs(choice, pair).items()))
        for pair in choice.pairs
    }
    total = 1 + sum(odds.values())
    return {pair: value / total for pair, value in odds.items()}


def _unmistakable(choice: Choice, pair: Pair) -> bool:
    """The model doubts an event that is mentioned once. "Peace talks" in a short report leaves only the sides open."""
    sentence, trigger = choice.mention.sentence, choice.mention.trigger
    fit = choice.pairs[pair]
    if {"stated", "listed"} <= fit.keys() and sentence.before(f"outright.{choice.mention.kind}", trigger.end):
        return True
    plain = sentence.before(f"unmistakable.{choice.mention.kind}", trigger.end)
    return (
        bool(plain)
        and "main" in fit
        and not fit.keys() & {"another pair stated", "another place named", "outside a civil war"}
    )


def decide(choices: Iterable[Choice]) -> Iterator[tuple[EventMention, Pair]]:
    plausible: dict[tuple[str, frozenset[Referent]], list[tuple[float, EventMention, Pair]]] = defaultdict(list)
    for choice in choices:
        chances = probabilities(choice, _weights())
        pair, probability = max(chances.items(), key=lambda item: item[1])
        clear = "stated" in choice.pairs[pair] or probability >= _CLEAR_FAVOURITE * sum(chances.values())
        if clear and _unmistakable(choice, pair):
            probability = max(probability, SURE)
        if probability >= _PLAUSIBLE:
            plausible[choice.mention.kind, frozenset(pair)].append((probability, choice.mention, pair))
    for reports in plausible.values():
        if any(probability >= SURE for probability, _, _ in reports):
            yield from ((mention, pair) for _, mention, pair in reports)
