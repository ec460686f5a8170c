import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, Self

from pydantic import TypeAdapter
from rdflib.query import Result

from kg.build.answers import Answers, AnswersFile
from kg.build.choosing import answers_for, choose_reader, remember_reader
from kg.build.executors import executor_for
from kg.build.pipeline import Build, BuildReport
from kg.errors import NotFoundError, StoreError
from kg.export import exporting
from kg.export.options import ExportOptions
from kg.extract import Extractor, installed_base, installed_pipeline
from kg.extract.readers import DEFAULT_READER, LLM, check_reader
from kg.read import Source
from kg.records import Article
from kg.records.ledger import Ledger
from kg.store import backups
from kg.store.archive import FORMAT_VERSION
from kg.store.base import BaseStore
from kg.store.corrections.file import as_json, parse
from kg.store.imports import Imports, read_rdf
from kg.store.local import LocalStore
from kg.store.opening import open_store
from kg.store.queries.workers.trial import try_in_a_worker
from kg.store.recovery import EMBEDDED
from kg.store.views.ledgers import ledgers

DEFAULT_STORE = Path("kg-data")


class Store:
    """A folder of articles and the graph made from them.

    One process at a time owns it. If that is a server, this works through the server; else it waits for its turn.

    `model` names a spaCy pipeline or its folder. `base` is the prefix of the graph's IRIs; the store remembers it.
    `endpoint` moves the graph to the SPARQL server at that address, or back with "embedded"; that is remembered too.
    `reader` is "model", "rules" or "llm"; without it, articles are read as the store's were.
    With `create=False` a missing store is an error.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] = DEFAULT_STORE,
        *,
        model: str | None = None,
        base: str | None = None,
        create: bool = True,
        endpoint: str | None = None,
        reader: str | None = None,
    ) -> None:
        self._reader = reader and check_reader(reader)
        self._folder, self._model = Path(path), model
        self._extractors: dict[str | None, Extractor] = {}
        self._open: BaseStore | None = open_store(self._folder, base, create, endpoint)

    @property
    def _store(self) -> BaseStore:
        if self._open is None:
            raise StoreError("the store has been closed")
        return self._open

    @property
    def _local(self) -> LocalStore:
        store = self._store
        if not isinstance(store, LocalStore):
            raise StoreError(f"the store in {self._folder} is in use by another process, which already serves it")
        return store

    def _extractor(self, reader: str | None) -> Extractor:
        """One that knows the parties which corrections have added."""
        parties, extractor = self._store.added_parties(), self._extractors.get(reader)
        if extractor is None or extractor.parties != parties:
            extractor = self._extractors[reader] = Extractor(self._model, parties=parties, reader=reader)
        return extractor

    def _without_a_language_model(self) -> Extractor:
        chosen = choose_reader(self._reader, None, self._store)
        return self._extractor(None if chosen == LLM else chosen)

    @contextmanager
    def _reading(self, batch: AnswersFile = None) -> Iterator[tuple[Extractor, Answers | None]]:
        """All that it takes to read articles for this store."""
        self._store.reload_corrections()
        extractor = self._extractor(choose_reader(self._reader, batch, self._store))
        with answers_for(self._reader, batch, self._store) as answers:
            yield extractor, answers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        store, self._open = self._open, None
        if store:
            store.close()

    def build(
        self,
        *sources: Source,
        progress: Callable[[BuildReport], None] | None = None,
        only_relevant: bool = False,
        workers: int | None = None,
        cluster: str | None = None,
        answers: AnswersFile = None,
    ) -> BuildReport:
        """Adds articles, files and folders. What cannot be read is listed in the report, and the rest is added.

        `only_relevant` skips new articles about other things. `workers` is the number of processes that extract, by
        default as many as the machine and the input warrant. `cluster` is the address of a Dask scheduler.
        `answers` is the output file of a batch, which the reader "llm" then takes in place of asking a server.
        """
        with self._reading(answers) as reading:
            return self._build(sources, *reading, progress, workers, cluster, only_relevant)

    def refresh(
        self,
        progress: Callable[[BuildReport], None] | None = None,
        *,
        only_relevant: bool = False,
        workers: int | None = None,
        cluster: str | None = None,
        answers: AnswersFile = None,
    ) -> BuildReport:
        """Reads the stored articles again, where the reader, the model or the aliases have changed since.

        With `only_relevant`, no language model is asked about those on other subjects.
        """
        with self._reading(answers) as (extractor, found):
            articles = self._store.archive.articles()
            report = self._build(articles, extractor, found, progress, workers, cluster, only_relevant)
        remember_reader(self._store, extractor.named_reader, has_read_all=True)
        return report

    def _build(
        self,
        sources: Iterable[Source],
        extractor: Extractor,
        answers: Answers | None,
        progress: Callable[[BuildReport], None] | None = None,
        workers: int | None = 1,
        cluster: str | None = None,
        only_relevant: bool = False,
    ) -> BuildReport:
        with closing(executor_for(extractor, answers, workers, cluster)) as executor:
            build = Build(self._store, extractor, answers, executor, progress, self._without_a_language_model())
            report = build.run(sources, only_relevant)
        stale = (each for each in self.corrections() if each["problem"])
        report.warnings += (f"the correction {each['id']} no longer applies: {each['problem']}" for each in stale)
        return report

    def remove(self, *article_ids: str) -> None:
        """Takes away articles and all that rested on them alone. If one id is unknown, none is removed."""
        self._store.remove(article_ids)

    def ledger(self, exchange: str | None = None, *, as_of: date | str | None = None) -> list[dict[str, Any]]:
        """What `kg ledger --format json` prints. `exchange` is an id, or words of a label."""
        with self._store.read() as contents:
            found = ledgers(contents, exchange, as_of)
        plain: list[dict[str, Any]] = TypeAdapter(list[Ledger]).dump_python(found, mode="json")
        return plain

    def correct(self, correction: Mapping[str, Any], *, report: bool = False) -> dict[str, Any]:
        """Records and applies a correction, given as a line of `corrections.jsonl`. Returns it with its `id`.

        With `report`, the answer also lists the `changed_figures`.
        """
        applied = self._store.correct(as_json(parse(correction)))
        changed = applied.changed_figures
        if applied.names:
            try:
                self._read_again(list(self._store.archive.articles(containing=applied.names)))
            finally:
                changed = self._store.changed_figures(applied.id)
        recorded = next(each for each in self.corrections() if each["id"] == applied.id)
        return recorded | {"changed_figures": list(map(asdict, changed))} if report else recorded

    def _read_again(self, articles: list[Article]) -> None:
        """Each with the answers that it has, or else by the default reader: a correction spends no model."""
        uses_a_model = choose_reader(None, None, self._store) == LLM
        answered = [article for article in articles if uses_a_model and self._store.archive.has_answers(article.id)]
        if answered:
            self._build(answered, self._extractor(LLM), Answers(self._store, ask=False))
        others = set(articles).difference(answered)
        if others:
            self._build(sorted(others, key=lambda article: article.id), self._without_a_language_model(), None)

    def corrections(self) -> list[dict[str, Any]]:
        """Every correction, with its `state`: "applied", "undone", or "stale" with the `problem` that makes it so."""
        return self._store.corrections()

    def import_rdf(self, path: str | os.PathLike[str], *, graph: str | None = None) -> dict[str, int]:
        """Loads an RDF file for queries to join with, in place of the graphs of the same names. Gives their sizes."""
        parts = read_rdf(Path(path), graph, self._store.names)
        self._store.replace_imports(parts)
        return {name: size for name, size in Imports(self._store.archive).sizes().items() if name in parts}

    def remove_import(self, graph: str) -> None:
        """Takes away an imported graph."""
        if graph not in Imports(self._store.archive).sizes():
            raise NotFoundError(f"no imported graph has the name {graph!r}. `kg info` lists them.")
        self._store.replace_imports({graph: []})

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Writes one file from which `restore` makes the whole store again."""
        backups.back_up(self._folder, Path(path))

    @classmethod
    def restore(cls, backup: str | os.PathLike[str], path: str | os.PathLike[str] = DEFAULT_STORE) -> Self:
        """Makes a store from a backup, in a folder that holds none, and opens it."""
        backups.restore(Path(backup), Path(path))
        return cls(path)

    def query(self, sparql: str) -> Result:
        """Runs a read-only SPARQL query. The usual prefixes need no declaration."""
        try_in_a_worker(sparql, self._store.names)
        with self._store.read() as contents:
            return contents.graph.answer(sparql).parsed()

    def export(
        self,
        output: str | os.PathLike[str] | IO[bytes],
        *,
        format: str = "turtle",
        table: str | None = None,
        party: str | None = None,
        exchange: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        full_text: bool = True,
        whole_events: bool = False,
    ) -> None:
        """Writes what `kg export` writes, to a path or a binary file. The arguments are that command's options."""
        options = ExportOptions(format, table, party, exchange, since, until, full_text, whole_events)
        with self._store.snapshot() as contents:
            exporting.write(contents, options, output)

    def validate(self) -> list[str]:
        """Each way in which the graph breaks the SHACL shapes: nothing, if it conforms."""
        from kg.rdf.shapes import violations  # pySHACL is slow to import.

        with self._store.read() as contents:
            graph = contents.graph.as_rdflib()
        return violations(graph)

    def info(self) -> dict[str, Any]:
        """What `kg info --format json` prints."""
        with self._store.read() as contents:
            store = {
                "path": str(self._folder.resolve()),
                "format": FORMAT_VERSION,
                "base": contents.names.base,
                "endpoint": contents.archive.setting("endpoint") or EMBEDDED,
                "reader": choose_reader(None, None, self._store) or DEFAULT_READER,
                "triples": len(contents.graph),
                "counts": contents.projection.index.counts(),
                "imports": Imports(contents.archive).sizes(),
            }
        return installation(self._model) | {"store": store}


def installation(model: str | None) -> dict[str, Any]:
    pipeline, base = installed_pipeline(model), installed_base()
    return {
        "version": version("parley-kg"),
        "libraries": {name: version(name) for name in ("spacy", "rdflib", "pyoxigraph", "fastapi", "sparqlwrapper")},
        "model": str(pipeline) if pipeline else None,
        "encoder": str(base) if base else None,
        "store": None,
    }
