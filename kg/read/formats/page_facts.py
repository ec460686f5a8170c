"""A page's title, date, publisher and address, from what it declares about itself."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from html import unescape
from typing import Any

from kg.read.draft import Draft
from kg.read.formats.markup import Element, text_of
from kg.read.limits import MAX_FIELD_CHARACTERS
from kg.read.text.dates import dates_in, is_ambiguous, is_full_date, parse_date

_PUBLISHED = (
    "article:published_time og:article:published_time og:published_time datepublished article.published pubdate "
    "publishdate publish-date publish_date publication_date parsely-pub-date sailthru.date dc.date.issued "
    "dcterms.issued dcterms.created dc.date dcterms.date date"
)
_OWN_ZONE = re.compile(r"\d:\d\d.*[-+](?!00:?00)\d\d:?\d\d$")
_SITE_SUFFIX = re.compile(r" (?:\||[-–—·•»]|::) (?!.* (?:\||[-–—·•»]|::) )(.+)$")


def page_facts(tree: Element, where: str, url: str | None) -> Draft:
    """A draft with everything but the text."""
    meta: dict[str, str] = {}
    for tag in tree.iterfind(".//meta[@content]"):
        for attribute in ("property", "name", "itemprop"):
            meta.setdefault(tag.get(attribute, "").lower(), tag.get("content").strip())
    linked = next(_linked_articles(tree), {})
    addresses = [url, *tree.xpath("//link[@rel='canonical']/@href"), meta.get("og:url"), _string(linked.get("url"))]
    url = next((address for address in addresses if address and re.match("https?://", address)), None)
    names = [_string(linked.get("publisher")), meta.get("og:site_name"), meta.get("application-name")]
    sites = [name for name in names if name and "://" not in name]
    return Draft(
        where=where,
        text="",
        title=_title(tree, [_string(linked.get("headline")), meta.get("og:title")], sites),
        date=_date(tree, [_string(linked.get("datePublished")), *map(meta.get, _PUBLISHED.split())], url),
        publisher=next(iter(sites), None),
        url=url,
    )


def _linked_articles(tree: Element) -> Iterator[dict[str, Any]]:
    """The schema.org articles in the page's JSON-LD."""
    for script in tree.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            waiting = [json.loads(script.text or "", strict=False)]
            for node in waiting:
                if isinstance(node, list):
                    waiting += node
                elif isinstance(node, dict):
                    if re.search("Article|Posting|Report", str(node.get("@type"))):
                        yield node
                    waiting += [node.get("@graph"), node.get("mainEntity")]


def _string(value: object) -> str | None:
    if isinstance(value, list | dict) and value:
        return _string(value[0] if isinstance(value, list) else value.get("name"))
    return unescape(value).strip() if isinstance(value, str) else None


def _title(tree: Element, declared: list[str | None], sites: list[str]) -> str | None:
    """Pages word their headline anew for search engines and social media. The wording that is used most wins."""
    headings = [text for heading in tree.iter("h1") if (text := text_of(heading)) and text not in sites]
    tab = " ".join((tree.findtext(".//title") or "").split())
    titles = [_without_site(" ".join(title.split()), sites) for title in (*declared, tab) if title]
    if headings:  # First, so that what the reader sees wins a tie.
        titles.insert(0, next((text for text in headings if text in titles or text in tab), headings[0]))

    def votes(title: str) -> int:
        return sum(_uses(other, title) for other in titles)

    return max(titles, key=votes, default="")[:MAX_FIELD_CHARACTERS] or None


def _uses(wording: str, title: str) -> bool:
    """Whether a wording is the title, perhaps with a few words added, such as a section's name."""
    words, wanted = (list(map(_letters, text.split())) for text in (wording, title))
    remaining = iter(words)
    return len(wanted) > len(words) / 2 and all(word in remaining for word in wanted)


def _letters(title: str) -> str:
    return re.sub(r"\W+", "", title.casefold())


def _without_site(title: str, sites: list[str]) -> str:
    suffix = _SITE_SUFFIX.search(title[:500])
    if suffix and (suffix[0].startswith(" |") or any(_letters(suffix[1]) in _letters(site) for site in sites)):
        return title[: suffix.start()]
    return title


def _date(tree: Element, declared: list[str | None], url: str | None) -> str | None:
    """The day of first publication in the publisher's own time zone, where the page shows that."""
    marked = tree.xpath("//*[@itemprop='datePublished']/@datetime | //time[@pubdate]/@datetime")
    shown = [
        time.get("datetime") or text_of(time)
        for time in tree.xpath("//time[not(ancestor::aside or ancestor::nav or ancestor::footer or ancestor::a)]")[:1]
    ]
    in_address = dates_in(url or "")[:1]
    stated = [written for written in (*declared, *marked) if written and is_full_date(written)]
    written = [*stated, *(day for day in (*in_address, *shown) if is_full_date(day))]
    clear = [day for day in written if not is_ambiguous(day)]
    if not clear:
        return next(iter(written), None)
    local = [*filter(_OWN_ZONE.search, clear), *(day for day in clear if ":" not in day)]
    return next((day for day in local if abs((_day(day) - _day(clear[0])).days) <= 1), clear[0])


def _day(written: str) -> date:
    return date.fromisoformat(parse_date(written))
