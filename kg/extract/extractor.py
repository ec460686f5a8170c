from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from kg.extract.nlp import pipeline
from kg.extract.readers import DEFAULT_READER, check_reader, load_reader
from kg.gazetteer import KnownParty, known_parties
from kg.records import Article, Claims, digest

if TYPE_CHECKING:
    from kg.extract.entities import Document, Lexicon

# A spaCy pipeline is not made for two threads at once.
_PIPELINE = Lock()


class Extractor:
    """Imports its reader and loads its pipeline at the first article, so that unchanged input costs neither.

    `parties` are added to the known ones, or replace those with their id. `known_groups=False` hides the known armed
    groups, to measure how extraction does where no list helps. `reader` is one of `READERS`.
    """

    def __init__(
        self,
        model: str | None = None,
        *,
        parties: Sequence[KnownParty] = (),
        known_groups: bool = True,
        reader: str = DEFAULT_READER,
    ) -> None:
        self.model, self.parties, self.known_groups = model, tuple(parties), known_groups
        self.reader = check_reader(reader)

    @property
    def options(self) -> dict[str, Any]:
        """With the model, the arguments that make the same extractor in another process."""
        return {"parties": self.parties, "known_groups": self.known_groups, "reader": self.reader}

    @cached_property
    def folder(self) -> Path:
        return pipeline.pipeline_folder(self.model)

    @cached_property
    def _all_parties(self) -> tuple[KnownParty, ...]:
        listed = (party for party in known_parties().values() if self.known_groups or party.kind != "group")
        return (*listed, *self.parties)

    @cached_property
    def _lexicon(self) -> Lexicon:
        from kg.extract.entities import Lexicon

        return Lexicon(self._all_parties)

    @cached_property
    def version(self) -> str:
        """Changes with anything that could change what an article says."""
        files = [path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".toml", ".json", ".md")]
        sources = (path.read_text("utf-8") for path in sorted(files))
        return digest(pipeline.pipeline_name(self.folder), self.reader, repr(self._all_parties), *sources)

    def load(self) -> None:
        """Loads the pipeline ahead of the first article."""
        pipeline.load(self.folder)

    def document(self, article: Article) -> Document:
        from kg.extract.entities import assemble
        from kg.extract.nlp.parsing import parse

        return assemble(article, parse(article.text, pipeline.load(self.folder)), self._lexicon)

    def claims(self, article: Article, answers: Sequence[str] = ()) -> Claims:
        """What a normalised article says. The reader `llm` needs the answers to its questions."""
        from kg.extract.grounding import ground
        from kg.extract.unread import unread_sentences

        with _PIPELINE:
            document = self.document(article)
            claims = ground(document, load_reader(self.reader)(document, answers), self.reader)
            return replace(claims, unread=unread_sentences(document, claims))
