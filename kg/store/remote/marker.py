"""A small graph on the server that says whose the graphs under a base are, and which write was their last."""

import secrets
from collections.abc import Iterable

from kg.errors import StoreError
from kg.rdf import Names
from kg.store.archive import Archive
from kg.store.remote.connection import Connection
from kg.store.remote.results import Results

_OWNER, _EDITION, _IMPORT = (f"http://purl.org/dc/terms/{name}" for name in ("identifier", "hasVersion", "hasPart"))


class Marker:
    def __init__(self, connection: Connection, results: Results, archive: Archive, names: Names) -> None:
        self._connection, self._results, self._archive, self._base = connection, results, archive, names.base
        self.graph = f"{names.base}graph/store"
        self._proven = False

    def is_ours(self) -> bool:
        return self._values(_OWNER) == {self._archive.setting("store id")}

    def is_current(self) -> bool:
        """False if the server has lost writes, or has some from a copy of this store."""
        editions = self._values(_EDITION)
        return bool(editions) and editions <= set((self._archive.setting("editions") or "").split())

    def claim(self) -> None:
        """Makes the graphs under the base this store's, unless they are somebody else's."""
        if not self._archive.setting("store id"):
            self._archive.set("store id", secrets.token_hex(16))
        if not self.is_ours():
            taken = f'SELECT ?g {{ GRAPH ?g {{ ?s ?p ?o }} FILTER STRSTARTS(STR(?g), "{self._base}graph/") }} LIMIT 1'
            if self._results.rows(taken):
                raise self._taken()
            self._insert(f'<{_OWNER}> "{self._archive.setting("store id")}"')
            owners = self._values(_OWNER)
            if len(owners) > 1:  # Two stores claimed the base at once, and both give it up.
                self._delete(f'<{_OWNER}> "{self._archive.setting("store id")}"')
                raise self._taken()
            if not owners:
                raise self._unseen()

    def require_current(self) -> None:
        if not self.is_current():
            raise StoreError(
                f"the graph on {self._connection.name} is no longer as this store left it. "
                "Open the store again, which publishes it anew."
            )

    def before_writing(self) -> None:
        self.require_current()
        if not self._proven:
            self.stamp()

    def stamp(self) -> None:
        """Marks a write with a new edition. The archive notes it first, in case this is cut short."""
        edition = secrets.token_hex(8)
        self._archive.set("editions", f"{self._archive.setting('editions') or ''} {edition}")
        self._insert(f'<{_EDITION}> "{edition}"')
        # Nothing is deleted until the address for updates is known to lead to the graphs that were
        # checked.
        if not self._proven and edition not in self._values(_EDITION):
            raise self._unseen()
        self._proven = True
        old = f"GRAPH <{self.graph}> {{ <{self.graph}> <{_EDITION}> ?old }}"
        self._connection.update(f'DELETE {{ {old} }} WHERE {{ {old} FILTER (STR(?old) != "{edition}") }}')
        self._archive.set("editions", edition)

    def imports(self) -> set[str]:
        """The graphs outside the base that are this store's."""
        return self._values(_IMPORT)

    def list_imports(self, added: Iterable[str] = (), removed: Iterable[str] = ()) -> None:
        for name in added:
            self._insert(f"<{_IMPORT}> <{name}>")
        for name in removed:
            self._delete(f"<{_IMPORT}> <{name}>")

    def is_in_the_default_graph(self) -> bool:
        return bool(self._results.rows(f"SELECT ?o {{ <{self.graph}> <{_OWNER}> ?o }}"))

    def _values(self, predicate: str) -> set[str]:
        rows = self._results.rows(f"SELECT ?o {{ GRAPH <{self.graph}> {{ <{self.graph}> <{predicate}> ?o }} }}")
        return {row["o"]["value"] for row in rows}

    def _insert(self, statement: str) -> None:
        self._connection.update(f"INSERT DATA {{ GRAPH <{self.graph}> {{ <{self.graph}> {statement} }} }}")

    def _delete(self, statement: str) -> None:
        self._connection.update(f"DELETE DATA {{ GRAPH <{self.graph}> {{ <{self.graph}> {statement} }} }}")

    def _taken(self) -> StoreError:
        return StoreError(
            f"{self._connection.name} already has graphs under {self._base}graph/ that are not this store's. "
            "They were left alone. Give this store a --base of its own."
        )

    def _unseen(self) -> StoreError:
        return StoreError(
            f"what is written for {self._connection.name} cannot be read there: "
            "check that it takes updates, or name their address in KG_UPDATE_ENDPOINT"
        )
