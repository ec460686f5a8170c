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
from kg.read.formats.boilerplate import is_boilerplate, remove_boilerplate
from kg.read.formats.markup import Element, paragraphs, parse_html, text_of
from kg.read.formats.page_metadata import page_metadata
from kg.read.limits import MAX_RECORD_CHARACTERS, read_whole, too_long
from kg.read.problem import NotAnArticle
from kg.read.text.charset import decode
from kg.read.text.heading import take_heading

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")
_MIN_UNDATED_CHARACTERS = 100  # A shorter text is a notice, such as "Page not found".

# What it would log is reported as a Problem, with the file's name.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)


def read_page(file: File) -> Draft:
    return _page(decode(read_whole(file.stream), file.charset), file.where, file.url)


def read_mhtml(file: File) -> Draft:
    message = email.message_from_bytes(read_whole(file.stream), policy=email.policy.default)
    for part in message.walk():
        if part.get_content_type() != "text/html":
            continue
        data = part.get_payload(decode=True)
        if isinstance(data, bytes):
            markup = decode(data, part.get_content_charset())
            return _page(markup, file.where, part["Content-Location"])
    raise NotAnArticle("the file holds no web page")


def _page(markup: str, where: str, url: str | None) -> Draft:
    tree = parse_html(markup)
    declared, heading = page_metadata(tree, where, url and str(url))
    text = _article_text(tree, heading, declared.title)
    if len(declared.text) > 2 * len(text):
        text = declared.text  # The markup has only the opening, and a script would show the rest.
    if len(text) < (1 if declared.date else _MIN_UNDATED_CHARACTERS):
        raise NotAnArticle("no article was found in the page; it may need JavaScript or a login")
    draft = replace(declared, text=text, url=declared.url or _saved_from(markup))
    return take_heading(draft, headline=False)


def _saved_from(markup: str) -> str | None:
    match = _SAVED_FROM.search(markup[:2_000])
    return match[1] if match else None


def _article_text(tree: Element, heading: Element, title: str | None) -> str:
    headlines = {title, *map(text_of, tree.iter("h1"))}
    remove_boilerplate(tree, heading)
    body = []
    for text in _main_text(tree):
        if not is_boilerplate(text) and " ".join(text.split()) not in headlines:
            body.append(text)
    return "\n\n".join(body)


def _main_text(tree: Element) -> list[str]:
    if len(text_of(tree)) > MAX_RECORD_CHARACTERS:
        raise too_long()
    document = bare_extraction(deepcopy(tree), include_comments=False)
    if document is None or isinstance(document, dict):
        return []
    return with_missed_paragraphs(list(paragraphs(document.body)), tree)
