"""HTML as a tree within limits, and as paragraphs."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from kg.errors import InputError
from kg.read.limits import MAX_ELEMENT_DEPTH, MAX_ELEMENTS

Element = Any  # lxml has no types of its own.

BLOCKS = frozenset(
    {"p", "div", "li", "ul", "ol", "dd", "dt", "tr", "pre", "blockquote"}
    | {"section", "article", "header", "hr"}
    | {f"h{level}" for level in range(1, 7)}
    | {"head", "item", "list", "quote", "row"}  # trafilatura's names.
)
NEVER_TEXT = (
    "script",
    "style",
    "template",
    "svg",
    "figcaption",
    "button",
    "select",
    "iframe",
    "title",
)
_SEPARATORS = {"br": "\n", "lb": "\n", "td": " ", "th": " ", "cell": " "}


def parse_html(markup: str) -> Element:
    parser = html.HTMLParser(
        encoding="utf-8",
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    # lxml parses control characters, but then refuses to move the text that holds them.
    markup = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", markup)
    # A browser shows what follows a stray </body>, and <br> separates the words around it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>|(?=<br\b)", " ", markup)
    tree = etree.fromstring(markup.encode("utf-8", "ignore") or b" ", parser)
    if tree is None:
        return html.Element("html")
    _check_size(tree)
    return tree


def _check_size(tree: Element) -> None:
    depth = 0
    for count, (event, _) in enumerate(etree.iterwalk(tree, ("start", "end"))):
        depth += 1 if event == "start" else -1
        if depth > MAX_ELEMENT_DEPTH:
            raise InputError(f"HTML is nested deeper than the limit of {MAX_ELEMENT_DEPTH} levels")
        if count > 2 * MAX_ELEMENTS:
            raise InputError(f"the HTML has more elements than the limit of {MAX_ELEMENTS:,}")


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def fragment_text(markup: str) -> str:
    """The text of HTML that is all article, such as the content of a feed's entry."""
    tree = parse_html(markup)
    etree.strip_elements(tree, *NEVER_TEXT, with_tail=False)
    # Text with a few inline tags has its paragraphs marked by line breaks alone.
    has_blocks = re.search(r"(?i)<(?:p|br|div)\b", markup)
    return "\n\n".join(paragraphs(tree, keep_lines=not has_blocks))


def paragraphs(tree: Element, *, keep_lines: bool = False) -> Iterator[str]:
    parts = []
    for event, element in etree.iterwalk(tree, ("start", "end")):
        if element.tag in BLOCKS:
            parts.append("\n\n")
        elif event == "start":
            parts.append(_SEPARATORS.get(element.tag, ""))
        text = (element.text if event == "start" else element.tail) or ""
        parts.append(text if keep_lines else re.sub("[ \t\r\n]+", " ", text))
    lines = "\n".join(line.strip(" ") for line in "".join(parts).split("\n"))
    return (block.strip("\n") for block in lines.split("\n\n") if block.strip())
