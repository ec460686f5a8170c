"""Which of a page's headings and wordings is its headline."""

import re

from kg.read.formats.markup import Element, text_of
from kg.read.limits import MAX_FIELD_CHARACTERS

_SITE_SUFFIX = re.compile(r" (?:\||[-–—·•»]|::) (?!.* (?:\||[-–—·•»]|::) )(.+)$")
_LOGO = (
    ".//a[@href='/' or @rel='home'] | parent::a[@href='/' or @rel='home']"
    " | self::*[contains(@class, 'site-title') or contains(@class, 'logo') or contains(@id, 'logo')]"
    " | self::*[ancestor::header and not(ancestor::article or ancestor::main) and (//article//h1 or //main//h1)]"
)
_MAX_SITE_WORDS = 5
_MAX_HEADINGS = 200


def title_and_heading(tree: Element, declared: list[str | None], sites: list[str]) -> tuple[str | None, Element]:
    """Pages word their headline anew for search engines and social media. The wording that is used most wins."""
    tab = tree.findtext(".//title")
    wordings = [" ".join(title[:MAX_FIELD_CHARACTERS].split()) for title in (*declared, tab) if title and title.strip()]
    sites = [*sites, *(name for name in _logos(tree) if name not in declared)]
    titles = [_without_site(title, sites) for title in wordings if title not in sites]
    heading = _heading(tree, titles, sites)
    if heading is not None:  # First, so that what the reader sees wins a tie.
        titles.insert(0, _text(heading))
    return max(titles, key=lambda title: sum(_uses(other, title) for other in titles), default=None), heading


def _text(heading: Element) -> str:
    return text_of(heading)[:MAX_FIELD_CHARACTERS]


def _logos(tree: Element) -> list[str]:
    """Many themes set the site's name as a first-level heading."""
    headings = tree.findall(".//h1")[:3]
    return [name for h1 in headings if h1.xpath(_LOGO) and 0 < len((name := _text(h1)).split()) <= _MAX_SITE_WORDS]


def _heading(tree: Element, titles: list[str], sites: list[str]) -> Element:
    """The highest heading that the page's titles repeat, or else its first `h1`."""
    levels = (tree.xpath(path)[:_MAX_HEADINGS] for path in ("//h1", "//h1/*", "//h2", "//h3"))
    headings = [heading for level in levels for heading in level if _text(heading) not in ("", *sites)]
    repeated = (heading for heading in headings if any(_uses(title, _text(heading)) for title in titles))
    return next(repeated, next((heading for heading in headings if heading.tag == "h1"), None))


def _uses(wording: str, title: str) -> bool:
    """Whether a wording is the title, perhaps with a few words added, such as a section's name."""
    words, wanted = (list(map(_letters, text.split())) for text in (wording, title))
    remaining = iter(words)
    return len(wanted) > len(words) / 2 and all(word in remaining for word in wanted)


def _letters(title: str) -> str:
    return re.sub(r"\W+", "", title.casefold())


def _without_site(title: str, sites: list[str]) -> str:
    suffix = _SITE_SUFFIX.search(title[:500])
    if suffix and any(_letters(suffix[1]) in _letters(site) for site in sites):
        title = title[: suffix.start()]
    parts = title.split(" | ")
    return max([part for part in parts if part not in sites] or parts, key=len)
