import pytest

from kg.export.claims import as_json
from kg.extract import Extractor
from kg.read import normalise
from kg.records import Article


@pytest.fixture(scope="session")
def says():
    """What the rules find in a text, as `kg extract` prints it. It is published on Thursday 14 March 2024."""
    extractors = {listed: Extractor(known_groups=listed, reader="rules") for listed in (True, False)}

    def extract(text, date="2024-03-14", known_groups=True):
        article = normalise(Article(text=text, date=date))
        return as_json(article, extractors[known_groups].claims(article))

    return extract
