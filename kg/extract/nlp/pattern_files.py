"""Loads the patterns of `patterns/*.toml` by name. `patterns.py` explains their notation."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parents[1] / "patterns"


@cache
def definitions() -> dict[str, list[str]]:
    """The alternatives of each pattern, by its dotted name."""
    found: dict[str, list[str]] = {}
    for path in sorted(_FOLDER.glob("*.toml")):
        for name, choices in _flatten(tomllib.loads(path.read_text("utf-8"))):
            if name in found:
                raise ValueError(f"{path.name} defines the pattern <{name}> again")
            found[name] = choices
    return found


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        elif isinstance(value, str):
            yield prefix + name, [value]
        else:
            yield prefix + name, value


@cache
def family(table: str) -> tuple[str, ...]:
    """The names of the patterns in one table, in the file's order."""
    return tuple(name for name in definitions() if name.rpartition(".")[0] == table)
