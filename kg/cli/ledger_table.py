"""Ledgers for a person to read."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kg.cli.console import emit, printable
from kg.records.ledger import in_words

Json = dict[str, Any]
FIGURES = ("agreed", "released", "remaining")


def print_overview(ledgers: list[Json]) -> None:
    table = Table()
    for heading in ("exchange", "direction", *FIGURES, "handovers"):
        table.add_column(heading, overflow="fold")
    for ledger in ledgers:
        for title, direction in zip((ledger["label"], ledger["id"]), ledger["directions"], strict=True):
            disputed = " (disputed)" if direction["disputes"] else ""
            cells = (
                title,
                f"{direction['by']} to {direction['to']}",
                *(_figure(direction[name]) + _bodies(direction, name) for name in FIGURES),
                f"{len(direction['handovers'])}{disputed}",
            )
            table.add_row(*map(_text, cells))
        table.add_section()
    _print(table)


def print_details(ledger: Json) -> None:
    as_of = f", as of {ledger['as_of']}" if ledger["as_of"] else ""
    _print(_text(f"{ledger['label']}{as_of}", "bold"), _text(ledger["id"], "dim"))
    for direction in ledger["directions"]:
        _print(_text(f"\n{direction['by']} to {direction['to']}", "bold"), *_direction(direction))
    for objection in ledger["objections"]:
        _print(_text(f"\nOpposed by {objection['objector']}", "bold"), *_citations(objection["basis"]))
    if ledger["set_aside"]:
        _print(_text("\nIn neither direction", "bold"), *_citations(ledger["set_aside"]))


def _direction(direction: Json) -> Iterator[RenderableType]:
    cited: set[str] = set()

    def line(text: str, basis: list[Json]) -> Iterator[RenderableType]:
        """A claim's sentence is printed once, under the first line that rests on it."""
        yield _text(f"  {text}", "cyan")
        yield from _citations([each for each in basis if each["claim"] not in cited])
        cited.update(each["claim"] for each in basis)

    proposed = {each["claim"] for proposal in direction["proposals"] for each in proposal["basis"]}
    for name in ("agreed", "remaining", "released"):
        figure = direction[name]
        basis = _basis(figure, proposed)
        if name == "remaining" and figure and figure["derived"]:
            # The other claims behind it are printed under "released".
            basis = [each for each in basis if "remain" in each["reason"]]
        yield from line(f"{name}: {_figure(figure)}{_support(figure)}", basis)
    if direction["bodies"]:
        yield from line(f"bodies returned: {_figure(direction['bodies'])}", direction["bodies"]["basis"])
    if direction["held"]:
        yield from line(f"still held: {_figure(direction['held'])}", _basis(direction["held"], proposed))
    for handover in direction["handovers"]:
        yield from line(_handover(handover), handover["basis"])
    for dispute in direction["disputes"]:
        yield from line(f"dispute over {dispute['about']}: {_count(dispute)}", dispute["basis"])
    for exception in direction["exceptions"]:
        opposed = f" (opposed by {', '.join(exception['objectors'])})" if exception["objectors"] else ""
        yield from line(f"exception: {exception['text']}{opposed}", exception["basis"])
    for proposal in direction["proposals"]:
        when = proposal["reported"] or "undated"
        yield from line(f"{proposal['status']}, {when}: {_count(proposal)}", proposal["basis"])
    for captive in direction["captives"]:
        yield from line(f"{captive['name']}: {captive['state']}", captive["basis"])
    rest = [each for each in direction["set_aside"] if each["claim"] not in cited]
    if rest:
        yield from line("set aside", rest)


def _basis(figure: Json | None, proposed: set[str]) -> list[Json]:
    """Without the claims that are printed under a proposal."""
    if figure is None:
        return []
    return [each for each in figure["basis"] if each["claim"] not in proposed]


def _handover(handover: Json) -> str:
    reported = f"reported {handover['reported']}" if handover["reported"] else "undated"
    confirmed = " and ".join(handover["confirmed_by"]) or "nobody"
    notes = f"sources: {handover['sources']}, confirmed by {confirmed}"
    if handover["superseded"]:
        notes += ", superseded"
    return f"handover, {handover['date'] or reported}: {_count(handover)} ({notes})"


def _citations(citations: list[Json]) -> Iterator[RenderableType]:
    for each in citations:
        source = ", ".join(filter(None, (each["speaker"], each["publisher"], each["published"], each["article"])))
        verdict = ": ".join(filter(None, (each["use"], each["wording"])))
        sentence = _text(f"“{' '.join(each['sentence'].split())}” {source}; claim {each['claim']}", "dim")
        yield Padding.indent(Group(_text(f"{verdict} ({each['reason']})"), Padding.indent(sentence, 2)), 4)


def _figure(figure: Json | None) -> str:
    if figure is None:
        return "not reported"
    return f"{_count(figure)} (derived)" if figure["derived"] else _count(figure)


def _bodies(direction: Json, column: str) -> str:
    return f"; {_count(direction['bodies'])} bodies" if column == "released" and direction["bodies"] else ""


def _support(figure: Json | None) -> str:
    return f"; sources: {figure['sources']}, support: {figure['support']}" if figure else ""


def _count(figure: Json) -> str:
    return in_words(figure["min"], figure["max"])


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _print(*parts: RenderableType) -> None:
    console = Console()
    if console.is_terminal:
        console.print(Group(*parts))
        return
    # In a pipe a row stays on one line, for grep.
    console = Console(width=10_000)
    with console.capture() as captured:
        console.print(Group(*parts))
    emit("".join(line.rstrip() + "\n" for line in captured.get().splitlines()))
