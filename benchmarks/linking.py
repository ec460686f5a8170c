"""Measures linking on real articles: which share an exchange, and how the ledgers compare with worked ones.

Usage: python benchmarks/linking.py [STORE]

With a folder, the store is kept there, and a second run parses only what has changed.
"""

import sys
import tomllib
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from labelled import DATA, labelled

from kg import Store

_ABOUT = "SELECT ?id ?exchange { [] schema:identifier ?id ; schema:about ?exchange }"


def subjects(store: Store) -> dict[str, str]:
    rows = store.query(_ABOUT).bindings
    return {str(article): str(exchange) for article, exchange in (_in_order(row) for row in rows)}


def _in_order(row: Mapping[Any, Any]) -> tuple[Any, Any]:
    by_name = {str(name): value for name, value in row.items()}
    return by_name["id"], by_name["exchange"]


def pairs(groups: Mapping[str, str]) -> set[tuple[str, str]]:
    return {(one, other) for one, other in combinations(sorted(groups), 2) if groups[one] == groups[other]}


def score_subjects(store: Store) -> None:
    """A pair with an article that is labelled as about no exchange counts against precision."""
    gold = pairs({article.id: main for article, labels in labelled("train") if (main := labels["main_exchange"])})
    found = pairs(subjects(store))
    right = len(gold & found)
    f1 = 2 * right / (len(gold) + len(found))
    print(f"pairs: {len(gold)} labelled, {len(found)} found, {right} in both")
    print(f"precision {right / max(1, len(found)):.3f}, recall {right / len(gold):.3f}, F1 {f1:.3f}")


def compare_ledgers(store: Store) -> None:
    about = subjects(store)
    for worked in tomllib.loads(Path(__file__).with_name("ledgers.toml").read_text("utf-8"))["exchange"]:
        print(f"\n{worked['name']}")
        if worked["article"] not in about:
            print("  not found")
            continue
        (ledger,) = store.ledger(about[worked["article"]])
        for direction in ledger["directions"]:
            expected = worked["by"].get(direction["by"], {})
            for name in ("agreed", "released"):
                figure = direction[name]
                if figure or name in expected:
                    low, high = (figure["min"], figure["max"]) if figure else (None, None)
                    verdict = "same" if low == high == expected.get(name) else "DIFFERS"
                    print(f"  {direction['by']}, {name}: worked {expected.get(name)}, found {low}..{high}: {verdict}")
            handovers = (
                (each["date"] or each["reported"], each["min"], each["max"]) for each in direction["handovers"]
            )
            print(f"  {direction['by']}, handovers: {'; '.join('{} {}..{}'.format(*each) for each in handovers)}")


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        with Store(folder / "train") as store:
            store.build(DATA / "eval/train.jsonl")
            score_subjects(store)
        with Store(folder / "all") as store:
            store.build(DATA / "eval/train.jsonl", DATA / "corpus/topical.jsonl.gz")
            compare_ledgers(store)


if __name__ == "__main__":
    main()
