"""RSS and Atom."""

import io
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin
from xml.sax import SAXException

import feedparser

from kg.errors import InputError
from kg.read.draft import Draft, File, Item
from kg.read.formats.furniture import is_pointer
from kg.read.formats.markup import fragment_text
from kg.read.limits import whole
from kg.read.problem import NotAnArticle, Notice, Problem
from kg.read.text.charset import decode
from kg.read.web.addresses import without_tracking
from kg.records import digest

_CUT_SHORT = re.compile(r"(?:…|\.\.\.|continue reading|read more|read the full \w+)\W*$", re.IGNORECASE)
_FULL_DESCRIPTION_CHARACTERS = 1_500


def read_feed(file: File) -> Iterator[Item]:
    text = decode(whole(file.stream), file.charset).lstrip()
    # A stream, because feedparser would open a string that names a file or an address.
    parsed = feedparser.parse(
        io.BytesIO(text.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    entries = parsed.entries
    if isinstance(error := parsed.get("bozo_exception"), SAXException):
        where = f"{file.where}:{getattr(error, 'getLineNumber', lambda: 1)()}"
        if not entries or not re.search(r"</(?:rss|(?:\w+:)?feed|rdf:RDF)>", text):
            yield Problem(where, f"the feed is broken or cut short: {error.getMessage()}")
            entries = entries[: len(re.findall(r"</(?:\w+:)?(?:item|entry)>", text))]
        else:
            yield Notice(where, f"the feed is not well-formed XML ({error.getMessage()}), and is read leniently")
    elif not entries:
        raise NotAnArticle("the feed has no entries")
    summaries = 0
    for number, entry in enumerate(entries, 1):
        where = f"{file.where} entry {number}"
        try:
            draft = _draft(entry, parsed.feed, where, file.url)
        except (InputError, ValueError) as error:
            yield Problem.from_error(where, error)
            continue
        summaries += draft.summary
        yield draft
    if summaries and not file.url:
        advice = "give the feed's address to `kg build` to fetch the full articles"
        yield Notice(file.where, f"{summaries} of {len(entries)} entries seem to be summaries; {advice}")


def _draft(entry: Any, feed: Any, where: str, base: str | None) -> Draft:
    content = max(map(_plain, entry.get("content", [])), key=len, default="")
    text = content or _plain(entry.get("summary_detail"))
    link = entry.get("feedburner_origlink") or entry.get("link")
    if entry.get("guidislink") and "://" not in (link or ""):
        link = None  # feedparser offers any guid as the link, though it may be only a number.
    url = without_tracking(urljoin(base or "", link)) if link else None
    short = not content and len(text) < _FULL_DESCRIPTION_CHARACTERS
    dates = dict(entry)  # Its own `get` answers for a missing date with another, and warns.
    return Draft(
        where=where,
        text="\n\n".join(paragraph for paragraph in text.split("\n\n") if not is_pointer(paragraph)),
        id=None if url else entry.get("id") and digest(feed.get("link") or feed.get("title", ""), entry["id"]),
        title=_plain(entry.get("title_detail")),
        date=dates.get("published") or dates.get("updated"),
        publisher=entry.get("source", {}).get("title") or _plain(feed.get("title_detail")),
        url=url,
        summary=bool(url) and (short or bool(_CUT_SHORT.search(text[-60:]))),
        revision=dates.get("updated") or dates.get("published") or "",
    )


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    return fragment_text(detail["value"]) if "html" in detail.get("type", "") else str(detail["value"])
