"""`kg correct`: one subcommand for each kind of correction."""

import getpass
import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from kg.cli import changed_figures
from kg.cli.console import emit, printable, warn
from kg.cli.options import ModelOption, StoreOption
from kg.errors import CorrectionError
from kg.interface.store import DEFAULT_STORE, Store

app = Typer(
    help="Correct the graph. Each correction is a line of corrections.jsonl in the store.", no_args_is_help=True
)

Reason = Annotated[str, Option("--reason", help="Why. It is kept with the correction.")]
Author = Annotated[str | None, Option("--author", envvar="KG_AUTHOR", help="Who. Default: your login name.")]
Thing = Annotated[str, Argument(help="The id, IRI or name of a party, body, person, exchange, agreement or talks.")]
Claim = Annotated[str, Argument(help="A claim's id, as `kg ledger`, `kg extract` and REST show it.")]
Person = Annotated[str, Argument(help="The id, IRI or name of a person.")]
Exchange = Annotated[str, Argument(help="An exchange's id.")]

_COMMON_FIELDS = ("id", "state", "action", "author", "reason", "recorded", "problem", "known_by")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def _record(store: Path, author: str | None, reason: str, model: str | None = None, /, **fields: object) -> None:
    """Prints the correction's id, by which it can be undone. Scripts read that, so the rest goes to stderr."""
    with Store(store, model=model, create=fields["action"] in ("party", "alias")) as opened:
        recorded = opened.correct(fields | {"author": author or _login(), "reason": reason}, report=True)
        emit(recorded["id"] + "\n")
        for line in changed_figures.lines(recorded["changed_figures"]):
            warn(line)
        warn_of_stale(opened)


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise CorrectionError("give --author: this account has no login name") from None


def warn_of_stale(store: Store) -> None:
    for correction in store.corrections():
        if correction["problem"]:
            warn(f"warning: the correction {correction['id']} no longer applies: {correction['problem']}")


@app.command()
def merge(thing: Thing, into: Thing, reason: Reason, author: Author = None, store: StoreOption = DEFAULT_STORE) -> None:
    """Make two things one. The id of the first then redirects to the second."""
    _record(store, author, reason, action="merge", thing=thing, into=into)


