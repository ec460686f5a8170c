"""JSON Lines, and the articles in any JSON value."""

import json
import re
from collections.abc import Iterator

from kg.errors import InputError
from kg.read.draft import Draft, File, Item
from kg.read.formats.fields import Fields
from kg.read.limits import MAX_JSON_DEPTH, MAX_RECORD_CHARACTERS, lines, too_long
from kg.read.problem import NotAnArticle, Problem
from kg.read.text.charset import as_text

ASIDE = r"(?://|#|```).*"  # Comments, and the fence around what was copied from a chat.
DECODER = json.JSONDecoder(strict=False)  # People paste text with its line breaks into a string.


def too_deep() -> InputError:
    return InputError(f"JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels")


def read_json_lines(file: File) -> Iterator[Item]:
    fields, empty = Fields(file.columns), True
    for number, line in enumerate(lines(as_text(file.stream, file.charset)), 1):
        if line.isspace() or re.match(ASIDE, line):
            continue
        where, empty = f"{file.where}:{number}", False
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
    if found := search(value, fields, where):
        return found
    if isinstance(value, dict):
        return [Problem.from_error(where, fields.missing("text", value))]
    return [Problem(where, "not a JSON object with a text")]


def search(value: object, fields: Fields, where: str, depth: int = 0) -> list[Item]:
    """The value as an article, or the articles that it wraps, as `{"response": {"results": [...]}}` does."""
    if depth > MAX_JSON_DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        value = fields.with_blocks_joined(value)
        inner = isinstance(value.get("articles"), list)
        if fields.has_text(value) and not inner:
            return [fields.draft(value.items(), where)]
        if depth == 0 and len(fields.recognised(value) - {"text"}) > 2 and not (inner or "items" in value):
            return []  # An article without its text: its comments and captions must not stand in for it.
        return [item for child in value.values() for item in search(child, fields, where, depth + 1)]
    if not isinstance(value, list):
        return []
    found = [search(child, fields, f"{where} item {n}", depth + 1) for n, child in enumerate(value, 1)]
    if not any(isinstance(item, Draft) for items in found for item in items):
        return []
    # Beside articles, an item that is none has lost its text.
    return [
        item
        for n, (child, items) in enumerate(zip(value, found, strict=True), 1)
        for item in items or items_in(child, fields, f"{where} item {n}")
    ]
