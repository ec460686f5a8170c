"""Measures how often each rule is right on `train2`, and writes the rules' table of confidences."""

import json
from collections import defaultdict

from labelled import Labels, labelled, scorer

from kg.export.claims import as_json
from kg.extract import Extractor
from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.grounding import ground
from kg.extract.readers import rules
from kg.extract.readers.rules.confidence import TABLE, signature

FEWEST_CLAIMS = 10
# A rule with few claims is drawn towards the others of its kind, as if it had this many of theirs.
PRIOR_CLAIMS = 10


def is_right(candidate: Candidate, document: Document, labels: Labels) -> bool | None:
    """None where the labels do not judge it."""
    found = as_json(document.article, ground(document, [candidate], "rules"))
    verdicts = {verdict for verdict, fact in scorer().judge(found, labels) if fact.task in scorer().MAIN_TASKS}
    if "wrong" in verdicts:
        return False
    return True if "right" in verdicts else None


def confidences(by_rule: dict[str, list[bool]]) -> dict[str, float]:
    every = [verdict for verdicts in by_rule.values() for verdict in verdicts]
    prior = (sum(every) + 1) / (len(every) + 2)
    table = {"other": round(prior, 2)}
    for rule, verdicts in by_rule.items():
        if len(verdicts) >= FEWEST_CLAIMS:
            table[rule] = round((sum(verdicts) + PRIOR_CLAIMS * prior) / (len(verdicts) + PRIOR_CLAIMS), 2)
    return table


def main() -> None:
    extractor = Extractor()
    verdicts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for article, labels in labelled("train2"):
        document = extractor.document(article)
        for candidate in rules.read(document):
            verdict = is_right(candidate, document, labels)
            if verdict is not None:
                kind, rule = signature(candidate)
                verdicts[kind][rule].append(verdict)
    table = {kind: confidences(by_rule) for kind, by_rule in verdicts.items()}
    TABLE.write_text(json.dumps(table, indent=1, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    main()
