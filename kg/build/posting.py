"""Articles that arrive in a request. Unlike a build, a request is taken whole or refused whole."""

from collections.abc import Mapping, Sequence
from typing import Literal

from kg.build.answers import Answers
from kg.build.choosing import remember_reader
from kg.build.extracting import extract_all
from kg.build.pipeline import fingerprint, is_current
from kg.errors import InputError
from kg.extract import Extractor
from kg.read import Input, Problem
from kg.read.draft import Found
from kg.read.finishing import finish
from kg.read.formats.fields import Fields
from kg.read.text.dates import parse_date
from kg.records import Article
from kg.store.base import ExtractedArticle
from kg.store.local import LocalStore

Outcome = Literal["added", "updated", "unchanged"]
_FAULTS_SHOWN = 20


def articles_in(records: Sequence[Mapping[str, str | None]]) -> list[Article]:
    """Each as `kg build` would read it from a file of JSON. The error names every one that cannot be read."""
    articles, faults = [], []
    by_id: dict[str, Article] = {}
    for number, record in enumerate(records, 1):
        try:
            articles.append(article := _article(record))
            if by_id.setdefault(article.id, article) != article:
                raise InputError(f"an earlier, different article has the id {article.id!r}")
        except InputError as error:
            faults.append(f"article {number}: {error}" if len(records) > 1 else str(error))
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
        raise InputError("; ".join(faults[:_FAULTS_SHOWN] + more))
    return articles


def _article(record: Mapping[str, str | None]) -> Article:
    draft = Fields({}).draft(record.items(), "")
    if draft.date:
        parse_date(draft.date)  # A file's article would be left undated, but a caller can mend the date.
    *_, result = finish(draft, Input(""))
    if not isinstance(result, Found):
        raise InputError(str(result).removeprefix(": "))
    return result.article


def add_all(
    store: LocalStore, extractor: Extractor, answers: Answers | None, articles: Sequence[Article]
) -> list[Outcome]:
    """On return the articles are on the disk and in the graph."""
    changed: dict[str, Article] = {}
    outcomes: list[Outcome] = []
    for article in articles:
        stored = store.fingerprint(article.id)
        if is_current(stored, extractor, article, answers) or article.id in changed:
            outcomes.append("unchanged")
        else:
            changed[article.id] = article
            outcomes.append("updated" if stored else "added")
    extracted = []
    for result in extract_all(changed.values(), extractor, answers, needs_all=True):
        if isinstance(result, Problem):
            raise InputError(str(result))
        article, claims = result
        extracted.append(ExtractedArticle(article, claims, fingerprint(extractor, article, answers)))
    remember_reader(store, extractor.named_reader)
    store.add(extracted)
    return outcomes
