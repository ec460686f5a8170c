"""Articles in, claims out: a pure function of the article, the reader, the known parties and the spaCy pipeline.

`nlp` parses and matches, `entities` works out who is meant, one of the `readers` points at what the article says, and
`grounding` makes the claims. `patterns` holds the English that they match.
"""

from kg.extract.extractor import Extractor
from kg.extract.nlp.pipeline import installed_pipeline
from kg.extract.readers.model.fetching import installed_base

__all__ = ["Extractor", "installed_base", "installed_pipeline"]
