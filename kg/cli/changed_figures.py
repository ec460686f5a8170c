"""The lines in which `kg correct` tells what it did to the ledgers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from kg.records.ledger import in_words


def lines(changed: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    if not changed:
        yield "No figure changed."
    for (exchange, label), figures in groupby(changed, lambda each: (each["exchange"], each["label"])):
        yield f"{label} ({exchange})"
        for each in figures:
            yield f"  {each['by']}, {each['figure']}: {_value(each['before'])} -> {_value(each['after'])}"


def _value(value: Mapping[str, Any] | None) -> str:
    if value is None:
        return "none"
    count = in_words(value["min"], value["max"])
    return f"{count} on {value['date']}" if value["date"] else count
