"""Finding an article's fields among the columns of a table or the keys of a record."""

import re
from collections.abc import Iterable, Mapping

from kg.errors import InputError
from kg.read.draft import Draft

# In order of preference. Letter case, spaces and punctuation do not count; a dot leads into a nested object.
USUAL_NAMES = {
    "text": "text maintext full_text body_text article_text article_body content_text body content article story "
    "article_content story_text news_text plain_text contents content_html body_html paragraphs "
    "content.rendered fields.body_text fields.body",
    "id": "id article_id identifier doc_id document_id story_id uuid guid",
    "title": "title headline article_title heading web_title title.rendered headline.main",
    "date": "date_published published published_at published_date publish_date publication_date pub_date date_publish "
    "published_on publishing_date published_time web_publication_date article_date date datetime timestamp",
    "publisher": "publisher publication source_name source outlet newspaper site_name agency source_domain "
    "publisher.name source.name source.title",
    "url": "url link web_url article_url source_url canonical_url permalink href",
}
_NO_VALUE = frozenset(
    {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "undated", "\\n"}
)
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
        found = {
            field: next((values[key] for key in keys if values.get(key, "").strip().lower() not in _NO_VALUE), None)
            for field, keys in self._keys.items()
        }
        publisher, url = found["publisher"], found["url"]
        if publisher and re.match(r"https?://", publisher):  # "Source" is used for both.
            publisher, url = None, url or publisher
        return Draft(
            where=where,
            text=_without_markup(found["text"] or ""),
            id=re.sub(r"^(\d+)\.0$", r"\1", found["id"] or ""),  # A table with a gap turns its whole numbers to 7.0.
            title=_without_markup(found["title"] or ""),
            date=found["date"],
            publisher=publisher,
            url=url,
        )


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
