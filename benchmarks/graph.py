"""Links each reader's stored claims for the archive, and scores the graph against the worked answers.

With --guard it fails if an F1 is more than 0.01 below the table in docs/ledger.md.
"""

import argparse
import importlib
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from types import ModuleType
from typing import Any

from labelled import DATA
from pydantic import TypeAdapter
from stored_claims import load

from kg import link
from kg.extract.readers import READERS
from kg.records import ActorKind, Article, Claims, EventKind, Mention, Status, Thing, Tie, digest
from kg.records.days import span
from kg.records.ledger import Ledger

DOCUMENT = Path(__file__).parents[1] / "docs/ledger.md"
ROWS = ("swaps", "figures", "handovers", "agreements", "people")
TOLERANCE = 0.01
DRAWS = 12
Json = dict[str, Any]
Verdict = tuple[str, str, str]
"""The row; right, missed or wrong; and what."""


def graph_scorer() -> ModuleType:
    sys.path.append(str(DATA / "eval"))
    return importlib.import_module("score_graph")


def things_of(reports: Sequence[tuple[Article, Claims]]) -> dict[str, Thing]:
    """What a store of these would hold, linked in memory."""
    corrections = link.ActiveCorrections()
    mentions = [mention for article, claims in reports for mention in link.mentions_in(article, claims, corrections)]
    members: dict[str, list[Mention]] = defaultdict(list)
    links: dict[str, dict[str, str]] = defaultdict(dict)
    for placed in link.place(mentions, corrections):
        if placed.thing:
            members[placed.thing].append(placed.mention)
            links[placed.mention.article][placed.mention.local] = placed.thing
    return {each: link.describe(each, group, links.__getitem__, corrections) for each, group in sorted(members.items())}


def verdicts(things: dict[str, Thing]) -> Iterator[Verdict]:
    score, worked = graph_scorer(), json.loads((DATA / "eval/archive.graph.json").read_text("utf-8"))

    def tied(thing: Thing, wanted: Tie) -> list[str]:
        return [things[other].label for tie, other in thing.ties if tie is wanted]

    def event(thing: Thing) -> Json:
        days = span(thing.when.value) if thing.when else None
        return {"id": thing.id, "label": thing.label, "days": days, "parties": tied(thing, Tie.PARTY)}

    swaps, reached, people = [], [], []
    for thing in things.values():
        if thing.ledger:
            swap = TypeAdapter(Ledger).dump_python(thing.ledger, mode="json") | event(thing)
            handovers = [handover for way in swap["directions"] for handover in way["handovers"]]
            written = [day for day in (each["date"] or each["reported"] for each in handovers) if day]
            if thing.status is Status.COMPLETED or handovers or any(way["released"] for way in swap["directions"]):
                swaps.append(swap | {"days": swap["days"] or (written and score.days(*written))})
        elif thing.kind is EventKind.AGREEMENT and thing.status in (Status.AGREED, Status.COMPLETED):
            reached.append(event(thing))
        elif thing.kind is ActorKind.PERSON:
            row = {"x": thing.id, "label": thing.label}
            people += [row | {"side": side} for side in tied(thing, Tie.AFFILIATION)] or [row]
    yield from score.judge_swaps(swaps, worked["swaps"])
    pairs = score.assign(reached, worked["agreements"], score.agreement_fit)
    yield from score.paired("agreements", reached, worked["agreements"], pairs)
    yield from score.judge_people(people, worked["people"])


def is_for_tuning(verdict: Verdict) -> bool:
    """Half of the worked answers, by their names, and every thing that is none of them."""
    what = verdict[2]
    name = re.split(r", by |: ", what)[0]
    return "/" in what.partition(" ")[0] or int(digest(name), 16) % 2 == 0


def figures(found: Sequence[Verdict]) -> dict[str, dict[str, float]]:
    return {row: graph_scorer().figures(Counter(each[1] for each in found if each[0] == row)) for row in ROWS}


def growth(reports: Sequence[tuple[Article, Claims]]) -> None:
    """The precision of figures in random parts of the archive, against the answers for all of it."""
    for share in (0.25, 0.5, 1):
        draws = (Random(seed).sample(reports, int(share * len(reports))) for seed in range(DRAWS if share < 1 else 1))
        precisions = [figures(list(verdicts(things_of(drawn))))["figures"]["precision"] for drawn in draws]
        print(f"{share:.0%} of the articles: {mean(precisions):.2f} ({min(precisions):.2f} to {max(precisions):.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reader", choices=READERS, help="only this one")
    parser.add_argument("--errors", choices=ROWS, help="list this row's errors, in the half that is for tuning")
    parser.add_argument("--growth", action="store_true", help="show how precision changes with more articles")
    parser.add_argument("--guard", action="store_true")
    arguments = parser.parse_args()
    if not (DATA / "eval").is_dir():
        print("The graph was not measured: the evaluation sets are not here (see KG_EVALUATION_DATA).")
        return
    if arguments.growth:
        growth(load(arguments.reader or "model"))
        return
    measured = []
    for reader in [arguments.reader] if arguments.reader else READERS:
        found = list(verdicts(things_of(load(reader))))
        for row, verdict, what in filter(is_for_tuning, found):
            if row == arguments.errors and verdict != "right":
                print(reader, verdict, what)
        measured.append(figures(found))
    fallen = []
    for row in ROWS:
        cells = [f"{each[row][name]:.2f}" for each in measured for name in ("precision", "recall", "f1")]
        print(f"| {row} | {measured[0][row]['labels']:.0f} | {' | '.join(cells)} |")
        if arguments.guard:
            published = re.findall(rf"^\| {row} \| \d+ \| (.*) \|$", DOCUMENT.read_text("utf-8"), re.M)[0].split(" | ")
            pairs = zip(published[2::3], cells[2::3], strict=True)
            fallen += [row for before, now in pairs if round(float(before) - float(now), 2) > TOLERANCE]
    if fallen:
        sys.exit(f"Below the table in {DOCUMENT.name}: {', '.join(fallen)}")


if __name__ == "__main__":
    main()
