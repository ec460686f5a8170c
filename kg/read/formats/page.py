"""Web pages, as HTML or as a browser's single-file archive."""

import email
import email.policy
import logging
import re
from copy import deepcopy
from dataclasses import replace

from trafilatura import bare_extraction

from kg.read.draft import Draft, File
from kg.read.formats.body import with_missed_paragraphs
from kg.read.formats.furniture import is_pointer, remove_furniture
from kg.read.formats.markup import Element, paragraphs, parse_html, text_of
from kg.read.formats.page_facts import page_facts
from kg.read.limits import MAX_RECORD_CHARACTERS, too_long, whole
from kg.read.problem import NotAnArticle
from kg.read.text.charset import decode
from kg.read.text.heading import take_heading

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")
_MIN_UNDATED_CHARACTERS = 100  # Less is a notice that the page is missing, or that it needs a script.

# What it would log is reported as a Problem, with the file's name.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)


def read_page(file: File) -> Draft:
    return _page(decode(whole(file.stream), file.charset), file.where, file.url)


def read_mhtml(file: File) -> Draft:
    for part in email.message_from_bytes(whole(file.stream), policy=email.policy.default).walk():
        if part.get_content_type() == "text/html" and isinstance(data := part.get_payload(decode=True), bytes):
            return _page(decode(data, part.get_content_charset()), file.where, part["Content-Location"])
    raise NotAnArticle("the file holds no web page")


def _page(markup: str, where: str, url: str | None) -> Draft:
    tree = parse_html(markup)
    saved_from = _SAVED_FROM.search(markup[:2_000])
    facts, heading = page_facts(tree, where, url and str(url))
    headings = {facts.title, *map(text_of, tree.iter("h1"))}
    remove_furniture(tree, heading)
    body = [text for text in _main_text(tree) if not is_pointer(text) and " ".join(text.split()) not in headings]
    text = "\n\n".join(body)
    if len(facts.text) > 2 * len(text):  # The markup has only the opening, and a script would show the rest.
        text = facts.text
    if len(text) < (1 if facts.date else _MIN_UNDATED_CHARACTERS):
        raise NotAnArticle("no article was found in the page; it may need JavaScript or a login")
    return take_heading(replace(facts, text=text, url=facts.url or (saved_from and saved_from[1])), headline=False)


def _main_text(tree: Element) -> list[str]:
    if len(text_of(tree)) > MAX_RECORD_CHARACTERS:
        raise too_long()
    document = bare_extraction(deepcopy(tree), include_comments=False)
    if document is None or isinstance(document, dict):
        return []
    return with_missed_paragraphs(list(paragraphs(document.body)), tree)
