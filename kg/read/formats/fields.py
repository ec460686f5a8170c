"""Finding an article's fields among the columns of a table or the keys of a record."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from warnings import catch_warnings

from kg.errors import InputError
from kg.read.draft import Draft
from kg.read.limits import MAX_CHARACTERS

# In order of preference. Letter case, spaces and punctuation do not count; a dot leads into a nested object.
USUAL_NAMES = {
    "text": "text maintext full_text body_text article_text article_body content_text body content article story "
    "full_article article_content story_text news_text plain_text contents content_html body_html paragraphs "
    "content.rendered fields.body_text fields.body",
    "id": "id article_id identifier doc_id document_id story_id uuid guid",
    "title": "title headline article_title heading web_title title.rendered headline.main metadata.title",
    "date": "date_published published published_at published_date publish_date publication_date pub_date date_publish "
    "published_on publishing_date published_time web_publication_date article_date date datetime timestamp "
    "metadata.date",
    "publisher": "publisher publication source_name source outlet media_outlet newspaper site_name agency "
    "source_domain publisher.name source.name source.title",
    "url": "url link web_url article_url article_link source_url canonical_url permalink href metadata.url",
}
_NO_VALUE = frozenset(
    {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "undated", "\\n", "true", "false"}
)
_TEASER_CHARACTERS = 500
_MARKUP = re.compile(r"</(?:p|div|a|span|h\d|li|b|i|em|strong)>|<(?:br ?/?|p)>", re.IGNORECASE)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


_USUAL_KEYS = {field: [_key(name) for name in names.split()] for field, names in USUAL_NAMES.items()}


class Fields:
    """`columns` gives the user's own name for a field, which replaces the usual ones."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        self._columns = columns
        chosen = {field: [_key(name)] for field, name in columns.items()}
        self._keys = {field: [k for k in keys if [k] not in chosen.values()] for field, keys in _USUAL_KEYS.items()}
        self._keys |= chosen

    def recognised(self, names: Iterable[str]) -> set[str]:
        """The fields that these columns hold."""
        keys = {_key(name) for name in names if len(name) < 200}
        return {field for field, wanted in self._keys.items() if keys.intersection(wanted)}

    def has_text(self, record: Mapping[str, object]) -> bool:
        values = _flat(record.items())
        return any(key in values for key in self._keys["text"])

    def missing(self, field: str, names: Iterable[str]) -> InputError:
        seen = ", ".join(name.strip()[:40] for name in list(filter(None, names))[:20]) or "nothing"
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
            id=re.sub(r"^(\d+)\.0$", r"\1", found["id"] or ""),  # A table with a gap turns its whole numbers to 7.0.
            title=_without_markup(found["title"] or ""),
            date=found["date"],
            publisher=publisher,
            url=url,
        )

    def with_blocks_joined(self, record: dict[str, object]) -> dict[str, object]:
        """Publishing systems give a text as a list of objects, one a paragraph. Under a title these are no articles."""
        if "title" not in self.recognised(record):
            return record
        return {
            name: self._joined(value) if self.recognised([name]) == {"text"} else value
            for name, value in record.items()
        }

    def _joined(self, blocks: object) -> object:
        if not isinstance(blocks, list) or not all(isinstance(block, dict) for block in blocks):
            return blocks
        if any({"text", "title"} <= self.recognised(block) for block in blocks):
            return blocks
        return "\n\n".join(filter(None, (self._text(_flat(block.items())) for block in blocks))) or blocks

    def _given(self, field: str, values: Mapping[str, str]) -> Iterator[str]:
        return (values[key] for key in self._keys[field] if values.get(key, "").strip().lower() not in _NO_VALUE)

    def _text(self, values: Mapping[str, str]) -> str:
        """The first of the texts, unless it is only a teaser for another."""
        texts = (_without_markup(_unescaped(text)) for text in self._given("text", values))
        first = next(texts, "")
        if len(first) > _TEASER_CHARACTERS:
            return first
        return next((text for text in texts if len(text) > 3 * len(first)), first)


def _unescaped(text: str) -> str:
    """Scripts leave a list of paragraphs in a cell as Python prints it, and a line break as a backslash and an n."""
    if text.startswith(("['", '["')) and len(text) <= MAX_CHARACTERS:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), catch_warnings(action="ignore"):
            return _as_text(ast.literal_eval(text)) or text
    return text if "\n" in text else re.sub(r"(?:\\r)?\\n(?![a-z])", "\n", text)


def _without_markup(text: str) -> str:
    if not _MARKUP.search(text):
        return text
    from kg.read.formats.markup import fragment_text

    return fragment_text(text)


def _flat(record: Iterable[tuple[str, object]], prefix: str = "", depth: int = 3) -> dict[str, str]:
    flat: dict[str, str] = {}
    for name, value in record:
        key = prefix + _key(str(name))
        if isinstance(value, dict):
            flat = (_flat(value.items(), key, depth - 1) if depth else {}) | flat
        elif (text := _as_text(value)) is not None and not flat.get(key):
            flat[key] = text
    return flat


def _as_text(value: object) -> str | None:
    if isinstance(value, list):
        return "\n\n".join(value) if all(isinstance(part, str) for part in value) else None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or isinstance(value, bool) else str(value)
