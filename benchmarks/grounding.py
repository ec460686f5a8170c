"""Scores the reader `llm` on the kept answers, and says how many of the model's right items grounding loses.

With --guard it fails if an F1 on `check2` is more than 0.01 below the table in docs/language-model.md.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from answers import answers, articles
from labelled import DATA, Labels, labelled, scorer

from kg.export.claims import as_json
from kg.extract import Extractor
from kg.records import Article

DOCUMENT = Path(__file__).parents[1] / "docs/language-model.md"
ROWS = (
    *("all", "spokespeople", "negotiators", "releases", "release details", "release dates", "captives"),
    *("exchanges", "agreements", "talks", "mediators", "objections"),
)
TOLERANCE = 0.01
Json = dict[str, Any]


def as_answered(contents: list[str], extractor: Extractor) -> Json:
    """The answers in the form of `kg extract`, with every word of them believed."""
    lists: dict[str, list[Json]] = defaultdict(list)
    for content in contents:
        for kind, items in json.loads(content).items():
            lists[kind] += items
    sides = {person["name"]: person.get("side") for person in lists["people"]}
    for role in lists["roles"]:
        role |= {"role": role["function"], "party": sides.get(role["person"])}
    for release in lists["releases"]:
        kind = release.get("kind", "group").replace("overall", "running")
        release |= {"count": _number(release.get("count"), extractor), "kind": kind}
    for event in (*lists["exchanges"], *lists["agreements"], *lists["talks"]):
        event["parties"] = [party for side in event["sides"] for party in side]
    for agreement in lists["agreements"]:
        agreement["status"] = "sought" if agreement["stage"] == "sought" else "reached"
    return {**lists, "captivities": lists["held"]}


def _number(words: str | None, extractor: Extractor) -> int | None:
    if not words:
        return None
    document = extractor.document(Article(text=f"They freed {words} prisoners."))
    return next((unit.quantity.value for _, _, unit in document.units() if unit.quantity), None)


def right_facts(found: Json, labels: Labels) -> set[tuple[str, object]]:
    return {(fact.task, fact.readings) for verdict, fact in scorer().judge(found, labels) if verdict == "right"}


def measure(name: str) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """The verdicts for each task, and the counts of facts that were right as answered and were then lost."""
    score, extractor = scorer(), Extractor(reader="llm")
    labels_of = {article.id: labels for article, labels in labelled(name)}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    losses: Counter[str] = Counter()
    for article in articles(name):
        contents, labels = answers(name, article), labels_of[article.id]
        found = as_json(article, extractor.claims(article, contents))
        for verdict, fact in score.judge(found, labels):
            tallies[fact.task][verdict] += 1
        answered = right_facts(as_answered(contents, extractor), labels)
        losses.update(right=len(answered), lost=len(answered - right_facts(found, labels)))
    tallies["all"] = sum((tallies[task] for task in score.MAIN_TASKS), Counter())
    return tallies, losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="check2", choices=("train", "train2", "check2"))
    parser.add_argument("--guard", action="store_true")
    arguments = parser.parse_args()
    if not (DATA / "eval").is_dir():
        print("Grounding was not measured: the evaluation sets are not here (see KG_EVALUATION_DATA).")
        return
    tallies, losses = measure(arguments.set)
    figures = {task: scorer().figures(tallies[task]) for task in ROWS}
    for task, row in figures.items():
        print(f"| {task} | {row['labels']} | {row['precision']:.2f} | {row['recall']:.2f} | {row['f1']:.2f} |")
    print(f"Grounding lost {losses['lost']} of {losses['right']} right facts ({losses['lost'] / losses['right']:.1%}).")
    if arguments.guard:
        published = dict(
            re.findall(r"^\| ([a-z ]+) \| \d+ \| \S+ \| \S+ \| (\S+) \|", DOCUMENT.read_text("utf-8"), re.M)
        )
        fallen = [task for task in ROWS if round(float(published[task]) - figures[task]["f1"], 2) > TOLERANCE]
        sys.exit(f"Below the table in {DOCUMENT.name}: {', '.join(fallen)}" if fallen else 0)


if __name__ == "__main__":
    main()
