"""Measures the readers `model` and `rules` on the labelled sets, and prints the table of docs/accuracy.md.

With --guard it also fails if an F1 is well below that table, or if sure claims are too often wrong.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from held_out import held_out_conflicts
from labelled import DATA, Labels, labelled, scorer

from kg.export.claims import as_json
from kg.extract import Extractor
from kg.extract.readers import MODEL, RULES
from kg.records import Article

DOCUMENT = Path(__file__).parents[1] / "docs/accuracy.md"
ROWS = (
    *("all", "spokespeople", "negotiators", "releases", "release details", "release dates", "captives"),
    *("exchanges", "agreements", "talks", "mediators", "objections"),
)
HELD_OUT = "all, on held-out conflicts"
# Another processor rounds otherwise, which tips a few doubtful claims. In a small row that is more than 0.02.
TOLERANCE, TIPPED_FACTS = 0.02, 3
SURE, RIGHT_WHEN_SURE = 0.9, 0.93
Tallies = dict[str, Counter[str]]


def measure(articles: list[tuple[Article, Labels]], extractor: Extractor) -> Tallies:
    score = scorer()
    tallies: Tallies = defaultdict(Counter)
    for article, labels in articles:
        found = as_json(article, extractor.claims(article))
        for verdict, fact in score.judge(found, labels):
            tallies[fact.task][verdict] += 1
        sure = {name: [each for each in items if _is_sure(each)] for name, items in found.items() if name != "id"}
        tallies["sure"].update(verdict for verdict, fact in score.judge(sure, labels) if fact.task in score.MAIN_TASKS)
    tallies["all"] = sum((tallies[task] for task in score.MAIN_TASKS), Counter())
    return tallies


def _is_sure(item: object) -> bool:
    return isinstance(item, dict) and (item["confidence"] or 0) >= SURE


def measure_all() -> dict[str, Tallies]:
    check, held_out, quotes = labelled("check2"), held_out_conflicts(), labelled("quotes")
    # Both have their statements from the rules.
    statements = measure(quotes, Extractor(reader=RULES))["quotes"]
    return {
        reader: measure(check, Extractor(reader=reader))
        | {HELD_OUT: measure(held_out, Extractor(reader=reader, known_groups=False))["all"], "quotes": statements}
        for reader in (MODEL, RULES)
    }


def row(task: str, by_reader: dict[str, Tallies]) -> str:
    figures = [scorer().figures(tallies[task]) for tallies in by_reader.values()]
    cells = [f"{each[name]:.2f}" for each in figures for name in ("precision", "recall", "f1")]
    return f"| {task} | {figures[0]['labels']} | {' | '.join(cells)} |"


def drops(task: str, by_reader: dict[str, Tallies]) -> list[str]:
    published = re.search(rf"^\| {task} \| \d+ \|(.*)\|$", DOCUMENT.read_text("utf-8"), re.M)
    assert published, f"{DOCUMENT.name} has no row for {task}"
    found = {reader: scorer().figures(tallies[task])["f1"] for reader, tallies in by_reader.items()}
    labels = scorer().figures(by_reader[MODEL][task])["labels"]
    tolerances = {MODEL: max(TOLERANCE, TIPPED_FACTS / labels), RULES: TOLERANCE}
    return [
        f"{task}: the F1 of {reader} is {f1:.2f}, and {DOCUMENT.name} says {expected.strip()}"
        for (reader, f1), expected in zip(found.items(), published[1].split("|")[2::3], strict=True)
        if round(float(expected) - f1, 2) > tolerances[reader]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guard", action="store_true")
    guard = parser.parse_args().guard
    if not (DATA / "eval").is_dir():
        print("Accuracy was not measured: the evaluation sets are not here (see KG_EVALUATION_DATA).")
        return
    by_reader, tasks = measure_all(), (*ROWS, HELD_OUT, "quotes")
    print(*(row(task, by_reader) for task in tasks), sep="\n")
    sure = by_reader[MODEL]["sure"]
    right, judged = sure["right"], sure["right"] + sure["wrong"]
    print(f"Of the model's {judged} facts with a confidence of {SURE} or more, {right} are right.")
    if guard:
        faults = [fault for task in tasks for fault in drops(task, by_reader)]
        faults += ["too many sure facts are wrong"] if right < RIGHT_WHEN_SURE * judged else []
        sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
