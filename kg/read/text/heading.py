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
_LABELLED = re.compile(f"(?i)(?:{'|'.join(f'(?P<{name}>{labels})' for name, labels in _LABELS.items())}) ?: ?(.+)")
_NAME = r"(?:(?:a[ln]|el)-)?[A-ZÀ-Þ][\w.'’-]*"
_BYLINE = re.compile(
    rf"(?:By|BY|by|Written by|Reporting by) (?!(?:\w+day|{MONTH})\b){_NAME}"
    rf"(?:,? (?:{_NAME}|and|&|in|for|de|van|von|bin|al|\({_NAME}\)|correspondent|reporter|staff|writer|editor))*"
)
_SEPARATOR = re.compile(r" [|·•–—-] |(?:,| on) (?=\w+\.? \d|\d)")
_FILLER = re.compile(r"[-=_*#~ ]*|[\d,]+ words|Body|(?:Copyright|©) .{0,4}\d{4}\b.*")  # As news databases print it.
_DATELINE = re.compile(
    rf"(?P<place>[A-ZÀ-Þ][\w.'’/ -]{{1,50}}?)(?:, [A-Z][\w.' -]{{1,30}}?)??"
    rf"(?:,? \(?(?P<day>{MONTH}\.? \d\d?|\d\d? {MONTH})(?:,? (?P<year>\d{{4}}))?[.)]?)?"
    rf"(?:(?: ?\(| /)(?P<agency>[A-Za-z][A-Za-z/&. -]{{1,40}})[)/])?"
    rf" ?(?:[-–—]{{1,2}} |[–—]|--|: |(?<=/)\. )(?! ?[a-z]+ )"
)
_HEADLINE_END = re.compile(r"(?:[?!]|\b[A-Z]\.[A-Z]\.)$")
_MAX_LINES = 40
_MAX_CREDITS = 3
_MAX_CREDIT_WORDS = 12
_MAX_HEADLINE_CHARACTERS = 200


class Dateline(NamedTuple):
    day: str | None = None
    year: str | None = None
    agency: str | None = None


def dateline(text: str) -> Dateline | None:
    """The parts of an opening such as "KABUL, Sept 3 (Reuters) -"."""
    match = _DATELINE.match(text)
    if not match or not (match["place"].isupper() or (match["day"] and match["agency"]) or _is_wire(match)):
        return None
    return Dateline(match["day"], match["year"], match["agency"])


def _is_wire(match: re.Match[str]) -> bool:
    """True of "Kabul (AFP) -" and "Kabul, Sept 3 -", but not of "Since Sept 3 -" or "Ana Ruiz (left):"."""
    if match["agency"]:
        return match["agency"][0].isupper() and ":" not in match[0]
    return bool(match["day"]) and match[0].startswith(f"{match['place']},")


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
        if (facts := _facts(lines[0])) is not None:
            found, used = facts | found, 1
        elif title and lines[0].casefold() == clean(title).casefold():
            used = 1
        elif headline and not title and (used := _headline_lines(lines)):
            found["title"] = " ".join(lines[:used])
        elif title and (below := _below_standfirst(lines) or _below_credits(lines)):
            found, used = (_facts(lines.pop(below)) or {}) | found, 0
        else:
            break
        del lines[:used]
    missing = {name: value for name, value in found.items() if name != "other" and not getattr(draft, name)}
    return replace(draft, text="\n".join(lines), **missing)


def _facts(line: str) -> dict[str, str] | None:
    """What a line of the heading tells, or None if it is prose."""
    if len(line) > 2 * _MAX_HEADLINE_CHARACTERS:
        return None
    if _FILLER.fullmatch(line):
        return {}
    if (match := _LABELLED.fullmatch(line)) and (
        match["title"] or is_full_date(match.groups()[-1]) or not _is_prose(line)
    ):
        name, value = next(name for name in _LABELS if match[name]), match.groups()[-1]
        return _source(value) if name == "publisher" else {name: value}
    if re.fullmatch(r"https?://\S+", line):
        return {"url": line}
    if is_full_date(line):
        return {"other" if "updated" in line[:15].lower() else "date": line}
    for gap in _SEPARATOR.finditer(line):
        before, after = line[: gap.start()], line[gap.end() :]
        for credit, day in ((before, after), (after, before)):
            if is_full_date(day) and (_BYLINE.fullmatch(credit) or re.fullmatch(rf"(?:{_NAME} ?){{1,3}}", credit[:40])):
                return {"date": day}
    return {} if _BYLINE.fullmatch(_SEPARATOR.split(line)[0]) and not _is_prose(line) else None


def _source(value: str) -> dict[str, str]:
    """People name a source by its address too, and add the day to its name."""
    if re.fullmatch(r"https?://\S+", value):
        return {"url": value}
    for gap in _SEPARATOR.finditer(value):
        if is_full_date(day := value[gap.end() :]):
            return {"publisher": value[: gap.start()], "date": day}
    return {"publisher": value}


def _is_prose(line: str) -> bool:
    return ends_sentence(line) and len(line.split()) > 6


def _headline_lines(lines: list[str]) -> int:
    """How many lines the headline takes: none if the text starts with prose."""
    block = lines[:40]
    end = next((n for n, line in enumerate(block[:4]) if n and (_facts(line) is not None or dateline(line))), None)
    first = unwrap("\n".join(block[:end])).split("\n")[0]
    if not _is_headline(first):
        return 0
    used = next(n for n in range(1, len(block) + 1) if len(" ".join(block[:n])) >= len(first))
    return used if any(lines[used:]) else 0


def _is_headline(line: str) -> bool:
    if len(line) > _MAX_HEADLINE_CHARACTERS or line.endswith((":", ",")):
        return False
    if ends_sentence(line) and not _HEADLINE_END.search(line):
        return False
    # A first paragraph can lack its full stop, and taking it for a headline would lose its facts.
    opening, long = dateline(line), len(line) > _MAX_HEADLINE_CHARACTERS / 2
    return not ((opening and (long or any(opening))) or (long and re.search(r"[a-z]{4}\. [A-Z]", line)))


def _below_standfirst(lines: list[str]) -> int:
    """Where the byline or date line is, if one paragraph of summary stands between it and the headline."""
    below = 2 if len(lines) > 3 and not lines[1] else 0
    while below and below < min(len(lines) - 2, _MAX_LINES) and not lines[below]:
        below += 1
    return below if below and lines[below] and any(lines[below + 1 :]) and _facts(lines[below]) is not None else 0


def _below_credits(lines: list[str]) -> int:
    """Where the next line of the heading is, if a bare name, a publication or a subheading stands above it."""
    filled = [n for n, line in enumerate(lines[:_MAX_LINES]) if line][: _MAX_CREDITS + 1]
    for above, below in pairwise(filled):
        credit = lines[above]
        if ends_sentence(credit) or credit.endswith(":") or len(credit.split()) > _MAX_CREDIT_WORDS:
            break
        if runs_on(credit, lines[above + 1]) or not any(lines[below + 1 :]) or runs_on(lines[below], lines[below + 1]):
            break
        if _facts(lines[below]) is not None and not ends_sentence(lines[below]):
            return below
    return 0
