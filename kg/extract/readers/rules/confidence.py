"""A candidate's confidence: how often others like it were right on labelled articles.

`benchmarks/calibrate.py` measures that. What nothing judges, such as a delegation, has none.
"""

import json
from functools import cache
from pathlib import Path

from kg.extract.candidates import Candidate
from kg.records import Status, fields_of

TABLE = Path(__file__).with_suffix(".json")


def confidence(candidate: Candidate) -> float | None:
    kind, rule = signature(candidate)
    by_rule = _table().get(kind, {})
    return by_rule.get(rule, by_rule.get("other"))


def signature(candidate: Candidate) -> tuple[str, str]:
    """What sort of claim it is, and how it was found."""
    values = candidate.values
    kind = [candidate.kind.kind_name(), values.get("function"), values.get("kind")]
    if values.get("quantity"):
        kind.append("counted")
    if values.get("direct"):
        kind.append("direct")
    if values.get("status") in (Status.COMPLETED, Status.AGREED, Status.HELD):
        kind.append("settled")
    flags = (field.inferred_flag for field in fields_of(candidate.kind) if field.inferred_flag)
    inferred = any(values.get(flag) for flag in flags)
    return " ".join(filter(None, kind)), f"{candidate.rule}, inferred" if inferred else candidate.rule


@cache
def _table() -> dict[str, dict[str, float]]:
    table: dict[str, dict[str, float]] = json.loads(TABLE.read_text("utf-8"))
    return table
