"""The one place where text changes. Every offset is taken afterwards."""

import re
import unicodedata

from kg.errors import InputError
from kg.read.limits import MAX_CHARACTERS, MAX_FIELD_CHARACTERS, MAX_URL_CHARACTERS
from kg.read.problem import NotAnArticle
from kg.read.text.dates import parse_date
from kg.read.text.wrapping import unwrap
from kg.records import Article, digest

_LINE_BREAK = re.compile("\r{1,2}\n|[\n\r\x0b\x0c\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m"  # Colour codes.
    "|\u200d(?![\u2600-\u27bf\U0001f300-\U0001faff])"  # Joiners, except in emoji.
    "|[\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|[\x00-\x08\x0e-\x19\x1c-\x1f\x7f\ufffe\uffff]"  # Controls, which XML cannot hold.
)
# Invisible too, but ftfy needs to see them: they can be parts of mojibake or of a surrogate pair.
_INVISIBLE_PART = re.compile("[\x1a\x1b\x80-\x9f\xad\ud800-\udfff]")
# Mojibake starts with a lead byte of UTF-8, read as one of these letters.
_OUTSIDE_MOJIBAKE = "(?<![Â-ô])(?<![à-ô][^ -~])(?<![ð-ô][^ -~]{2})"
_STRAY_INVISIBLE = re.compile(f"{_OUTSIDE_MOJIBAKE}[\x81\x8d\x8f\x90\x9d\xad]")
_SPACES = re.compile(rf"(?:[^\S\x85\xa0]|{_OUTSIDE_MOJIBAKE}\xa0)+")
_ESCAPED_AMPERSAND = re.compile("&(?:amp;|#0*38;|#x0*26;)+", re.IGNORECASE)
# The last byte of ” has no character in Windows-1252, so mojibake tends to lose it.
_LOST_CLOSING_QUOTE = re.compile("â€(?:[\ufffd?]|(?=[ \n,.]|$))")
_LOW_QUOTES = re.compile("„([^„“”]*)“")
# Anything but printable ASCII and the usual typographic marks, which cannot be mojibake alone.
_UNUSUAL = re.compile("[^ -~\t\r\n‘’“”–—…]")


def normalise(article: Article) -> Article:
    """The article as it is stored. Normalising it again changes nothing."""
    _check_length("text", article.text, MAX_CHARACTERS)
    for name in ("id", "title", "publisher"):
        _check_length(name, getattr(article, name), MAX_FIELD_CHARACTERS)
    _check_length("url", article.url, MAX_URL_CHARACTERS)
    text = unwrap(clean(article.text))
    if not text:
        raise NotAnArticle("the text is empty")
    url = _one_line(article.url)
    date = _one_line(article.date)
    return Article(
        id=_one_line(article.id) or digest(url or text),
        text=text,
        title=_one_line(clean(article.title or "")),
        date=date and parse_date(date),
        publisher=_one_line(clean(article.publisher or "")),
        url=url,
    )


def clean(text: str) -> str:
    """Text with mojibake undone, plain spaces and line breaks, and composed accents."""
    if "&" in text or _UNUSUAL.search(text):
        text = _repair(text)
    return _tidy(text)


def _check_length(name: str, value: str | None, limit: int) -> None:
    if value and len(value) > limit:
        raise InputError(f"the {name} has {len(value):,} characters; the limit is {limit:,}")


def _repair(text: str) -> str:
    import ftfy  # Slow to import, and plain text has no need of it.

    # Entities may be escaped many times over, and ftfy would take quadratic time to undo that.
    text = _ESCAPED_AMPERSAND.sub("&", _INVISIBLE.sub("", text))
    text = ftfy.fixes.unescape_html(text)
    # ftfy judges a character by its neighbours, so it has to see the ones that will remain.
    text = _STRAY_INVISIBLE.sub("", text)
    text = "\n".join(_SPACES.sub(" ", line).lstrip(" ") for line in _lines(text))
    text = _LOST_CLOSING_QUOTE.sub("â€\x9d", text)
    text = ftfy.fix_text(text, uncurl_quotes=False, unescape_html=False, fix_line_breaks=False)
    # In „this“ style the closing mark is the one that opens a quotation in English.
    return _LOW_QUOTES.sub(r"“\1”", text).replace("„", "“")


def _tidy(text: str) -> str:
    lines = []
    for line in _lines(text.replace("\x85", "\u2028")):
        visible = _INVISIBLE_PART.sub("", _INVISIBLE.sub("", line))
        lines.append(" ".join(unicodedata.normalize("NFC", visible).split()))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _lines(text: str) -> list[str]:
    # Converting line endings twice leaves several carriage returns before one line feed.
    return _LINE_BREAK.split(re.sub("\r{3,}", "\r\r", text))


def _one_line(text: str | None) -> str | None:
    return " ".join(_tidy(text or "").split()) or None
