"""What stands above and at the start of an article: headline, byline, date line and dateline."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from kg.read.draft import Draft
from kg.read.limits import MAX_RECORD_CHARACTERS, too_long
from kg.read.text.dates import MONTH, is_full_date
from kg.read.text.normalise import clean
from kg.read.text.wrapping import ends_sentence, runs_on, unwrap

_LABELS = {
    "title": "title|headline|subject",
    "date": "date|published|publication date|date published|posted|sent",
    "publisher": "source|publisher|publication|outlet",
    "url": "url|link",
    "id": "id",
    "other": "by|byline|authors?|section|category|tags|language|updated|last updated|length|from|to|cc",
}
_ANY_LABEL = "|".join(f"(?P<{field}>{labels})" for field, labels in _LABELS.items())
_LABELLED = re.compile(f"(?i)(?:{_ANY_LABEL}) ?: ?(?P<value>.+)")
_URL = re.compile(r"https?://\S+")
_NAME = r"(?:(?:a[ln]|el)-)?[A-ZÀ-Þ][\w.'’-]*"
_BYLINE = re.compile(
    rf"(?:By|BY|by|Written by|Reporting by) (?!(?:\w+day|{MONTH})\b){_NAME}"
    rf"(?:,? (?:{_NAME}|and|&|in|for|de|van|von|bin|al|\({_NAME}\)"
    rf"|correspondent|reporter|staff|writer|editor))*"
)
_SHORT_NAME = re.compile(rf"(?:{_NAME} ?){{1,3}}")
_SEPARATOR = re.compile(r" [|·•–—-] |(?:,| on) (?=\w+\.? \d|\d)")
# Rules, word counts and notices, as news databases print them.
_FILLER = re.compile(r"[-=_*#~ ]*|[\d,]+ words|Body|(?:Copyright|©) .{0,4}\d{4}\b.*")
_DATELINE = re.compile(
    rf"(?P<place>[A-ZÀ-Þ][\w.'’/ -]{{1,50}}?)(?:, [A-Z][\w.' -]{{1,30}}?)??"
    rf"(?:,? \(?(?P<day>{MONTH}\.? \d\d?|\d\d? {MONTH})(?:,? (?P<year>\d{{4}}))?[.)]?)?"
    rf"(?:(?: ?\(| /)(?P<agency>[A-Za-z][A-Za-z/&. -]{{1,40}})[)/])?"
    rf" ?(?:[-–—]{{1,2}} |[–—]|--|: |(?<=/)\. )(?! ?[a-z]+ )"
)
_HEADLINE_END = re.compile(r"(?:[?!]|\b[A-Z]\.[A-Z]\.)$")
_SENTENCE_BREAK = re.compile(r"[a-z]{4}\. [A-Z]")
_MAX_LINES = 40
_MAX_HEADLINE_LINES = 3
_MAX_CREDITS = 3
_MAX_CREDIT_WORDS = 12
_MAX_HEADLINE_CHARACTERS = 200

_Fields = dict[str, str]


class Dateline(NamedTuple):
    day: str | None = None
    year: str | None = None
    agency: str | None = None


def dateline(text: str) -> Dateline | None:
    """The parts of an opening such as "KABUL, Sept 3 (Reuters) -"."""
    match = _DATELINE.match(text)
    if not match or not _is_dateline(match):
        return None
    return Dateline(match["day"], match["year"], match["agency"])


def _is_dateline(match: re.Match[str]) -> bool:
    """True of "Kabul (AFP) -" and "Kabul, Sept 3 -", not of "Since Sept 3 -" or "Ana (left):"."""
    place, day, agency = match.group("place", "day", "agency")
    if place.isupper() or (day and agency):
        return True
    if agency:
        return agency[0].isupper() and ":" not in match[0]
    return bool(day) and match[0].startswith(f"{place},")


def take_heading(draft: Draft, *, headline: bool = True) -> Draft:
    """Moves the heading of a document from its text to the fields that are still empty."""
    if len(draft.text) > MAX_RECORD_CHARACTERS:
        raise too_long()
    lines = clean(draft.text).split("\n")
    found: dict[str, Any] = {}
    for _ in range(_MAX_LINES):
        if not any(lines[1:]):
            break
        title = draft.title or found.get("title")
        fields = _pop_heading_line(lines, title, headline=headline)
        if fields is None:
            break
        found = fields | found
    found.pop("other", None)
    missing = {name: value for name, value in found.items() if not getattr(draft, name)}
    return replace(draft, text="\n".join(lines), **missing)


def _pop_heading_line(lines: list[str], title: str | None, *, headline: bool) -> _Fields | None:
    """Removes the next part of the heading and gives its fields. None if the heading is over."""
    fields = _fields_in(lines[0])
    if fields is not None:
        del lines[0]
        return fields
    if not title:
        return _pop_headline(lines) if headline else None
    if lines[0].casefold() == clean(title).casefold():
        del lines[0]
        return {}
    index = _line_below_summary(lines) or _line_below_credits(lines)
    return _fields_in(lines.pop(index)) if index else None


def _fields_in(line: str) -> _Fields | None:
    """The fields that a line of the heading gives, or None if it is prose."""
    if len(line) > 2 * _MAX_HEADLINE_CHARACTERS:
        return None
    if _FILLER.fullmatch(line):
        return {}
    labelled = _labelled_fields(line)
    if labelled:
        return labelled
    if _URL.fullmatch(line):
        return {"url": line}
    if is_full_date(line):
        return {} if "updated" in line[:15].lower() else {"date": line}
    day = _date_beside_credit(line)
    if day:
        return {"date": day}
    is_byline = _BYLINE.fullmatch(_SEPARATOR.split(line)[0]) and not _is_prose(line)
    return {} if is_byline else None


def _labelled_fields(line: str) -> _Fields | None:
    """The fields in a line such as "Source: Andes Wire"."""
    match = _LABELLED.fullmatch(line)
    if not match:
        return None
    field = next(field for field in _LABELS if match[field])
    value = match["value"]
    if field != "title" and _is_prose(line) and not is_full_date(value):
        return None
    return _source_fields(value) if field == "publisher" else {field: value}


def _source_fields(value: str) -> _Fields:
    """A source may be an address, a name, or a name with a date."""
    if _URL.fullmatch(value):
        return {"url": value}
    for before, after in _splits(value):
        if is_full_date(after):
            return {"publisher": before, "date": after}
    return {"publisher": value}


def _date_beside_credit(line: str) -> str | None:
    """The date in a line such as "By Ana Ruiz | 3 May 2020", on either side."""
    for before, after in _splits(line):
        for credit, day in ((before, after), (after, before)):
            if is_full_date(day) and _is_credit(credit):
                return day
    return None


def _splits(line: str) -> list[tuple[str, str]]:
    """What stands before and after each separator."""
    return [(line[: gap.start()], line[gap.end() :]) for gap in _SEPARATOR.finditer(line)]


def _is_credit(text: str) -> bool:
    return bool(_BYLINE.fullmatch(text) or _SHORT_NAME.fullmatch(text[:40]))


def _is_prose(line: str) -> bool:
    return ends_sentence(line) and len(line.split()) > 6


def _pop_headline(lines: list[str]) -> _Fields | None:
    """Removes a headline, which may be wrapped. None if the text starts with prose."""
    block = lines[:_MAX_LINES]
    first_paragraph = unwrap("\n".join(_above_byline(block))).split("\n")[0]
    if not _is_headline(first_paragraph):
        return None
    count = 1
    while count < len(block) and len(" ".join(block[:count])) < len(first_paragraph):
        count += 1
    if not any(lines[count:]):
        return None
    del lines[:count]
    return {"title": " ".join(block[:count])}


def _above_byline(lines: list[str]) -> list[str]:
    """The lines above a byline, date or dateline that closely follows the headline, else all."""
    for index, line in enumerate(lines[1 : _MAX_HEADLINE_LINES + 1], 1):
        if _fields_in(line) is not None or dateline(line):
            return lines[:index]
    return lines


def _is_headline(line: str) -> bool:
    if len(line) > _MAX_HEADLINE_CHARACTERS or line.endswith((":", ",")):
        return False
    if ends_sentence(line) and not _HEADLINE_END.search(line):
        return False
    # A first paragraph can lack its full stop, and taking it for a headline would lose its facts.
    opening = dateline(line)
    if len(line) > _MAX_HEADLINE_CHARACTERS / 2:
        return not opening and not _SENTENCE_BREAK.search(line)
    return not (opening and any(opening))


def _line_below_summary(lines: list[str]) -> int | None:
    """The index of a byline or date line that follows one paragraph of summary."""
    if len(lines) <= 3 or lines[1]:
        return None
    index = 2
    while index < min(len(lines) - 2, _MAX_LINES) and not lines[index]:
        index += 1
    if not lines[index] or not any(lines[index + 1 :]):
        return None
    return None if _fields_in(lines[index]) is None else index


def _line_below_credits(lines: list[str]) -> int | None:
    """The index of a line of the heading that follows bare names or a subheading."""
    filled = [index for index, line in enumerate(lines[:_MAX_LINES]) if line]
    for above, below in pairwise(filled[: _MAX_CREDITS + 1]):
        if not _could_be_credit(lines[above]) or not any(lines[below + 1 :]):
            break
        if runs_on(lines[above], lines[above + 1]) or runs_on(lines[below], lines[below + 1]):
            break
        if _fields_in(lines[below]) is not None and not ends_sentence(lines[below]):
            return below
    return None


def _could_be_credit(line: str) -> bool:
    is_short = len(line.split()) <= _MAX_CREDIT_WORDS
    return is_short and not ends_sentence(line) and not line.endswith(":")
