"""Carries out an export: chooses what belongs in it, and hands that to a writer."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from kg.errors import StoreError
from kg.export import graphs, network, tables
from kg.export.event_scope import EventScope
from kg.export.options import ExportOptions
from kg.export.scope import Scope
from kg.export.writers import graphml, rdf, spreadsheet
from kg.store.contents import Contents


def chunks(contents: Contents, options: ExportOptions) -> Iterator[bytes]:
    """The export, a piece at a time. Bad options are refused at once, not at the first piece."""
    options.check()
    scope = (EventScope if options.whole_events and options.has_filters else Scope)(contents, options)
    if options.table:
        return spreadsheet.document(*tables.table(options.table, scope))
    if options.format == "graphml":
        return graphml.document(network.actors(scope))
    return rdf.document(options.format, graphs.batches(scope, options.full_text), contents.names.prefixes)


def write(contents: Contents, options: ExportOptions, output: str | os.PathLike[str] | IO[bytes]) -> None:
    pieces = chunks(contents, options)
    if isinstance(output, str | os.PathLike):
        try:
            _save(pieces, Path(output))
        except OSError as error:
            raise StoreError(f"cannot write to {output}: {error.strerror}") from None
    else:
        for piece in pieces:
            output.write(piece)


def _save(pieces: Iterable[bytes], path: Path) -> None:
    """An export that fails leaves the earlier file as it was."""
    if path.exists() and not path.is_file():  # A pipe or a device, which cannot be swapped.
        with path.open("wb") as file:
            file.writelines(pieces)
        return
    path = path.resolve()
    draft = path.with_name(f".parley-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.writelines(pieces)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
