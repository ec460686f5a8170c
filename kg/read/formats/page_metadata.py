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
    "article:published_time og:article:published_time og:published_time datepublished "
    "article.published pubdate publishdate publish-date publish_date publication_date "
    "parsely-pub-date sailthru.date dc.date.issued dcterms.issued dcterms.created dc.date "
    "dcterms.date date"
)


class Metadata(NamedTuple):
    draft: Draft
    """Its text is the one in the page's JSON-LD, which most pages leave out."""
    heading: Element
    """The element that holds the headline, or None."""


def page_metadata(tree: Element, where: str, url: str | None) -> Metadata:
    meta = _meta_tags(tree)
    nodes = list(_linked_data(tree))
    article = _first_of_type(nodes, "Article|Posting|Report")
    web_page = _first_of_type(nodes, "WebPage")

    canonical = tree.xpath("//link[@rel='canonical']/@href")
    url = _first_web_address([url, *canonical, meta.get("og:url"), _string(article.get("url"))])

    names = [_publisher(article, nodes), meta.get("og:site_name"), meta.get("application-name")]
    sites = [name for name in names if name and "://" not in name]

    titles = [_string(article.get("headline")), meta.get("og:title")]
    title, heading = title_and_heading(tree, titles, sites)

    dates = [
        _string(article.get("datePublished")),
        *map(meta.get, _PUBLISHED.split()),
        _string(web_page.get("datePublished")),
    ]
    draft = Draft(
        where=where,
        text=fragment_text(_string(article.get("articleBody")) or ""),
        title=title,
        date=published(tree, heading, dates, url),
        publisher=next(iter(sites), None),
        url=url,
    )
    return Metadata(draft, heading)


def _meta_tags(tree: Element) -> dict[str, str]:
    meta: dict[str, str] = {}
    for tag in tree.iterfind(".//meta[@content]"):
        for attribute in ("property", "name", "itemprop"):
            meta.setdefault(tag.get(attribute, "").lower(), tag.get("content").strip())
    return meta


def _first_web_address(addresses: list[str | None]) -> str | None:
    for address in addresses:
        if address and address.startswith(("http://", "https://")):
            return address
    return None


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


def _first_of_type(nodes: list[dict[str, Any]], pattern: str) -> dict[str, Any]:
    return next((node for node in nodes if re.search(pattern, str(node.get("@type")))), {})


def _publisher(article: dict[str, Any], nodes: list[dict[str, Any]]) -> str | None:
    publisher = article.get("publisher")
    if isinstance(publisher, dict) and "name" not in publisher and publisher.get("@id"):
        reference = publisher["@id"]
        publisher = next((node for node in nodes if node.get("@id") == reference), None)
    return _string(publisher)


def _string(value: object) -> str | None:
    """JSON-LD may give a text as it is, as the name of an object, or first in a list."""
    if isinstance(value, str):
        return unescape(value).strip()
    if isinstance(value, dict):
        return _string(value.get("name"))
    if isinstance(value, list) and value:
        return _string(value[0])
    return None
