"""Which of a page's headings and titles is its headline."""

import re

from kg.read.formats.markup import Element, text_of
from kg.read.limits import MAX_FIELD_CHARACTERS

_SITE_SUFFIX = re.compile(r" (?:\||[-–—·•»]|::) (?!.* (?:\||[-–—·•»]|::) )(.+)$")
_LOGO = (
    ".//a[@href='/' or @rel='home'] | parent::a[@href='/' or @rel='home']"
    " | self::*[contains(@class, 'site-title')]"
    " | self::*[contains(@class, 'logo') or contains(@id, 'logo')]"
    " | self::*[ancestor::header and not(ancestor::article or ancestor::main)"
    " and (//article//h1 or //main//h1)]"
)
_MAX_SITE_WORDS = 5
_MAX_HEADINGS = 200


def title_and_heading(
    tree: Element,
    declared: list[str | None],
    sites: list[str],
) -> tuple[str | None, Element]:
    """Pages reword their headline for search engines and social media. The commonest form wins."""
    sites = sites + [name for name in _logos(tree) if name not in declared]
    titles = []
    for written in (*declared, tree.findtext(".//title")):
        if not written or written.isspace():
            continue
        title = " ".join(written[:MAX_FIELD_CHARACTERS].split())
        if title not in sites:
            titles.append(_without_site(title, sites))
    heading = _heading(tree, titles, sites)
    if heading is not None:  # First, so that what the reader sees wins a tie.
        titles.insert(0, _text(heading))
    return max(titles, key=lambda title: _repetitions(title, titles), default=None), heading


def _text(heading: Element) -> str:
    return text_of(heading)[:MAX_FIELD_CHARACTERS]


def _logos(tree: Element) -> list[str]:
    """Many themes set the site's name as a first-level heading."""
    names = [_text(heading) for heading in tree.findall(".//h1")[:3] if heading.xpath(_LOGO)]
    return [name for name in names if 0 < len(name.split()) <= _MAX_SITE_WORDS]


def _heading(tree: Element, titles: list[str], sites: list[str]) -> Element:
    """The highest heading that the page's titles repeat, or else its first `h1`."""
    headings = []
    for path in ("//h1", "//h1/*", "//h2", "//h3"):
        headings += tree.xpath(path)[:_MAX_HEADINGS]
    headings = [heading for heading in headings if _text(heading) not in ("", *sites)]
    for heading in headings:
        if _repetitions(_text(heading), titles):
            return heading
    return next((heading for heading in headings if heading.tag == "h1"), None)


def _repetitions(title: str, others: list[str]) -> int:
    return sum(_repeats(other, title) for other in others)


def _repeats(other: str, title: str) -> bool:
    """Whether `other` is the title, perhaps with a few words added, such as a section's name."""
    words = list(map(_letters, other.split()))
    wanted = list(map(_letters, title.split()))
    remaining = iter(words)  # Searching an iterator uses it up, so the order counts.
    return len(wanted) > len(words) / 2 and all(word in remaining for word in wanted)


def _letters(title: str) -> str:
    return re.sub(r"\W+", "", title.casefold())


def _without_site(title: str, sites: list[str]) -> str:
    suffix = _SITE_SUFFIX.search(title[:500])
    if suffix and any(_letters(suffix[1]) in _letters(site) for site in sites):
        title = title[: suffix.start()]
    parts = title.split(" | ")
    return max([part for part in parts if part not in sites] or parts, key=len)
