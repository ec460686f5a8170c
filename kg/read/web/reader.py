"""Articles from an address: a page, a file, or a feed and the pages that it links to."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from kg.errors import InputError
from kg.read.draft import Draft, File, Item, Result
from kg.read.finishing import finish
from kg.read.inputs import Input
from kg.read.problem import Problem
from kg.read.streams import buffered
from kg.read.text.wrapping import words_in
from kg.read.unpacking import drafts_in
from kg.read.web.addresses import without_password, without_tracking
from kg.read.web.client import Client, Download
from kg.read.web.memory import Memory, Visit, Visits

_MIN_WORDS_TO_COMPARE = 6


class WebReader:
    """One for a whole run, so that the pause between requests to a host holds across addresses."""

    def __init__(self, memory: Memory | None) -> None:
        self._memory = memory
        self._client = Client()

    def read(self, url: str, options: Input) -> Iterator[Result]:
        return self._visit(url, url, options, None)

    def _visit(self, url: str, typed: str, options: Input, entry: Draft | None) -> Iterator[Result]:
        """`entry` is the feed's entry that links to this address, if the user did not type it."""
        shown = without_password(url)
        visits = Visits(self._memory, options)
        last, stored = visits.last(shown) or (None, ())
        if last and entry and last.revision == entry.revision:
            yield from stored
            return
        try:
            download = self._client.get(url, typed, last.validators if last else {})
        except InputError as error:
            yield Problem.from_error(shown, error)
            return
        visit = Visit(entry.revision if entry else "")
        results: Iterable[Result] = stored
        if download:
            visit.validators = download.validators
            results = self._results(download, shown, typed, options, entry)
        elif last:
            visit.validators = last.validators
        for result in results:
            visit.note(result)
            yield result
        # Saved only after the caller has taken every article, so that a broken run fetches again.
        visits.save(shown, visit)

    def _results(
        self,
        download: Download,
        url: str,
        typed: str,
        options: Input,
        entry: Draft | None,
    ) -> Iterator[Result]:
        for item in drafts_in(_file(download, url), options):
            if isinstance(item, Draft) and item.summary and item.url and not entry:
                yield from self._visit(item.url, typed, options, item)
            else:
                yield from finish(_completed(item, entry), options)


def _file(download: Download, url: str) -> File:
    final = without_password(download.url)
    return File(
        stream=buffered(io.BytesIO(download.data)),
        where=url,
        name=unquote(urlsplit(final).path.rpartition("/")[2]),
        url=without_tracking(final.partition("#")[0]),
        media_type=download.media_type,
        charset=download.charset,
    )


def _completed(item: Item, entry: Draft | None) -> Item:
    """A page with its gaps filled from the feed. It keeps the entry's address, and so its id."""
    if not (isinstance(item, Draft) and entry):
        return item
    if not item.date and _is_unrelated(item, entry):
        cause = "the page is not the article that the feed describes"
        return Problem(item.where, f"{cause}; it may need consent or a login")
    return replace(
        item,
        title=item.title or entry.title,
        date=item.date or entry.date,
        publisher=item.publisher or entry.publisher,
        url=entry.url,
    )


def _is_unrelated(page: Draft, entry: Draft) -> bool:
    """Whether the page has almost none of the longer words of the feed's entry."""
    expected = {word for word in words_in(f"{entry.title} {entry.text}") if len(word) > 4}
    shared = expected & words_in(f"{page.title} {page.text}")
    return len(expected) >= _MIN_WORDS_TO_COMPARE and len(shared) < min(3, len(expected) / 5)
