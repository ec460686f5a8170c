"""Articles in, claims out: a pure function of the article, the rules, the known parties and the spaCy pipeline.

`text` parses and matches, `cast` works out who is meant, `claims` has one extractor for each kind of claim, and
`rules` holds the English that all three match.
"""

from kg.extract.extractor import Extractor
from kg.extract.nlp.pipeline import installed_pipeline

__all__ = ["Extractor", "installed_pipeline"]
