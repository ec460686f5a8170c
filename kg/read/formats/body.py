"""Finding an article's paragraphs by their shared markup, where adverts have scattered them."""

from collections import Counter
from collections.abc import Hashable, Iterable

from kg.read.formats.markup import Element, text_of
from kg.read.text.wrapping import ends_sentence


def body_paragraphs(tree: Element, sample: Iterable[Element]) -> list[Element]:
    """The paragraphs that have the same style as most of the sample's text."""
    lengths: Counter[Hashable] = Counter()
    for paragraph in sample:
        lengths[_style(paragraph)] += len(text_of(paragraph))
    half = lengths.total() / 2
    return [paragraph for paragraph in tree.iter("p") if lengths[_style(paragraph)] > half]


def with_missed_paragraphs(found: list[str], tree: Element) -> list[str]:
    """What trafilatura found, with the paragraphs of the same style that it missed."""
    positions = {" ".join(text.split()): position for position, text in enumerate(found)}
    texts = {paragraph: text_of(paragraph) for paragraph in tree.iter("p")}
    kept = [paragraph for paragraph, text in texts.items() if text in positions]
    # A page may go on with the next story, which has the same style.
    stories = {_story(paragraph) for paragraph in kept}
    found_without_spaces = "".join("".join(found).split())
    ordered = list(enumerate(found))
    position = -1
    for paragraph in body_paragraphs(tree, kept):
        text = texts[paragraph]
        if text in positions:
            position = positions[text]
            continue
        is_body = ends_sentence(text) and _story(paragraph) in stories
        if is_body and text.replace(" ", "") not in found_without_spaces:
            # The sort is stable, so it lands after the paragraph that precedes it on the page.
            positions[text] = position
            ordered.append((position, text))
    ordered.sort(key=lambda pair: pair[0])
    return [text for _, text in ordered]


def _style(paragraph: Element) -> Hashable:
    """The paragraph's class and its parent's. A parent without a class stands for itself."""
    parent = paragraph.getparent()
    return paragraph.get("class") or None, parent.get("class") or parent


def _story(paragraph: Element) -> Element:
    return next(paragraph.iterancestors("article"), None)
