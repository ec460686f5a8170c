"""The day on which a page was first published."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from kg.read.formats.furniture import is_labelled
from kg.read.formats.markup import Element, text_of
from kg.read.text.dates import dates_in, is_ambiguous, is_full_date, parse_date
from kg.read.text.wrapping import ends_sentence

_OWN_ZONE = re.compile(r"\d:\d\d.*[-+](?!00:?00)\d\d:?\d\d$")
_MARKED = re.compile("(?<!up)date|publish|posted|byline|timestamp", re.IGNORECASE)
_UPDATED = re.compile("updated|modified", re.IGNORECASE)
_NEAR_CHARACTERS = 600  # Room for a standfirst, a byline and a caption between the headline and its date.
_MAX_LINE_CHARACTERS = 200
_MAX_LINE_ELEMENTS = 30


def published(tree: Element, heading: Element, declared: list[str | None], url: str | None) -> str | None:
    """The day in the publisher's own time zone, where the page shows that."""
    marked = tree.xpath("//*[@itemprop='datePublished']/@*[name()='datetime' or name()='content']")
    stated = [*declared, *marked, *tree.xpath("//time[@pubdate]/@datetime")]
    # An archive puts the time of its crawl before the page's own address.
    in_address = dates_in((url or "").rpartition("://")[2])[:1]
    written = [day for given in (*stated, *in_address, _shown(tree, heading)) if (day := _full_date(given))]
    clear = [day for day in written if not is_ambiguous(day)]
    if not clear:
        return next(iter(written), None)
    local = [*filter(_OWN_ZONE.search, clear), *(day for day in clear if ":" not in day)]
    return next((day for day in local if abs((_day(day) - _day(clear[0])).days) <= 1), clear[0])


def _full_date(written: str | None) -> str | None:
    """Year 1 and the first day of 1970 are what software writes for a date that was never set."""
    if not written or written.startswith(("0001", "1970-01-01")):
        return None
    return written if is_full_date(written) else next(iter(dates_in(written)), None)


def _day(written: str) -> date:
    return date.fromisoformat(parse_date(written))


def _shown(tree: Element, heading: Element) -> str | None:
    """The date that the reader sees with the article, and not today's in the masthead or another story's."""
    revised = None
    for element, near in _places(tree, heading):
        names = f"{element.get('class', '')} {element.get('id', '')} {element.get('itemprop', '')}"
        marked = element.tag == "time" or _MARKED.search(names)
        if (marked or near) and (day := _date_in(element, bool(marked))) and _belongs(element, heading):
            if "publish" in names or not _UPDATED.search(names):
                return day
            revised = revised or day  # Blogs give this class to the only date that they show.
    return revised


def _places(tree: Element, heading: Element) -> Iterator[tuple[Element, bool]]:
    """Where the date may be, likeliest first, and whether that is just below the headline."""
    if heading is None:
        yield from ((element, False) for element in tree.iter())
        return
    distance = 0
    for element in heading.xpath("following::*"):
        if distance > _NEAR_CHARACTERS:
            break
        yield element, True
        distance += len((element.text or "").strip()) + len((element.tail or "").strip())
    story = heading.xpath("ancestor::article[1]") or heading.xpath("ancestor::*[.//p][1]")
    yield from ((element, False) for container in story for element in container.iter())


def _date_in(element: Element, marked: bool) -> str | None:
    inside = [part.tag for part in islice(element.iterdescendants(), _MAX_LINE_ELEMENTS)]
    if len(inside) == _MAX_LINE_ELEMENTS or "time" in inside or len(text := text_of(element)) > _MAX_LINE_CHARACTERS:
        return None
    if not marked and (len(element) or element.tag in ("h1", "h2", "h3", "a") or ends_sentence(text)):
        return None
    before = element.getprevious()
    label = (element.getparent().text if before is None else before.tail or text_of(before)) or ""
    if _UPDATED.search(label[-15:] + text[:15]):
        return None
    return _full_date(element.get("datetime")) or next(iter(dates_in(_UPDATED.split(text)[0])), None)


def _belongs(element: Element, heading: Element) -> bool:
    own = set() if heading is None else set(heading.iterancestors())
    for part in (element, *element.iterancestors()):
        if part in own or part.tag == "body":
            break
        in_story = bool(part.xpath("ancestor::article | ancestor::main"))
        if (
            part.tag in ("aside", "nav", "figure")
            or (part.tag in ("header", "footer") and not in_story)
            or (part.tag == "article" and any(outer.tag == "article" for outer in own))
            or (part.tag == "a" and len(text_of(part)) > len(text_of(element)) + 15)
            or is_labelled(part, but="byline")
        ):
            return False
    return True
