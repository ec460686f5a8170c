"""The user's own RDF. The archive keeps it as N-Triples, so that it outlives the graph and is in every backup."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as ox

from kg.errors import InputError
from kg.rdf import Names
from kg.store.archive import Archive

MAX_TRIPLES = 2_000_000
_TRIPLES_IN_A_PART = 100_000
_FORMATS = {
    **dict.fromkeys((".rdf", ".owl", ".xml"), ox.RdfFormat.RDF_XML),
    **dict.fromkeys((".jsonld", ".json"), ox.RdfFormat.JSON_LD),
    ".ttl": ox.RdfFormat.TURTLE,
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".trig": ox.RdfFormat.TRIG,
    ".nq": ox.RdfFormat.N_QUADS,
}

Parts = Mapping[str, Sequence[str]]
"""The N-Triples of some graphs, in parts. A graph with no part is removed."""


class Imports:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def replace(self, graphs: Parts) -> None:
        with self._archive.transaction():
            for name, parts in graphs.items():
                self._archive.rows("DELETE FROM imports WHERE graph = ?", name)
                for number, triples in enumerate(parts):
                    self._archive.rows("INSERT INTO imports VALUES (?, ?, ?)", name, number, triples)
            self.mark_changed()

    def any(self) -> bool:
        return bool(self._archive.value("SELECT 1 FROM imports LIMIT 1"))

    def parts(self) -> Iterator[tuple[str, str]]:
        for name, number in self._archive.rows("SELECT graph, part FROM imports"):
            yield name, self._archive.value("SELECT triples FROM imports WHERE graph = ? AND part = ?", name, number)

    def sizes(self) -> dict[str, int]:
        lines = "length(triples) - length(replace(triples, char(10), ''))"
        return dict(self._archive.rows(f"SELECT graph, sum({lines}) FROM imports GROUP BY graph"))

    def joined(self) -> bool:
        """Whether the graph has the imports as they are now."""
        return bool(self._archive.setting("joined"))

    def mark_changed(self) -> None:
        self._archive.set("joined", "")

    def mark_joined(self) -> None:
        self._archive.set("joined", "yes")


def read_rdf(path: Path, graph: str | None, names: Names) -> Parts:
    """With `graph`, all of the file goes there. Else named graphs keep their names, and the rest takes the file's."""
    syntax = _FORMATS.get(path.suffix.lower())
    if syntax is None:
        raise InputError(f"cannot tell the RDF syntax of {path}: its name must end in one of {', '.join(_FORMATS)}")
    default = _checked(graph or f"{names.base}import/{quote(path.stem, safe='', errors='replace')}", names)
    lines: dict[str, dict[str, None]] = defaultdict(dict)
    try:
        with path.open("rb") as file:
            if file.read(len(BOM_UTF8)) != BOM_UTF8:
                file.seek(0)
            for number, quad in enumerate(ox.parse(file, syntax, base_iri=default, rename_blank_nodes=True)):
                if number == MAX_TRIPLES:
                    raise InputError(f"{path} has more than the limit of {MAX_TRIPLES:,} triples for one file")
                keeps_name = isinstance(quad.graph_name, ox.NamedNode) and not graph
                name = str(quad.graph_name).strip("<>") if keeps_name else default
                lines[name][f"{quad.triple} .\n"] = None  # A dict drops repeats and keeps the order.
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except SyntaxError as error:
        raise InputError(f"{path} is not valid {syntax.name}: {error.msg}. Nothing was imported.") from None
    if not lines:
        raise InputError(f"{path} holds no triples")
    return {_checked(name, names): _in_parts(list(triples)) for name, triples in lines.items()}


def _checked(name: str, names: Names) -> str:
    try:
        ox.NamedNode(name)
    except ValueError as error:
        raise InputError(f"a graph's name must be an absolute IRI, and {name!r} is not: {error}") from None
    if name.startswith(f"{names.base}graph/"):
        raise InputError(f"{name} is among Parley's own graphs: give another name with --graph")
    return name


def _in_parts(lines: list[str]) -> list[str]:
    return ["".join(lines[start : start + _TRIPLES_IN_A_PART]) for start in range(0, len(lines), _TRIPLES_IN_A_PART)]
