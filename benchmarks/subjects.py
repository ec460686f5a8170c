"""Measures `schema:about` on the labelled articles of `train`: which of them are about the same exchange."""

from collections.abc import Mapping
from itertools import combinations
from tempfile import TemporaryDirectory

from labelled import DATA, labelled

from kg import Store

_ABOUT = "SELECT ?id ?exchange { [] schema:identifier ?id ; schema:about ?exchange }"


def pairs(subjects: Mapping[str, str]) -> set[tuple[str, str]]:
    return {(one, other) for one, other in combinations(sorted(subjects), 2) if subjects[one] == subjects[other]}


def main() -> None:
    """A pair with an article that is labelled as about no exchange counts against precision."""
    with TemporaryDirectory() as folder, Store(folder) as store:
        store.build(DATA / "eval/train.jsonl")
        rows = ({str(name): str(value) for name, value in row.items()} for row in store.query(_ABOUT).bindings)
        found = pairs({row["id"]: row["exchange"] for row in rows})
    subjects = {article.id: labels["main_exchange"] for article, labels in labelled("train")}
    gold = pairs({article: subject for article, subject in subjects.items() if subject})
    print(f"pairs: {len(gold)} labelled, {len(found)} found, {len(gold & found)} in both")


if __name__ == "__main__":
    main()
