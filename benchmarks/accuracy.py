"""Measures extraction on the labelled sets, and prints the table of docs/accuracy.md.

With --guard it also fails if an F1 on `check` or `quotes` is more than 0.02 below the one in that table.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from labelled import DATA, labelled, scorer

from kg.export.claims import as_json
from kg.extract import Extractor

DOCUMENT = Path(__file__).parents[1] / "docs/accuracy.md"
ROWS = (
    "all",
    "spokespeople",
    "negotiators",
    "releases",
    "release details",
    "exchanges",
    "agreements",
    "talks",
    "mediators",
)
TOLERANCE = 0.02
Figures = dict[str, dict[str, float]]


def measure(name: str, known_groups: bool = True) -> Figures:
    score, extractor = scorer(), Extractor(known_groups=known_groups)
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for article, labels in labelled(name):
        for verdict, fact in score.judge(as_json(article, extractor.claims(article)), labels):
            tallies[fact.task][verdict] += 1
    tallies["all"] = sum((tallies[task] for task in score.MAIN_TASKS), Counter())
    return {task: score.figures(tally) for task, tally in tallies.items()}


def row(task: str, figures: Figures, *others: Figures) -> str:
    own = figures[task]
    cells = [f"{own['labels']:.0f}", *(f"{own[name]:.2f}" for name in ("precision", "recall", "f1"))]
    cells += [f"{other[task]['f1']:.2f}" for other in others] or ["", ""]
    return f"| {task} | {' | '.join(cells)} |"


def drops(figures: Figures) -> list[str]:
    published = dict(re.findall(r"^\| ([a-z ]+) \| \d+ \| \S+ \| \S+ \| (\S+) \|", DOCUMENT.read_text("utf-8"), re.M))
    return [
        f"{task}: F1 is {figures[task]['f1']:.2f}, and {DOCUMENT.name} says {published[task]}"
        for task in (*ROWS, "quotes")
        if round(float(published[task]) - figures[task]["f1"], 2) > TOLERANCE
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guard", action="store_true")
    guard = parser.parse_args().guard
    if not (DATA / "eval").is_dir():
        print("Accuracy was not measured: the evaluation sets are not here (see KG_EVALUATION_DATA).")
        return
    check, quotes = measure("check"), measure("quotes")
    others = () if guard else (measure("check", known_groups=False), measure("train"))
    print(*(row(task, check, *others) for task in ROWS), row("quotes", quotes), sep="\n")
    if guard and (found := drops(check | {"quotes": quotes["quotes"]})):
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
