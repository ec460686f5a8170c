"""Text files, JSON Lines and folders of them, plain or gzipped."""

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from kg.errors import InputError
from kg.read.normalise import MAX_CHARACTERS, normalise
from kg.read.problem import Problem
from kg.records import Article
from kg.resources import SEEDS

_SUFFIXES = (".txt", ".jsonl", ".ndjson")
_MAX_BYTES = 8 * MAX_CHARACTERS


def read(*paths: str | os.PathLike[str]) -> Iterator[Article | Problem]:
    """Each article in these files and folders, or the reason why it cannot be read."""
    for path in map(Path, paths):
        if path == Path("seeds") and not path.exists():
            path = SEEDS
        if not path.is_dir():
            yield from _read_file(path)
        elif files := sorted(file for file in path.rglob("*") if _plain(file).suffix.lower() in _SUFFIXES):
            for file in files:
                yield from _read_file(file)
        else:
            yield Problem(str(path), "the folder holds no .txt or .jsonl file")


def _plain(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _read_file(path: Path) -> Iterator[Article | Problem]:
    plain = _plain(path)
    try:
        with cast(IO[bytes], path.open("rb") if plain == path else gzip.open(path)) as file:
            if plain.suffix.lower() not in _SUFFIXES:
                raise InputError("not a .txt or .jsonl file")
            if plain.suffix.lower() == ".txt":
                yield normalise(Article(id=plain.stem, text=_decode(file.read(_MAX_BYTES + 1))))
            else:
                yield from _read_lines(file, path)
    except (InputError, OSError, EOFError, zlib.error) as error:
        yield Problem(str(path), getattr(error, "strerror", None) or str(error))


def _read_lines(file: IO[bytes], path: Path) -> Iterator[Article | Problem]:
    empty = True
    for number, line in enumerate(file, 1):
        if line.strip():
            empty = False
            try:
                yield normalise(_parse(_decode(line)))
            except InputError as error:
                yield Problem(f"{path}:{number}", str(error))
    if empty:
        raise InputError("the file is empty")


def _decode(data: bytes) -> str:
    if len(data) > _MAX_BYTES:
        raise InputError(f"longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"not UTF-8 text (at byte {error.start})") from None


def _parse(line: str) -> Article:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError('not a JSON object with a "text" string')
    fields = {name: record.get(name) for name in ("id", "title", "date", "publisher", "url")}
    for name, value in fields.items():
        if isinstance(value, dict | list | bool):
            raise InputError(f'"{name}" is not a string')
    return Article(text=record["text"], **{name: str(value) for name, value in fields.items() if value is not None})
