"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

StoreOption = Annotated[Path, Option("--store", envvar="KG_STORE", help="The folder of the archive and the graph.")]
ModelOption = Annotated[
    str | None,
    Option("--model", envvar="KG_MODEL", metavar="NAME_OR_FOLDER", help="The spaCy pipeline that reads the text."),
]
BaseOption = Annotated[
    str | None,
    Option("--base", envvar="KG_BASE", metavar="IRI", help="The prefix of the graph's IRIs. The store remembers it."),
]
