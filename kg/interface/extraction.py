"""Extraction without a store."""

from collections.abc import Iterator

from kg.build.answers import AnswersFile
from kg.build.choosing import answers_for, choose_reader
from kg.build.extracting import extract_all
from kg.errors import InputError
from kg.export.claims import Json, as_json
from kg.extract import Extractor
from kg.read import Problem, Source, articles_from


def extract_claims(
    *sources: Source, model: str | None = None, reader: str | None = None, answers: AnswersFile = None
) -> Iterator[Json]:
    """What each article says, as `kg extract` prints it. Stores nothing, and raises InputError at bad input."""
    extractor = Extractor(model, reader=choose_reader(reader, answers))
    with answers_for(reader, answers) as found:
        for result in extract_all(articles_from(sources), extractor, found):
            if isinstance(result, Problem):
                raise InputError(str(result))
            yield as_json(*result)
