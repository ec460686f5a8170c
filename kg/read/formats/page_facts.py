"""What a page declares about itself."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any, NamedTuple

from kg.read.draft import Draft
from kg.read.formats.markup import Element, fragment_text
from kg.read.formats.page_date import published
from kg.read.formats.page_title import title_and_heading

_PUBLISHED = (
    "article:published_time og:article:published_time og:published_time datepublished article.published pubdate "
    "publishdate publish-date publish_date publication_date parsely-pub-date sailthru.date dc.date.issued "
    "dcterms.issued dcterms.created dc.date dcterms.date date"
)


class Facts(NamedTuple):
    draft: Draft
    """Its text is the one in the page's JSON-LD, which most pages leave out."""
    heading: Element
    """The element that holds the headline, or None."""


def page_facts(tree: Element, where: str, url: str | None) -> Facts:
    meta: dict[str, str] = {}
    for tag in tree.iterfind(".//meta[@content]"):
        for attribute in ("property", "name", "itemprop"):
            meta.setdefault(tag.get(attribute, "").lower(), tag.get("content").strip())
    nodes = list(_linked_data(tree))
    article, web_page = _first(nodes, "@type", "Article|Posting|Report"), _first(nodes, "@type", "WebPage")
    addresses = [url, *tree.xpath("//link[@rel='canonical']/@href"), meta.get("og:url"), _string(article.get("url"))]
    url = next((address for address in addresses if address and re.match("https?://", address)), None)
    names = [_publisher(article, nodes), meta.get("og:site_name"), meta.get("application-name")]
    sites = [name for name in names if name and "://" not in name]
    title, heading = title_and_heading(tree, [_string(article.get("headline")), meta.get("og:title")], sites)
    days = [_string(article.get("datePublished")), *map(meta.get, _PUBLISHED.split())]
    draft = Draft(
        where=where,
        text=fragment_text(_string(article.get("articleBody")) or ""),
        title=title,
        date=published(tree, heading, [*days, _string(web_page.get("datePublished"))], url),
        publisher=next(iter(sites), None),
        url=url,
    )
    return Facts(draft, heading)


def _linked_data(tree: Element) -> Iterator[dict[str, Any]]:
    """The schema.org objects in the page's JSON-LD."""
    for script in tree.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            waiting = [json.loads(script.text or "", strict=False)]
            for node in waiting:
                if isinstance(node, list):
                    waiting += node
                elif isinstance(node, dict):
                    yield node
                    waiting += [node.get("@graph"), node.get("mainEntity")]


def _first(nodes: list[dict[str, Any]], key: str, pattern: str) -> dict[str, Any]:
    return next((node for node in nodes if re.search(pattern, str(node.get(key)))), {})


def _publisher(article: dict[str, Any], nodes: list[dict[str, Any]]) -> str | None:
    publisher = article.get("publisher")
    if isinstance(publisher, dict) and "name" not in publisher and (reference := publisher.get("@id")):
        publisher = next((node for node in nodes if node.get("@id") == reference), None)
    return _string(publisher)


def _string(value: object) -> str | None:
    if isinstance(value, list | dict) and value:
        return _string(value[0] if isinstance(value, list) else value.get("name"))
    return unescape(value).strip() if isinstance(value, str) else None
