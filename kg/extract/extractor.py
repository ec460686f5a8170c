from __future__ import annotations

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from kg.errors import ModelError
from kg.extract.nlp import pipeline
from kg.extract.readers import MODEL, RULES, check_reader, load_reader
from kg.extract.readers.model.fetching import base_folder, installed_base
from kg.gazetteer import KnownParty, known_parties
from kg.records import Article, Claims, digest

if TYPE_CHECKING:
    from kg.extract.entities import Document, Lexicon

_SOURCES = (".py", ".toml", ".json", ".md", ".onnx")
# A spaCy pipeline is not made for two threads at once.
_PIPELINE = Lock()
_WITHOUT_THE_BASE = (
    "The rules read in its place, and find less. Once it is there, a build reads the same input again, "
    "and `kg build --refresh` the whole store."
)


class Extractor:
    """Imports its reader and loads its pipeline at the first article, so that unchanged input costs neither.

    `parties` are added to the known ones, or replace those with their id. `known_groups=False` hides the known armed
    groups, to measure how extraction does where no list helps. `reader` is one of `READERS`. Without it, the
    default reads, or the rules if its base model cannot be fetched.
    """

    def __init__(
        self,
        model: str | None = None,
        *,
        parties: Sequence[KnownParty] = (),
        known_groups: bool = True,
        reader: str | None = None,
    ) -> None:
        self.model, self.parties, self.known_groups = model, tuple(parties), known_groups
        self.named_reader = reader and check_reader(reader)

    @cached_property
    def reader(self) -> str:
        if self.named_reader not in (None, MODEL):
            return self.named_reader
        try:
            base_folder()
        except ModelError as error:
            if self.named_reader or installed_base():
                raise
            logging.getLogger(__name__).warning("warning: %s\n%s", error, _WITHOUT_THE_BASE)
            return RULES
        return MODEL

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
        return digest(self.reader, self._version_of_the_rest)

    @property
    def versions_to_keep(self) -> tuple[str, ...]:
        """Rules that only stand in for the model must not replace what it has read."""
        stands_in = self.reader == RULES and self.named_reader is None
        return (self.version, digest(MODEL, self._version_of_the_rest)) if stands_in else (self.version,)

    @cached_property
    def _version_of_the_rest(self) -> str:
        files = [path for path in Path(__file__).parent.rglob("*") if path.suffix in _SOURCES]
        sources = (hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(files))
        return digest(pipeline.pipeline_name(self.folder), repr(self._all_parties), *sources)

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

        read = load_reader(self.reader)  # Outside the lock, since it may fetch the base model.
        with _PIPELINE:
            document = self.document(article)
            claims = ground(document, read(document, answers), self.reader)
            return replace(claims, unread=unread_sentences(document, claims))