@app.command()
def separate(
    thing: Thing,
    reason: Reason,
    other: Annotated[str | None, Argument(help="The other thing, or an id that was merged into the first.")] = None,
    article: Annotated[str | None, Option(metavar="ID", help="Take this article's mention out of the thing.")] = None,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Keep two things apart."""
    _record(store, author, reason, action="separate", thing=thing, other=other, article=article)


@app.command()
def reject(claim: Claim, reason: Reason, author: Author = None, store: StoreOption = DEFAULT_STORE) -> None:
    """Take a claim out of the graph."""
    _record(store, author, reason, action="reject", claim=claim)


@app.command()
def amend(
    claim: Claim,
    changes: Annotated[list[str], Argument(metavar="FIELD=VALUE...", help="Such as count=55. FIELD= empties it.")],
    reason: Reason,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Change fields of a claim."""
    fields = {}
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise CorrectionError(f"write each change as FIELD=VALUE, not {change!r}")
        fields[name] = value or None
    _record(store, author, reason, action="amend", claim=claim, changes=fields)


@app.command()
def move(
    release: Claim, exchange: Exchange, reason: Reason, author: Author = None, store: StoreOption = DEFAULT_STORE
) -> None:
    """Move a release to another exchange."""
    _record(store, author, reason, action="move", release=release, exchange=exchange)


def _add_relation(action: str, summary: str) -> None:
    @app.command(action, help=summary)
    def relate(
        release: Claim, other: Claim, reason: Reason, author: Author = None, store: StoreOption = DEFAULT_STORE
    ) -> None:
        _record(store, author, reason, action=action, release=release, other=other)


_add_relation("same-as", "Mark a release as another report of the other, whose figure stands.")
_add_relation("part-of", "Mark a release as counted within the other.")
_add_relation("additional-to", "Mark a release as coming on top of the other.")


@app.command()
def figure(
    exchange: Exchange,
    count: Annotated[int, Argument(help="The number of captives.")],
    by: Annotated[str, Option(help="The side that frees them.")],
    source: Annotated[str, Option(help="Where the figure comes from.")],
    quote: Annotated[str, Option(help="The source's words.")],
    reason: Reason,
    status: Annotated[str, Option(help="completed, agreed, planned, offered, demanded or refused.")] = "completed",
    kind: Annotated[str, Option(help="group, running_total or remaining.")] = "group",
    date: Annotated[str | None, Option(help="The day of the handover, or up to which a total counts.")] = None,
    published: Annotated[str | None, Option(help="The source's date, for --as-of. Default: --date.")] = None,
    url: Annotated[str | None, Option(help="The source's address.")] = None,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Enter a figure from a source of your own. It leads over the reported ones."""
    fields = {"by": by, "count": count, "status": status, "kind": kind, "date": date, "published": published}
    _record(store, author, reason, action="figure", exchange=exchange, source=source, quote=quote, url=url, **fields)


@app.command()
def drop(thing: Thing, reason: Reason, author: Author = None, store: StoreOption = DEFAULT_STORE) -> None:
    """Take a thing out of the graph. Its claims stay."""
    _record(store, author, reason, action="drop", thing=thing)


@app.command()
def rename(
    thing: Thing,
    label: Annotated[str, Argument(help="Its new label.")],
    reason: Reason,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Give a thing another label. It keeps its id."""
    _record(store, author, reason, action="rename", thing=thing, label=label)


@app.command()
def side(
    person: Person,
    party: Annotated[str, Argument(help='A party\'s id or name, or "" for no side.')],
    reason: Reason,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Set a person's side, whatever the reports say."""
    _record(store, author, reason, action="side", person=person, party=party or None)


@app.command("add-captive")
def add_captive(
    exchange: Exchange,
    name: Annotated[str, Argument(help="The captive's name, or the id of a person in the graph.")],
    holder: Annotated[str, Option(help="The side that holds or freed them.")],
    status: Annotated[str, Option("--status", "--state", help='held, proposed, freed or "left behind".')],
    source: Annotated[str, Option(help="Where the name comes from.")],
    quote: Annotated[str, Option(help="The source's words.")],
    reason: Reason,
    published: Annotated[str | None, Option(help="The source's date, for --as-of.")] = None,
    url: Annotated[str | None, Option(help="The source's address.")] = None,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Add a named captive to an exchange, from a source of your own."""
    captive = {"exchange": exchange, "name": name, "holder": holder, "status": status}
    cited = {"source": source, "quote": quote, "published": published, "url": url}
    _record(store, author, reason, action="add-captive", **captive, **cited)


@app.command("strike-captive")
def strike_captive(
    exchange: Exchange, person: Person, reason: Reason, author: Author = None, store: StoreOption = DEFAULT_STORE
) -> None:
    """Take a person off the named captives of an exchange."""
    _record(store, author, reason, action="strike-captive", exchange=exchange, person=person)


@app.command()
def handover(
    handover: Annotated[str, Argument(help="The id of the handover's figure, or of any claim in it.")],
    reason: Reason,
    count: Annotated[int | None, Option(help="The number of captives.")] = None,
    date: Annotated[str | None, Option(help="The day, as YYYY-MM-DD.")] = None,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Set a handover's figure or date, over all its reports."""
    _record(store, author, reason, action="handover", handover=handover, count=count, date=date)


@app.command()
def party(
    label: Annotated[str, Argument(help="Its usual name.")],
    reason: Reason,
    kind: Annotated[str, Option(help="group, state or organisation.")] = "group",
    alias: Annotated[list[str] | None, Option(help="Another name. May be repeated.")] = None,
    opponent: Annotated[list[str] | None, Option(help="A party that it fights. May be repeated.")] = None,
    side: Annotated[str | None, Option(help="The party that news treats it as one side with.")] = None,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
    model: ModelOption = None,
) -> None:
    """Add a party, and read the articles that name it again."""
    fields = {"label": label, "kind": kind, "aliases": alias or (), "opponents": opponent or (), "side": side}
    _record(store, author, reason, model, action="party", **fields)


@app.command()
def alias(
    party: Annotated[str, Argument(help="A known party's id or name.")],
    alias: Annotated[str, Argument(help="Another name for it.")],
    reason: Reason,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
    model: ModelOption = None,
) -> None:
    """Add a name for a party, and read the articles that use it again."""
    _record(store, author, reason, model, action="alias", party=party, alias=alias)


@app.command()
def undo(
    correction: Annotated[str, Argument(help="The correction's id.")],
    reason: Reason,
    author: Author = None,
    store: StoreOption = DEFAULT_STORE,
    model: ModelOption = None,
) -> None:
    """Take a correction back. It stays in the file."""
    _record(store, author, reason, model, action="undo", correction=correction)


@app.command("list")
def list_corrections(
    store: StoreOption = DEFAULT_STORE,
    format: Annotated[Format, Option(help="The form of the output.")] = Format.TEXT,
) -> None:
    """Show every correction, and whether it still applies."""
    with Store(store, create=False) as opened:
        corrections = opened.corrections()
    if format is Format.JSON:
        emit(json.dumps(corrections, indent=2, ensure_ascii=False) + "\n")
        return
    for correction in corrections:
        emit(printable(_line(correction)) + "\n")


def _line(correction: dict[str, Any]) -> str:
    words = ["{id}  {state:7}  {action}".format_map(correction)]
    for name, value in correction.items():
        if name not in _COMMON_FIELDS:
            words.append(f"{name}={json.dumps(value, ensure_ascii=False)}")
    # Splitting keeps a reason of several lines on one.
    words += "({author}: {reason})".format_map(correction).split()
    words += (correction["problem"] or "").split()
    return " ".join(words)
