"""RSS and Atom."""

import io
import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import Any
from urllib.parse import urljoin
from xml.sax import SAXException

import feedparser

from kg.errors import InputError
from kg.read.draft import Draft, File, Item
from kg.read.formats.boilerplate import is_boilerplate
from kg.read.formats.markup import fragment_text
from kg.read.limits import read_whole
from kg.read.problem import NotAnArticle, Notice, Problem
from kg.read.text.charset import decode
from kg.read.web.addresses import without_tracking
from kg.records import digest

_CUT_SHORT = re.compile(
    r"(?:…|\.\.\.|continue reading|read more|read the full \w+)\W*$",
    re.IGNORECASE,
)
_FEED_END = re.compile(r"</(?:rss|(?:\w+:)?feed|rdf:RDF)>")
_ENTRY_END = re.compile(r"</(?:\w+:)?(?:item|entry)>")
_FULL_DESCRIPTION_CHARACTERS = 1_500


def read_feed(file: File) -> Iterator[Item]:
    text = decode(read_whole(file.stream), file.charset).lstrip()
    # A stream, because feedparser would open a string that names a file or an address.
    parsed = feedparser.parse(
        io.BytesIO(text.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    entries = parsed.entries
    error = parsed.get("bozo_exception")
    if isinstance(error, SAXException):
        line = error.getLineNumber() if hasattr(error, "getLineNumber") else 1
        where, cause = f"{file.where}:{line}", error.getMessage()
        if entries and _FEED_END.search(text):
            yield Notice(where, f"the feed is not well-formed XML ({cause}), and is read leniently")
        else:
            yield Problem(where, f"the feed is broken or cut short: {cause}")
            entries = entries[: len(_ENTRY_END.findall(text))]
    elif not entries:
        raise NotAnArticle("the feed has no entries")
    yield from _drafts(entries, parsed.feed, file)


def _drafts(entries: list[Any], feed: Any, file: File) -> Iterator[Item]:
    summaries = 0
    for number, entry in enumerate(entries, 1):
        where = f"{file.where} entry {number}"
        try:
            draft = _draft(entry, feed, where, file.url)
        except (InputError, ValueError) as error:
            yield Problem.from_error(where, error)
            continue
        summaries += draft.summary
        yield draft
    if summaries and not file.url:
        warning = f"{summaries} of {len(entries)} entries seem to be summaries"
        advice = "give the feed's address to `kg build` to fetch the full articles"
        yield Notice(file.where, f"{warning}; {advice}")


def _draft(entry: Any, feed: Any, where: str, base: str | None) -> Draft:
    content = max(map(_plain, entry.get("content", [])), key=len, default="")
    text = content or _plain(entry.get("summary_detail"))
    url = _url(entry, base)
    is_short = not content and len(text) < _FULL_DESCRIPTION_CHARACTERS
    is_summary = is_short or _CUT_SHORT.search(text[-60:])
    dates = dict(entry)  # The entry's own `get` replaces a missing date with another, and warns.
    return Draft(
        where=where,
        text="\n\n".join(filterfalse(is_boilerplate, text.split("\n\n"))),
        id=None if url else _id(entry, feed),
        title=_plain(entry.get("title_detail")),
        date=dates.get("published") or dates.get("updated"),
        publisher=entry.get("source", {}).get("title") or _plain(feed.get("title_detail")),
        url=url,
        summary=bool(url and is_summary),
        revision=dates.get("updated") or dates.get("published") or "",
    )


def _url(entry: Any, base: str | None) -> str | None:
    link = entry.get("feedburner_origlink") or entry.get("link")
    if not link:
        return None
    if entry.get("guidislink") and "://" not in link:
        return None  # feedparser offers any guid as the link, though it may be only a number.
    return without_tracking(urljoin(base or "", link))


def _id(entry: Any, feed: Any) -> str | None:
    """Two feeds may number their entries alike, so the feed is part of the id."""
    if not entry.get("id"):
        return None
    return digest(feed.get("link") or feed.get("title", ""), entry["id"])


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    value = str(detail["value"])
    return fragment_text(value) if "html" in detail.get("type", "") else value
