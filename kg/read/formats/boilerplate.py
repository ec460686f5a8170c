"""What surrounds and interrupts the article on a page: menus, captions, teasers and appeals."""

import re

from lxml import etree

from kg.read.formats.body import body_paragraphs
from kg.read.formats.markup import NEVER_TEXT, Element, text_of
from kg.read.text.wrapping import ends_sentence

_BOILERPLATE_CLASS = re.compile(
    r"(?:^|[\s_-])(?:caption|credits?|newsletter|promo|teaser|related|recirc\w*|read-?more"
    r"|byline|author-?(?:bio|box)|advert\w*|info-?box|(?:show-)?comments|twitter-tweet"
    r"|cookies?|consent|sr-only|visually-?hidden)(?:$|[\s_-])",
    re.IGNORECASE,
)
_BOILERPLATE_TEXT = re.compile(
    r"(?:(?:read|see) (?:more|also|next)|also (?:read|see)|recommended|watch|listen"
    r"|more on this \w+|related(?: (?:articles?|stor(?:y|ies)|coverage|content|news|topics?"
    r"|links?|reading|posts?|videos?))?"
    r"|read|photo|image|(?:photo|image) (?:credit|caption|source))\s*(?:[:|»›>]|[-–—] |\W*$)"
    r"|click here\b|follow us on\b|continue reading\b"
    r"|the post .+ (?:appeared first|first appeared) on "
    r"|(?:sign up|subscribe) (?:here|now|today)\b"
    r"|(?:sign up|subscribe) (?:for|to) .*"
    r"\b(?:our|newsletters?|e-?mails?|inbox|free|updates|continue)\b"
    r"|(?:advertisement|share this(?: \w+)?|comments|story continues below.*)\W*$"
    r"|(?:copyright )?©|copyright \d{4}",
    re.IGNORECASE,
)
_MAX_BOILERPLATE_CHARACTERS = 300
_LONG_PARAGRAPH = 80


def is_boilerplate(paragraph: str) -> bool:
    """Whether a paragraph only sends the reader elsewhere, or has no words."""
    if len(paragraph) >= _MAX_BOILERPLATE_CHARACTERS:
        return False
    has_words = re.search(r"[^\W_]", paragraph)
    return not has_words or bool(_BOILERPLATE_TEXT.match(paragraph.strip()))


def has_boilerplate_class(element: Element, *, ignore: str = "") -> bool:
    """Whether the class or id says that an element is no part of the article."""
    names = f"{element.get('class', '')} {element.get('id', '')}"
    names = re.sub("(?<=[a-z])(?=[A-Z])", "-", names).lower()  # From camelCase.
    return bool(_BOILERPLATE_CLASS.search(names.replace(ignore, "")))


def remove_boilerplate(tree: Element, heading: Element) -> None:
    _remove_later_stories(heading)
    etree.strip_elements(tree, *(tag for tag in NEVER_TEXT if tag != "title"), with_tail=False)
    text_length = len(text_of(tree))
    prose_length = _prose_length(tree)
    body_containers = set()
    for paragraph in body_paragraphs(tree, tree.iter("p")):
        body_containers.update(paragraph.iterancestors())
    for element in list(tree.iter()):
        if element in body_containers or element.tag in ("html", "body", "article", "main", "h1"):
            continue
        if _is_marked_as_boilerplate(element):
            # Sites also put such classes on the wrapper of the whole article.
            has_little_prose = _prose_length(element) <= prose_length / 3
            if has_little_prose and len(text_of(element)) < 0.9 * text_length:
                element.drop_tree()
        elif _is_teaser(element):
            element.drop_tree()
    _flatten_prose(tree)


def _remove_later_stories(heading: Element) -> None:
    """A page that scrolls without end is saved with the further stories that it has loaded."""
    if heading is None:
        return
    for story in heading.xpath("ancestor::article[1][count(.//p) > 2]"):
        for other in story.xpath("following::article[.//h1]"):
            other.drop_tree()


def _prose_length(element: Element) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))


def _is_marked_as_boilerplate(element: Element) -> bool:
    is_marked = has_boilerplate_class(element) or element.tag in ("nav", "footer", "aside")
    return is_marked and not _is_in_sentence(element)


def _is_in_sentence(element: Element) -> bool:
    parent = element.getparent()
    text_before = bool((parent.text or "").strip())
    text_after = bool((element.tail or "").strip())
    if element.tag == "span" and parent.tag == "p":
        is_hidden = re.search("sr-?only|hidden", element.get("class", ""), re.IGNORECASE)
        return text_before and text_after and not is_hidden
    return element.tag == "a" and (text_before or text_after)


def _is_teaser(element: Element) -> bool:
    """A paragraph that is nothing but a link is another article's headline."""
    if element.tag not in ("p", "li", "h2", "h3", "h4"):
        return False
    text = text_of(element)
    linked = sum(len(text_of(link)) for link in element.iter("a") if link.get("href"))
    return bool(text) and linked >= 0.9 * len(text) and not text.endswith((".", '."', ".”"))


def _flatten_prose(tree: Element) -> None:
    """Strips inline tags, because trafilatura drops or splits a paragraph with many links."""
    for element in list(tree.iter("p", "div")):
        length = len(_own_text(element))
        if element.tag == "p" and length > _LONG_PARAGRAPH / 2 and ends_sentence(text_of(element)):
            etree.strip_tags(element, "a", "span", "em", "strong", "b", "i", "u", "time", "abbr")
        elif length > _LONG_PARAGRAPH:
            for link in element.findall("a"):
                link.drop_tag()


def _own_text(element: Element) -> str:
    """The text of an element without that of its children."""
    return "".join(element.xpath("text()")).strip()
