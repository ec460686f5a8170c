from functools import cached_property
from pathlib import Path

from kg.extract import pipeline
from kg.extract.cast import assemble
from kg.extract.claims import find_claims
from kg.extract.text.parsing import parse
from kg.gazetteer import PARTIES, known_parties
from kg.records import Article, Claims, digest


class Extractor:
    """Loads its pipeline at the first article. `known_groups=False` measures how it does where no list helps."""

    def __init__(self, model: str | None = None, *, known_groups: bool = True) -> None:
        self._model, self._known_groups = model, known_groups

    @cached_property
    def _folder(self) -> Path:
        return pipeline.pipeline_folder(self._model)

    @cached_property
    def version(self) -> str:
        """Changes with anything that could change what an article says."""
        files = [path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".toml", ".json")]
        sources = (path.read_text("utf-8") for path in (*sorted(files), *sorted(PARTIES.glob("*.toml"))))
        return digest(pipeline.pipeline_name(self._folder), str(self._known_groups), *sources)

    def claims(self, article: Article) -> Claims:
        """What a normalised article says."""
        sentences = parse(article.text, pipeline.load(self._folder))
        known = tuple(party for party in known_parties().values() if self._known_groups or party.kind != "group")
        return find_claims(assemble(article, sentences, known))
