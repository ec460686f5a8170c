"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from kg.errors import InputError
from kg.extract.readers import READERS
from kg.read import CommandInput

StoreOption = Annotated[Path, Option("--store", envvar="KG_STORE", help="The folder of the archive and the graph.")]
ModelOption = Annotated[
    str | None,
    Option("--model", envvar="KG_MODEL", metavar="NAME_OR_FOLDER", help="The spaCy pipeline that reads the text."),
]
ReaderOption = Annotated[
    str | None,
    Option(
        "--reader",
        envvar="KG_READER",
        metavar="|".join(READERS),
        help="What reads the articles. llm is the language model that KG_LLM_URL and KG_LLM_MODEL name. "
        "Default: the store's own, at first the trained model.",
    ),
]
AnswersOption = Annotated[
    Path | None,
    Option("--answers", metavar="FILE", help="Read with the output of a batch of `kg prompts`, and ask no server."),
]
RelevantOption = Annotated[
    bool,
    Option(
        "--only-relevant",
        help="Skip new articles with no sign of a release, exchange, agreement or talks, "
        "and ask no language model about stored ones.",
    ),
]
BaseOption = Annotated[
    str | None,
    Option("--base", envvar="KG_BASE", metavar="IRI", help="The prefix of the graph's IRIs. The store remembers it."),
]
MoveOption = Annotated[
    str | None,
    Option(
        "--endpoint",
        envvar="KG_ENDPOINT",
        metavar="URL",
        help="Keep the graph on this SPARQL server from now on. `embedded` brings it back.",
    ),
]
EndpointOption = Annotated[
    str | None,
    Option("--endpoint", envvar="KG_ENDPOINT", metavar="URL", help="Stop unless the graph is on this SPARQL server."),
]

PATHS_HELP = "Files, folders, addresses of pages or feeds, or - for standard input."
_READING = "Reading articles"
DateOption = Annotated[
    str | None,
    Option("--date", metavar="DATE", help="The date of articles that give none.", rich_help_panel=_READING),
]
PublisherOption = Annotated[
    str | None,
    Option("--publisher", metavar="NAME", help="The publisher of articles that name none.", rich_help_panel=_READING),
]
ColumnOption = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="FIELD=NAME",
        help="The column or key that holds text, id, title, date, publisher or url. Repeat it for each.",
        rich_help_panel=_READING,
    ),
]
DayOrderOption = Annotated[
    bool | None,
    Option("--day-first/--month-first", help="How to read a date such as 03/09/2020.", rich_help_panel=_READING),
]


def inputs(
    paths: list[str], date: str | None, publisher: str | None, column: list[str] | None, day_first: bool | None
) -> list[CommandInput]:
    """The paths with the reading options, which are checked before any store is made."""
    columns = {}
    for pair in column or ():
        field, _, name = pair.partition("=")
        if not name.strip():
            raise BadParameter(f"{pair!r} is not written as FIELD=NAME, as in text=Story", param_hint="--column")
        columns[field.strip().lower()] = name
    try:
        return [CommandInput(p, date=date, publisher=publisher, columns=columns, day_first=day_first) for p in paths]
    except InputError as error:
        raise BadParameter(str(error)) from None
