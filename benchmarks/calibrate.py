"""Measures how often a reader's claims are right on `train2`, and writes what turns that into confidences."""

import argparse
import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

import numpy as np
from answers import answers
from held_out import is_for_tuning
from labelled import Labels, labelled, scorer

from kg.export.claims import as_json
from kg.extract import Extractor
from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.grounding import ground
from kg.extract.readers import LLM, MODEL, RULES, rules
from kg.extract.readers.model.confidence import CURVES, log_odds, signature
from kg.extract.readers.model.reader import guesses
from kg.extract.readers.rules.confidence import TABLE
from kg.extract.readers.rules.confidence import signature as rule_signature
from kg.records import Captivity, Claim, Event, EventKind, Function, Objection, Release, Role, Statement, Status

FEWEST_CLAIMS = 10
# A rule with few claims is drawn towards the others of its kind, as if it had this many of theirs.
PRIOR_CLAIMS = 10
# Likewise a curve, towards the network's own chances.
PRIOR_WEIGHT = 3.0


class Judge:
    """Of one article's candidates. A large model's answer stands in for the labels that it lacks, or has few of."""

    def __init__(self, document: Document, labels: Labels, taught: Iterable[Claim] = ()) -> None:
        self._document, self._labels = document, labels
        self._taught = set(map(gist, taught))
        # It leaves out "the release" where a number or a name tells more.
        self._taught |= {(Release, each.by, each.status) for each in taught if isinstance(each, Release)}

    def is_right(self, candidate: Candidate) -> bool | None:
        """None where nothing judges it."""
        claims = ground(self._document, [candidate], RULES)
        if unlabelled := next(map(gist, claims), None):
            return unlabelled in self._taught
        found = as_json(self._document.article, claims)
        tasks = (*scorer().MAIN_TASKS, "captives", "quotes")
        verdicts = {verdict for verdict, fact in scorer().judge(found, self._labels) if fact.task in tasks}
        if "wrong" in verdicts:
            return False
        return True if "right" in verdicts else None


def gist(claim: Claim) -> Hashable:
    """What it says, if the large model is to judge it."""
    match claim:
        case Captivity(quantity=quantity) if quantity:
            return Captivity, quantity.value
        case Release(quantity=None, named=()):
            return Release, claim.by, claim.status
        case Event(kind=EventKind.AGREEMENT) if claim.status is not Status.AGREED:
            return Event, frozenset(claim.parties)
        case Objection():
            return Objection, claim.objector.label
        case Role(function=Function.LEADER):
            return Role, claim.holder.label.split()[-1], claim.principal and claim.principal.side
    return None


def judges(only_for_tuning: bool) -> Iterator[tuple[Document, Judge]]:
    teacher = Extractor(reader=LLM)
    for article, labels in labelled("train2"):
        if is_for_tuning("train2", article) or not only_for_tuning:
            document = teacher.document(article)
            yield document, Judge(document, labels, teacher.claims(article, answers("train2", article)))


def confidences(by_rule: dict[str, list[bool]]) -> dict[str, float]:
    every = [verdict for verdicts in by_rule.values() for verdict in verdicts]
    prior = (sum(every) + 1) / (len(every) + 2)
    table = {"other": round(prior, 2)}
    for rule, verdicts in by_rule.items():
        if len(verdicts) >= FEWEST_CLAIMS:
            table[rule] = round((sum(verdicts) + PRIOR_CLAIMS * prior) / (len(verdicts) + PRIOR_CLAIMS), 2)
    return table


def calibrate_rules() -> None:
    judged = [
        (candidate, judge.is_right(candidate))
        for document, judge in judges(only_for_tuning=False)
        for candidate in rules.read(document)
    ]
    extractor = Extractor(reader=RULES)
    for article, labels in labelled("quotes"):
        document = extractor.document(article)
        statements = (each for each in rules.read(document) if each.kind is Statement)
        judged += ((each, Judge(document, labels).is_right(each)) for each in statements)
    verdicts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for candidate, verdict in judged:
        if verdict is not None:
            kind, rule = rule_signature(candidate)
            verdicts[kind][rule].append(verdict)
    write(TABLE, {kind: confidences(by_rule) for kind, by_rule in verdicts.items()})


def calibrate_model() -> None:
    verdicts: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for document, judge in judges(only_for_tuning=True):
        for candidate in guesses(*rules.read_in_context(document)):
            verdict = judge.is_right(candidate)
            if verdict is not None:
                verdicts[signature(candidate)].append((log_odds(candidate.confidence or 0), verdict))
    write(CURVES, {sort: curve(found) for sort, found in verdicts.items()})


def curve(verdicts: list[tuple[float, bool]]) -> list[float]:
    """The slope and the shift of a logistic regression, by Newton's method."""
    odds, right = np.array(verdicts, float).T
    inputs, prior = np.stack((odds, np.ones_like(odds)), axis=1), np.array((1.0, 0.0))
    weights = prior / 2
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (chances - right) + PRIOR_WEIGHT * (weights - prior)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + PRIOR_WEIGHT * np.eye(2)
        weights = weights - np.linalg.solve(curvature, gradient)
    return [round(float(weight), 2) for weight in weights]


def write(path: Path, table: object) -> None:
    path.write_text(json.dumps(table, indent=1, sort_keys=True) + "\n", "utf-8")


def main() -> None:
    calibrations = {MODEL: calibrate_model, RULES: calibrate_rules}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=calibrations)
    calibrations[parser.parse_args().reader]()


if __name__ == "__main__":
    main()
