"""The labelled articles and their scorer. Real articles belong to their publishers, and are kept elsewhere.

Those of `practice.jsonl` are fiction, written by a model: real parties, but invented people, numbers and events.
"""

import gzip
import importlib.util
import json
import os
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from kg.read import normalise
from kg.records import Article

DATA = Path(os.environ.get("KG_EVALUATION_DATA", Path(__file__).parents[2] / "shared"))
Labels = dict[str, Any]


@cache
def scorer() -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", DATA / "eval/score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def labelled(name: str) -> list[tuple[Article, Labels]]:
    """One of `train`, `train2`, `check`, `check2`, `quotes`, `topical` and `practice`."""
    if name == "topical":
        articles, labels = DATA / "corpus/topical.jsonl.gz", Path(__file__).with_name("topical.labels.jsonl")
    elif name == "practice":
        articles, labels = Path(__file__).with_name("practice.jsonl"), Path(__file__).with_name("practice.labels.jsonl")
    else:
        suffix = "jsonl.gz" if name in ("train2", "check2") else "jsonl"
        articles, labels = DATA / f"eval/{name}.{suffix}", DATA / f"eval/{name}.labels.{suffix}"
    by_id = {record["id"]: record for record in _records(articles)}
    return [(_article(by_id[record["id"]]), record) for record in _records(labels)]


def _article(record: dict[str, Any]) -> Article:
    return normalise(Article(id=record["id"], text=record["text"], title=record.get("title"), date=record.get("date")))


def _records(path: Path) -> list[dict[str, Any]]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines() if line.strip()]
