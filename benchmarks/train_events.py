"""Fits the event model on `train`, `topical` and `practice`, prints its cross-validated F1, and writes its weights.

The labels say which pairs an article reports, not in which sentence. So each pair's probability in an article is a
soft maximum over its mentions, and that is what is fitted. Every article is seen twice, with and without the list of
armed groups, so that the model does not lean on the list.
"""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from labelled import Labels, labelled, scorer
from numpy.typing import NDArray

from kg.extract import Extractor
from kg.extract.readers.rules import event_choices
from kg.extract.readers.rules.event_features import Features
from kg.extract.readers.rules.event_model import SURE, WEIGHTS, inputs
from kg.records import Article

TASKS = {"exchange": "exchanges", "agreement": "agreements", "talks": "talks"}
FOLDS = 5
STEPS = 300
PENALTY = 1.5
SHARPNESS = 4.0
FEWEST_ARTICLES = 8
# An optional label is probably true, but says less.
OPTIONAL_WEIGHT = 0.15
UNLISTED_WEIGHT = 0.4
Vector = NDArray[Any]


@dataclass(frozen=True)
class Example:
    """One article's candidates. A row is a mention with one pair; a bag is all the rows of one pair and kind."""

    rows: list[tuple[int, int, Features]]
    """The mention's number, the bag's number and the inputs."""
    bags: list[tuple[str, str]]
    """The task, and the verdict on reporting it: right, optional or wrong."""
    required: Counter[str]
    listed: bool


def read(article: Article, labels: Labels, extractor: Extractor, listed: bool) -> Example:
    score = scorer()
    facts = list(score.labelled_facts(labels))
    numbers: dict[tuple[str, frozenset[str]], int] = {}
    rows: list[tuple[int, int, Features]] = []
    bags: list[tuple[str, str]] = []
    for mention, choice in enumerate(event_choices(extractor.document(article))):
        task = TASKS[choice.mention.kind]
        for pair in choice.pairs:
            names = [party.label for party in pair]
            if (key := (task, frozenset(names))) not in numbers:
                numbers[key] = len(bags)
                guess = next(score.predicted_facts({task: [{"parties": names, "status": "reached"}]}, labels))
                optional = [bool(fact.item.get("optional")) for fact in facts if score.same(fact, guess)]
                bags.append((task, "wrong" if not optional else "optional" if all(optional) else "right"))
            rows.append((mention, numbers[key], inputs(choice, pair)))
    required = score.distinct([fact for fact in facts if not fact.item.get("optional")])
    return Example(rows, bags, Counter(fact.task for fact in required), listed)


class Problem:
    def __init__(self, examples: list[Example], names: list[str]) -> None:
        column = {name: number for number, name in enumerate(names)}
        cells: list[tuple[int, int, float]] = []
        mention_of: list[int] = []
        bag_of: list[int] = []
        self.bags: list[tuple[str, str, bool]] = []
        for example in examples:
            first_mention = mention_of[-1] + 1 if mention_of else 0
            for mention, bag, features in example.rows:
                cells += [(len(bag_of), column[name], value) for name, value in features.items() if name in column]
                mention_of.append(first_mention + mention)
                bag_of.append(len(self.bags) + bag)
            self.bags += [(*bag, example.listed) for bag in example.bags]
        rows, columns, self.values = np.array(cells).T
        self.rows, self.columns, self.size = rows.astype(int), columns.astype(int), len(names)
        self.mention_of, self.bag_of = np.array(mention_of), np.array(bag_of)
        self.truth = np.array([verdict != "wrong" for _, verdict, _ in self.bags])
        self.importance = np.array(
            [
                (OPTIONAL_WEIGHT if verdict == "optional" else 1) * (1 if listed else UNLISTED_WEIGHT)
                for _, verdict, listed in self.bags
            ]
        )

    def probabilities(self, weights: Vector) -> Vector:
        odds = np.exp(np.bincount(self.rows, self.values * weights[self.columns], len(self.bag_of)))
        probabilities: Vector = odds / (1 + np.bincount(self.mention_of, odds))[self.mention_of]
        return probabilities

    def gradient(self, weights: Vector) -> Vector:
        p = self.probabilities(weights)
        attention = (p + 1e-9) ** SHARPNESS
        attention /= np.bincount(self.bag_of, attention)[self.bag_of]
        bag = np.bincount(self.bag_of, attention * p).clip(1e-6, 1 - 1e-6)
        by_bag = self.importance * np.where(self.truth, -1 / bag, 1 / (1 - bag))
        by_row = by_bag[self.bag_of] * attention * p
        by_score = by_row - p * np.bincount(self.mention_of, by_row)[self.mention_of]
        gradient: Vector = np.bincount(self.columns, self.values * by_score[self.rows], self.size) + PENALTY * weights
        return gradient

    def fit(self) -> Vector:
        """Adam, on the whole set at each step."""
        weights, mean, variance = np.zeros((3, self.size))
        for step in range(1, STEPS + 1):
            gradient = self.gradient(weights)
            mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
            rate = 0.08 * (1 - step / STEPS)
            weights = weights - rate * mean / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.99**step)) + 1e-8)
        fitted: Vector = weights
        return fitted

    def verdicts(self, weights: Vector) -> Counter[tuple[str, str, bool]]:
        return Counter(self.bags[bag] for bag in set(self.bag_of[self.probabilities(weights) >= SURE]))


def feature_names(articles: list[list[Example]]) -> list[str]:
    seen = Counter(name for both in articles for name in {name for _, _, row in both[0].rows for name in row})
    return sorted(name for name, count in seen.items() if count >= FEWEST_ARTICLES)


def cross_validate(articles: list[list[Example]]) -> None:
    verdicts: Counter[tuple[str, str, bool]] = Counter()
    for fold in range(FOLDS):
        others = [both for number, both in enumerate(articles) if number % FOLDS != fold]
        names = feature_names(others)
        weights = Problem([example for both in others for example in both], names).fit()
        verdicts += Problem([example for both in articles[fold::FOLDS] for example in both], names).verdicts(weights)
    for listed in (True, False):
        for task in TASKS.values():
            right, wrong = verdicts[task, "right", listed], verdicts[task, "wrong", listed]
            required = sum(both[0].required[task] for both in articles)
            print(
                f"{task:11}{'with' if listed else 'without':8} known groups: P {right / max(1, right + wrong):.2f} "
                f"R {right / required:.2f} F1 {2 * right / (right + wrong + required):.2f}"
            )


def write_weights(articles: list[list[Example]]) -> None:
    names = feature_names(articles)
    weights = Problem([example for both in articles for example in both], names).fit()
    kept = {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True) if abs(weight) >= 0.01}
    WEIGHTS.write_text(json.dumps(kept, indent=0, ensure_ascii=False) + "\n", "utf-8")


def main() -> None:
    extractors = {listed: Extractor(known_groups=listed, reader="rules") for listed in (True, False)}
    articles = [
        [read(article, labels, extractor, listed) for listed, extractor in extractors.items()]
        for article, labels in labelled("train") + labelled("topical") + labelled("practice")
    ]
    cross_validate(articles)
    write_weights(articles)


if __name__ == "__main__":
    main()
