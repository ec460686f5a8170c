"""The day on which a page was first published."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from kg.read.formats.boilerplate import has_boilerplate_class
from kg.read.formats.markup import Element, text_of
from kg.read.text.dates import dates_in, is_ambiguous, is_full_date, parse_date
from kg.read.text.wrapping import ends_sentence

_OWN_ZONE = re.compile(r"\d:\d\d.*[-+](?!00:?00)\d\d:?\d\d$")
_MARKED = re.compile("(?<!up)date|publish|posted|byline|timestamp", re.IGNORECASE)
_UPDATED = re.compile("updated|modified", re.IGNORECASE)
_NEAR_CHARACTERS = 600  # Room for a summary, a byline and a caption below the headline.
_MAX_LINE_CHARACTERS = 200
_MAX_LINE_ELEMENTS = 30


def published(
    tree: Element,
    heading: Element,
    declared: list[str | None],
    url: str | None,
) -> str | None:
    """The day in the publisher's own time zone, where the page shows that."""
    # An archive puts the time of its crawl before the page's own address.
    own_address = (url or "").rpartition("://")[2]
    candidates = [
        *declared,
        *tree.xpath("//*[@itemprop='datePublished']/@*[name()='datetime' or name()='content']"),
        *tree.xpath("//time[@pubdate]/@datetime"),
        *dates_in(own_address)[:1],
        _visible_date(tree, heading),
    ]
    dates = list(filter(None, map(_full_date, candidates)))
    unambiguous = [written for written in dates if not is_ambiguous(written)]
    if not unambiguous:
        return next(iter(dates), None)
    return _in_local_zone(unambiguous)


def _in_local_zone(dates: list[str]) -> str:
    """The first date, or one within a day of it that has a local zone or no time at all."""
    with_zone = [written for written in dates if _OWN_ZONE.search(written)]
    without_time = [written for written in dates if ":" not in written]
    for written in with_zone + without_time:
        if abs((_day(written) - _day(dates[0])).days) <= 1:
            return written
    return dates[0]


def _full_date(written: str | None) -> str | None:
    """Year 1 and the first day of 1970 are what software writes for a date that was never set."""
    if not written or written.startswith(("0001", "1970-01-01")):
        return None
    return written if is_full_date(written) else next(iter(dates_in(written)), None)


def _day(written: str) -> date:
    return date.fromisoformat(parse_date(written))


def _visible_date(tree: Element, heading: Element) -> str | None:
    """The date that is shown with the article: not the masthead's, nor another story's."""
    updated = None
    for element, is_near in _candidate_elements(tree, heading):
        names = " ".join(element.get(attribute, "") for attribute in ("class", "id", "itemprop"))
        is_marked = element.tag == "time" or bool(_MARKED.search(names))
        if not (is_marked or is_near):
            continue
        day = _date_in(element, is_marked)
        if not day or not _belongs_to_article(element, heading):
            continue
        if "publish" in names or not _UPDATED.search(names):
            return day
        updated = updated or day  # Blogs give this class to the only date that they show.
    return updated


def _candidate_elements(tree: Element, heading: Element) -> Iterator[tuple[Element, bool]]:
    """Where the date may be, likeliest first, and whether that is just below the headline."""
    if heading is None:
        containers = [tree]
    else:
        for element in _just_below(heading):
            yield element, True
        containers = heading.xpath("ancestor::article[1]") or heading.xpath("ancestor::*[.//p][1]")
    for container in containers:
        for element in container.iter():
            yield element, False


def _just_below(heading: Element) -> Iterator[Element]:
    distance = 0
    for element in heading.xpath("following::*"):
        if distance > _NEAR_CHARACTERS:
            break
        yield element
        distance += len((element.text or "").strip()) + len((element.tail or "").strip())


def _date_in(element: Element, is_marked: bool) -> str | None:
    inner_tags = [part.tag for part in islice(element.iterdescendants(), _MAX_LINE_ELEMENTS)]
    if len(inner_tags) == _MAX_LINE_ELEMENTS or "time" in inner_tags:
        return None
    text = text_of(element)
    if len(text) > _MAX_LINE_CHARACTERS:
        return None
    if not is_marked and not _could_be_date_line(element, text):
        return None
    if _UPDATED.search(_text_before(element)[-15:] + text[:15]):
        return None
    before_update = _UPDATED.split(text)[0]
    return _full_date(element.get("datetime")) or next(iter(dates_in(before_update)), None)


def _could_be_date_line(element: Element, text: str) -> bool:
    is_heading_or_link = element.tag in ("h1", "h2", "h3", "a")
    return len(element) == 0 and not is_heading_or_link and not ends_sentence(text)


def _text_before(element: Element) -> str:
    previous = element.getprevious()
    if previous is None:
        return element.getparent().text or ""
    return previous.tail or text_of(previous)


def _belongs_to_article(element: Element, heading: Element) -> bool:
    around_heading = set() if heading is None else set(heading.iterancestors())
    heading_in_article = any(outer.tag == "article" for outer in around_heading)
    for part in (element, *element.iterancestors()):
        if part in around_heading or part.tag == "body":
            break
        is_other_story = part.tag == "article" and heading_in_article
        is_teaser = part.tag == "a" and len(text_of(part)) > len(text_of(element)) + 15
        if is_other_story or is_teaser or _is_outside_story(part):
            return False
    return True


def _is_outside_story(element: Element) -> bool:
    if element.tag in ("aside", "nav", "figure") or has_boilerplate_class(element, ignore="byline"):
        return True
    is_frame = element.tag in ("header", "footer")
    return is_frame and not element.xpath("ancestor::article | ancestor::main")
