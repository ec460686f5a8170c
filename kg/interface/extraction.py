"""Extraction without a store."""

from collections.abc import Iterator

from kg.errors import InputError
from kg.export.claims import Json, as_json
from kg.extract import Extractor
from kg.read import Problem, Source, articles_from


def extract_claims(*sources: Source, model: str | None = None) -> Iterator[Json]:
    """What each article says, as `kg extract` prints it. Stores nothing, and raises InputError at bad input."""
    extractor = Extractor(model)
    for article in articles_from(sources):
        if isinstance(article, Problem):
            raise InputError(str(article))
        yield as_json(article, extractor.claims(article))
