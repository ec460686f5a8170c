"""The one place where text changes. Every offset is taken afterwards."""

import re
import unicodedata
from datetime import date

from kg.errors import InputError
from kg.records import Article, digest

MAX_CHARACTERS = 500_000
MAX_ID_CHARACTERS = 1_000

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Control characters and lone surrogates cannot be written as XML or UTF-8.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ].*)?)?)?", re.ASCII)


def normalise(article: Article) -> Article:
    """The article as it is stored. Normalising it again changes nothing."""
    if len(article.text) > MAX_CHARACTERS:
        raise InputError(f"the text has {len(article.text):,} characters; the limit is {MAX_CHARACTERS:,}")
    if len(article.id) > MAX_ID_CHARACTERS:
        raise InputError(f"the id is longer than {MAX_ID_CHARACTERS:,} characters")
    text = _clean(article.text)
    if not text:
        raise InputError("the text is empty")
    url = _line(article.url)
    return Article(
        id=_line(article.id) or digest(url or text),
        text=text,
        title=_line(article.title),
        date=_date(_line(article.date)),
        publisher=_line(article.publisher),
        url=url,
    )


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _line(text: str | None) -> str | None:
    return " ".join(_clean(text or "").split()) or None


def _date(written: str | None) -> str | None:
    if written is None:
        return None
    if match := _DATE.fullmatch(written):
        try:
            date(*(int(part or 1) for part in match.groups()))
        except ValueError:
            raise InputError(f"the date {written!r} is not in the calendar") from None
        return "-".join(filter(None, match.groups()))
    raise InputError(f"the date {written!r} is not written as YYYY-MM-DD")
