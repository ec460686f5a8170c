"""Finding an article's fields among the columns of a table or the keys of a record."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from warnings import catch_warnings

from kg.errors import InputError
from kg.read.draft import Draft
from kg.read.limits import MAX_CHARACTERS

# In order of preference. Letter case, spaces and punctuation do not count.
# A dot leads into a nested object.
USUAL_NAMES = {
    "text": "text maintext full_text body_text article_text article_body content_text body content "
    "article story full_article article_content story_text news_text plain_text contents "
    "content_html body_html paragraphs content.rendered fields.body_text fields.body",
    "id": "id article_id identifier doc_id document_id story_id uuid guid",
    "title": "title headline article_title heading web_title title.rendered headline.main metadata.title",
    "date": "date_published published published_at published_date publish_date publication_date "
    "pub_date date_publish published_on publishing_date published_time web_publication_date "
    "article_date date datetime timestamp metadata.date",
    "publisher": "publisher publication source_name source outlet media_outlet newspaper site_name "
    "agency source_domain publisher.name source.name source.title",
    "url": "url link web_url article_url article_link source_url canonical_url permalink href metadata.url",
}
_NO_VALUE = frozenset(
    {"", "-", "–", "—", "\\n", "true", "false"}
    | {"n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "undated"}
)
_TEASER_CHARACTERS = 500
_MARKUP = re.compile(r"</(?:p|div|a|span|h\d|li|b|i|em|strong)>|<(?:br ?/?|p)>", re.IGNORECASE)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


_USUAL_KEYS = {field: list(map(_key, names.split())) for field, names in USUAL_NAMES.items()}


class Fields:
    """`columns` gives the user's own name for a field, which replaces the usual ones."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        self._columns = columns
        own_keys = {field: _key(name) for field, name in columns.items()}
        self._keys = {}
        for field, usual in _USUAL_KEYS.items():
            if field in own_keys:
                self._keys[field] = [own_keys[field]]
            else:
                self._keys[field] = [key for key in usual if key not in own_keys.values()]

    def recognised(self, names: Iterable[str]) -> set[str]:
        """The fields that these columns hold."""
        keys = {_key(name) for name in names if len(name) < 200}
        return {field for field, wanted in self._keys.items() if keys.intersection(wanted)}

    def has_text(self, record: Mapping[str, object]) -> bool:
        values = _flat(record.items())
        return any(key in values for key in self._keys["text"])

    def missing(self, field: str, names: Iterable[str]) -> InputError:
        shown = list(filter(None, names))[:20]
        seen = ", ".join(name.strip()[:40] for name in shown) or "nothing"
        if field in self._columns:
            return InputError(f"no {field} column named {self._columns[field]!r} among: {seen}")
        return InputError(f"no text column among: {seen}. Name it with --column text=NAME")

    def draft(self, record: Iterable[tuple[str, object]], where: str) -> Draft:
        values = _flat(record)
        found = {field: next(self._given(field, values), None) for field in self._keys}
        publisher, url = found["publisher"], found["url"]
        if publisher and re.match(r"https?://", publisher):  # "Source" is used for both.
            publisher, url = None, url or publisher
        return Draft(
            where=where,
            text=self._text(values),
            # In a column with an empty cell, pandas writes 7 as 7.0.
            id=re.sub(r"^(\d+)\.0$", r"\1", found["id"] or ""),
            title=_without_markup(found["title"] or ""),
            date=found["date"],
            publisher=publisher,
            url=url,
        )

    def with_blocks_joined(self, record: dict[str, object]) -> dict[str, object]:
        """Joins a titled record's text, if it is a list of objects that each hold a paragraph."""
        if "title" not in self.recognised(record):
            return record
        joined = dict(record)
        for name, value in record.items():
            if self.recognised([name]) == {"text"} and isinstance(value, list):
                joined[name] = self._joined_blocks(value) or value
        return joined

    def _joined_blocks(self, blocks: list[object]) -> str | None:
        """None if they are not all paragraphs: a block with its own title is an article."""
        texts = []
        for block in blocks:
            if not isinstance(block, dict) or {"text", "title"} <= self.recognised(block):
                return None
            texts.append(self._text(_flat(block.items())))
        return "\n\n".join(filter(None, texts))

    def _given(self, field: str, values: Mapping[str, str]) -> Iterator[str]:
        """The values that a record has for a field, in order of preference."""
        for key in self._keys[field]:
            value = values.get(key, "")
            if value.strip().lower() not in _NO_VALUE:
                yield value

    def _text(self, values: Mapping[str, str]) -> str:
        """The first of the texts, unless it is only a teaser for another."""
        texts = (_without_markup(_unescaped(text)) for text in self._given("text", values))
        first = next(texts, "")
        if len(first) > _TEASER_CHARACTERS:
            return first
        return next((text for text in texts if len(text) > 3 * len(first)), first)


def _unescaped(text: str) -> str:
    """Undoes what scripts leave in a cell: a printed list of paragraphs, or escaped line breaks."""
    if text.startswith(("['", '["')) and len(text) <= MAX_CHARACTERS:
        errors = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
        with suppress(*errors), catch_warnings(action="ignore"):
            return _as_text(ast.literal_eval(text)) or text
    return text if "\n" in text else re.sub(r"(?:\\r)?\\n(?![a-z])", "\n", text)


def _without_markup(text: str) -> str:
    if not _MARKUP.search(text):
        return text
    from kg.read.formats.markup import fragment_text

    return fragment_text(text)


def _flat(record: Iterable[tuple[str, object]], prefix: str = "", depth: int = 3) -> dict[str, str]:
    """A record's texts by key. The key of a nested value starts with its parent's."""
    flat: dict[str, str] = {}
    for name, value in record:
        key = prefix + _key(str(name))
        if isinstance(value, dict):
            if depth:
                flat = _flat(value.items(), key, depth - 1) | flat
            continue
        text = _as_text(value)
        if text is not None and not flat.get(key):
            flat[key] = text
    return flat


def _as_text(value: object) -> str | None:
    if value is None or isinstance(value, bool):
        return ""
    if isinstance(value, list):
        return "\n\n".join(value) if all(isinstance(part, str) for part in value) else None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
