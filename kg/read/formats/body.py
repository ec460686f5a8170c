"""Knowing an article's paragraphs by their likeness, wherever adverts and paywalls have scattered them."""

from collections import Counter
from collections.abc import Hashable, Iterable

from kg.read.formats.markup import Element, text_of
from kg.read.text.wrapping import ends_sentence


def body_paragraphs(tree: Element, sample: Iterable[Element]) -> list[Element]:
    """The paragraphs that are set like most of the sample's text."""
    weights: Counter[Hashable] = Counter()
    for paragraph in sample:
        weights[_setting(paragraph)] += len(text_of(paragraph))
    usual = {setting for setting, weight in weights.items() if weight > weights.total() / 2}
    return [paragraph for paragraph in tree.iter("p") if _setting(paragraph) in usual]


def with_missed_paragraphs(found: list[str], tree: Element) -> list[str]:
    """What trafilatura found, and in their places the like paragraphs of containers that it passed over."""
    places = {" ".join(text.split()): place for place, text in enumerate(found)}
    texts = {paragraph: text_of(paragraph) for paragraph in tree.iter("p")}
    kept = [paragraph for paragraph, text in texts.items() if text in places]
    # A page may go on with the next story, which is set alike.
    stories = {_story(paragraph) for paragraph in kept}
    everything = "".join("".join(found).split())
    ordered, place = list(enumerate(found)), None
    for paragraph in body_paragraphs(tree, kept):
        text = texts[paragraph]
        if text in places:
            place = places[text]
        elif ends_sentence(text) and _story(paragraph) in stories and text.replace(" ", "") not in everything:
            place = places[text] = -1 if place is None else place
            ordered.append((place, text))
    return [text for _, text in sorted(ordered, key=lambda pair: pair[0])]


def _setting(paragraph: Element) -> Hashable:
    parent = paragraph.getparent()
    return paragraph.get("class") or None, parent.get("class") or parent


def _story(paragraph: Element) -> Element:
    return next(paragraph.iterancestors("article"), None)
