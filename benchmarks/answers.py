"""A large model's answers to the prompt, for the shared articles, kept as offsets so that they hold no one's sentences.

answers.py pack SET BATCH_OUTPUT    keeps the answers to `kg prompts` for one set in `llm/`
answers.py unpack SET...            prints them as a batch's output again, for `--answers`
"""

import argparse
import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

from labelled import DATA

from kg.extract.readers.llm.batch import BatchOutput
from kg.extract.readers.llm.prompting import questions
from kg.extract.spans import Span, occurrences
from kg.read import articles_from
from kg.records import Article

SETS = {
    "train": "eval/train.jsonl",
    "train2": "eval/train2.jsonl.gz",
    "check2": "eval/check2.jsonl.gz",
    "topical": "corpus/topical.jsonl.gz",
    "more": "corpus/more.jsonl.gz",
    "briefs": "corpus/briefs.jsonl.gz",
}
FOLDER = Path(__file__).with_name("llm")
# The fields that copy the article. Where its text lacks the words, they are kept as null, and a count as it was.
COPIED = ("quote", "count", "captives", "title", "date_words", "venue", "condition", "exception", "target")
MISSING = "(not in the text)"
Json = dict[str, Any]


def articles(name: str) -> list[Article]:
    return [item for item in articles_from([DATA / SETS[name]]) if isinstance(item, Article)]


def answers(name: str, article: Article) -> list[str]:
    """One for each of the article's questions, with the words put back."""
    return [
        json.dumps({kind: [_unpacked(item, article.text) for item in items] for kind, items in part.items()})
        for part in _kept(name)[article.id]
    ]


@cache
def _kept(name: str) -> dict[str, list[Json]]:
    records = map(json.loads, gzip.decompress((FOLDER / f"{name}.jsonl.gz").read_bytes()).splitlines())
    return {record["id"]: record["answers"] for record in records}


def _unpacked(item: Json, text: str) -> Json:
    unpacked = dict(item)
    for field in COPIED:
        match item.get(field, ""):
            case [start, end]:
                unpacked[field] = text[start:end]
            case None:
                unpacked[field] = MISSING
    return unpacked


def _packed(item: Json, text: str, part: Span) -> Json:
    quote = next(occurrences(text, str(item.get("quote", "")).strip(" .…\"'“”‘’"), part), None)
    packed = {field: value for field, value in item.items() if value is not None}
    for field in filter(item.get, COPIED):
        nearest = min(occurrences(text, str(item[field])), key=(quote or part).distance, default=None)
        span = quote if field == "quote" else nearest
        if span:
            packed[field] = [span.start, span.end]
        elif field != "count":
            packed[field] = None
    return packed


def pack(name: str, path: Path) -> None:
    batch = BatchOutput(path.name, path.read_text("utf-8"))
    lines = []
    for article in articles(name):
        parts = []
        for question in questions(article):
            content = batch.content(question)
            if content is None:
                raise SystemExit(f"{path.name} has no good answer for the article {article.id}")
            part = Span(question.start, question.end)
            lists = json.loads(content).items()
            parts.append({kind: [_packed(item, article.text, part) for item in items] for kind, items in lists})
        lines.append(json.dumps({"id": article.id, "answers": parts}, separators=(",", ":")) + "\n")
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.jsonl.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def unpack(name: str) -> None:
    for article in articles(name):
        for question, content in zip(questions(article), answers(name, article), strict=True):
            choice = {"finish_reason": "stop", "message": {"role": "assistant", "content": content}}
            response = {"status_code": 200, "body": {"model": "kept", "choices": [choice]}}
            print(json.dumps({"custom_id": question.id, "response": response}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    packing = commands.add_parser("pack")
    packing.add_argument("set", choices=SETS)
    packing.add_argument("batch_output", type=Path)
    commands.add_parser("unpack").add_argument("sets", nargs="+", choices=SETS)
    arguments = parser.parse_args()
    if arguments.command == "pack":
        pack(arguments.set, arguments.batch_output)
    else:
        for name in arguments.sets:
            unpack(name)


if __name__ == "__main__":
    main()
