import os
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, Self

from rdflib.query import Result

from kg.extract import Extractor, installed_pipeline
from kg.library.building import BuildReport, Source, build
from kg.library.workspace import Workspace
from kg.store.archive import FORMAT_VERSION

DEFAULT_STORE = Path("kg-data")


class Store:
    """A folder of articles and the graph made from them. One process at a time can have it open.

    `model` names a spaCy pipeline or its folder. `base` is the prefix of the graph's IRIs; the store remembers it.
    With `create=False` a missing store is an error.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] = DEFAULT_STORE,
        *,
        model: str | None = None,
        base: str | None = None,
        create: bool = True,
    ) -> None:
        self._model = model
        self._extractor = Extractor(model)
        self._workspace = Workspace(Path(path), base, create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._workspace.close()

    def build(self, *sources: Source, progress: Callable[[BuildReport], None] | None = None) -> BuildReport:
        """Adds articles, files and folders. What cannot be read is listed in the report, and the rest is added."""
        return build(self._workspace, self._extractor, sources, progress or (lambda report: None))

    def refresh(self, progress: Callable[[BuildReport], None] | None = None) -> BuildReport:
        """Reads the stored articles again, where the rules, the model or the aliases have changed since."""
        articles = self._workspace.archive.articles()
        return build(self._workspace, self._extractor, articles, progress or (lambda report: None))

    def query(self, sparql: str) -> Result:
        """Runs a read-only SPARQL query. The usual prefixes need no declaration."""
        return self._workspace.graph.answer(sparql).parsed()

    def export(self, output: str | os.PathLike[str] | IO[bytes]) -> None:
        """Writes the graph as Turtle, to a path or a binary file."""
        if isinstance(output, str | os.PathLike):
            with Path(output).open("wb") as file:
                self._workspace.graph.write_turtle(file)
        else:
            self._workspace.graph.write_turtle(output)

    def validate(self) -> list[str]:
        """Each way in which the graph breaks the SHACL shapes: nothing, if it conforms."""
        from kg.rdf.shapes import violations  # pySHACL is slow to import.

        return violations(self._workspace.graph.as_rdflib())

    def info(self) -> dict[str, Any]:
        """What `kg info --format json` prints."""
        workspace = self._workspace
        store = {
            "path": str(workspace.folder.resolve()),
            "format": FORMAT_VERSION,
            "base": workspace.names.base,
            "triples": len(workspace.graph),
            "counts": workspace.projection.index.counts(),
        }
        return installation(self._model) | {"store": store}


def installation(model: str | None) -> dict[str, Any]:
    pipeline = installed_pipeline(model)
    return {
        "version": version("parley-kg"),
        "libraries": {name: version(name) for name in ("spacy", "rdflib", "pyoxigraph", "fastapi", "sparqlwrapper")},
        "model": str(pipeline) if pipeline else None,
        "store": None,
    }
