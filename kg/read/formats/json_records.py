"""JSON Lines, and the articles in any JSON value."""

import json
import re
from collections.abc import Iterator
from itertools import chain

from kg.errors import InputError
from kg.read.draft import Draft, File, Item
from kg.read.formats.fields import Fields
from kg.read.limits import MAX_JSON_DEPTH, MAX_RECORD_CHARACTERS, lines, too_long
from kg.read.problem import NotAnArticle, Problem
from kg.read.text.charset import as_text

COMMENT = r"(?://|#|```).*"  # Also a Markdown fence, which is copied along from a chat.
DECODER = json.JSONDecoder(strict=False)  # People paste text with its line breaks into a string.


def too_deep() -> InputError:
    return InputError(f"JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels")


def read_json_lines(file: File) -> Iterator[Item]:
    fields = Fields(file.columns)
    empty = True
    for number, line in enumerate(lines(as_text(file.stream, file.charset)), 1):
        if line.isspace() or re.match(COMMENT, line):
            continue
        where = f"{file.where}:{number}"
        empty = False
        try:
            yield from items_in(_parse(line), fields, where)
        except InputError as error:
            yield Problem.from_error(where, error)
    if empty:
        raise NotAnArticle("the file is empty")


def _parse(line: str) -> object:
    if len(line) > MAX_RECORD_CHARACTERS:
        raise too_long()
    try:
        # Files that were joined into one have a byte order mark at the start of each part.
        return DECODER.decode(line.strip().lstrip("\ufeff").removesuffix(","))
    except ValueError as error:
        raise InputError(f"not valid JSON: {getattr(error, 'msg', error)}") from None
    except RecursionError:
        raise too_deep() from None


def items_in(value: object, fields: Fields, where: str) -> list[Item]:
    """The articles in a value that ought to hold some, or why there are none."""
    found = search(value, fields, where)
    if found:
        return found
    if isinstance(value, dict):
        return [Problem.from_error(where, fields.missing("text", value))]
    return [Problem(where, "not a JSON object with a text")]


def search(value: object, fields: Fields, where: str, depth: int = 0) -> list[Item]:
    """The value as an article, or the articles in a wrapper such as `{"results": [...]}`."""
    if depth > MAX_JSON_DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        return _search_object(fields.with_blocks_joined(value), fields, where, depth)
    if isinstance(value, list):
        return _search_array(value, fields, where, depth)
    return []


def _search_object(record: dict[str, object], fields: Fields, where: str, depth: int) -> list[Item]:
    if not isinstance(record.get("articles"), list):
        if fields.has_text(record):
            return [fields.draft(record.items(), where)]
        if depth == 0 and _is_article_without_text(record, fields):
            return []  # Its comments and captions must not be taken for its text.
    found = []
    for child in record.values():
        found += search(child, fields, where, depth + 1)
    return found


def _is_article_without_text(record: dict[str, object], fields: Fields) -> bool:
    return len(fields.recognised(record) - {"text"}) > 2 and "items" not in record


def _search_array(children: list[object], fields: Fields, where: str, depth: int) -> list[Item]:
    places = [f"{where} item {number}" for number in range(1, len(children) + 1)]
    results = []
    for child, place in zip(children, places, strict=True):
        results.append(search(child, fields, place, depth + 1))
    if not any(isinstance(item, Draft) for item in chain.from_iterable(results)):
        return []
    # In an array of articles, a child that is none is reported.
    found = []
    for child, place, items in zip(children, places, results, strict=True):
        found += items or items_in(child, fields, place)
    return found
