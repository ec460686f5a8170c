"""What surrounds and interrupts the article on a page: menus, captions, teasers and appeals."""

import re

from lxml import etree

from kg.read.formats.body import body_paragraphs
from kg.read.formats.markup import NEVER_TEXT, Element, text_of
from kg.read.text.wrapping import ends_sentence

_LABEL = re.compile(
    r"(?:^|[\s_-])(?:caption|credits?|newsletter|promo|teaser|related|recirc\w*|read-?more|byline|author-?(?:bio|box)"
    r"|advert\w*|info-?box|(?:show-)?comments|twitter-tweet|cookies?|consent|sr-only|visually-?hidden)(?:$|[\s_-])",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r"(?:(?:read|see) (?:more|also|next)|also (?:read|see)|recommended|watch|listen|more on this \w+"
    r"|related(?: (?:articles?|stor(?:y|ies)|coverage|content|news|topics?|links?|reading|posts?|videos?))?"
    r"|read|photo|image|(?:photo|image) (?:credit|caption|source))\s*(?:[:|»›>]|[-–—] |\W*$)"
    r"|click here\b|follow us on\b|continue reading\b|the post .+ (?:appeared first|first appeared) on "
    r"|(?:sign up|subscribe) (?:here|now|today)\b"
    r"|(?:sign up|subscribe) (?:for|to) .*\b(?:our|newsletters?|e-?mails?|inbox|free|updates|continue)\b"
    r"|(?:advertisement|share this(?: \w+)?|comments|story continues below.*)\W*$|(?:copyright )?©|copyright \d{4}",
    re.IGNORECASE,
)
_MAX_POINTER_CHARACTERS = 300
_LONG_PARAGRAPH = 80


def is_pointer(paragraph: str) -> bool:
    """Whether a paragraph only sends the reader elsewhere, or has no words."""
    short = len(paragraph) < _MAX_POINTER_CHARACTERS
    return short and (bool(_POINTER.match(paragraph.strip())) or not re.search(r"[^\W_]", paragraph))


def is_labelled(element: Element, *, but: str = "") -> bool:
    """Whether the class or id, in any style of spelling, says that this is no part of the article."""
    names = re.sub("(?<=[a-z])(?=[A-Z])", "-", f"{element.get('class', '')} {element.get('id', '')}").lower()
    return bool(_LABEL.search(names.replace(but, "")))


def remove_furniture(tree: Element, heading: Element) -> None:
    _remove_later_stories(heading)
    etree.strip_elements(tree, *(tag for tag in NEVER_TEXT if tag != "title"), with_tail=False)
    total = len(text_of(tree))
    prose = _prose(tree)
    body = {part for paragraph in body_paragraphs(tree, tree.iter("p")) for part in paragraph.iterancestors()}
    for element in list(tree.iter()):
        if element in body or element.tag in ("html", "body", "article", "main", "h1"):
            continue
        # Sites also put such labels on the wrapper of the whole article, and such words on a link in a sentence.
        if (is_labelled(element) or element.tag in ("nav", "footer", "aside")) and not _in_sentence(element):
            if _prose(element) <= prose / 3 and len(text_of(element)) < 0.9 * total:
                element.drop_tree()
        elif element.tag in ("p", "li", "h2", "h3", "h4") and _is_teaser(element):
            element.drop_tree()
    _flatten_prose(tree)


def _remove_later_stories(heading: Element) -> None:
    """A page that scrolls without end is saved with the stories that it has loaded, each under its own headline."""
    for story in [] if heading is None else heading.xpath("ancestor::article[1][count(.//p) > 2]"):
        for other in story.xpath("following::article[.//h1]"):
            other.drop_tree()


def _prose(element: Element) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))


def _in_sentence(element: Element) -> bool:
    parent = element.getparent()
    before, after = bool((parent.text or "").strip()), bool((element.tail or "").strip())
    if element.tag == "span" and parent.tag == "p":
        return before and after and not re.search("sr-?only|hidden", element.get("class", ""), re.IGNORECASE)
    return element.tag == "a" and (before or after)


def _is_teaser(element: Element) -> bool:
    """A paragraph that is nothing but a link is another article's headline."""
    text = text_of(element)
    linked = sum(len(text_of(link)) for link in element.iter("a") if link.get("href"))
    return bool(text) and linked >= 0.9 * len(text) and not text.endswith((".", '."', ".”"))


def _flatten_prose(tree: Element) -> None:
    """trafilatura drops a paragraph that is rich in links, and may break one at a link, so prose loses its tags."""
    for element in list(tree.iter("p", "div")):
        own = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
        if element.tag == "p" and (len(own) > _LONG_PARAGRAPH / 2 and ends_sentence(text_of(element))):
            etree.strip_tags(element, "a", "span", "em", "strong", "b", "i", "u", "time", "abbr")
        elif len(own) > _LONG_PARAGRAPH:
            for child in list(element):
                if child.tag == "a":
                    child.drop_tag()
