"""Recording corrections, reporting on them, and removing articles."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from kg.errors import CorrectionError, NotFoundError
from kg.link.corrections import amended, ends_of, merges_parties, misfit
from kg.records import digest
from kg.records.corrections import AddAlias, AddParty, Amend, Correction, Reject, Undo
from kg.store.corrections.checking import checked
from kg.store.corrections.file import ID_LENGTH, as_json, as_line, parse
from kg.store.views import lookup
from kg.store.workspace import Workspace


def record(workspace: Workspace, fields: object) -> Correction:
    """Appends the correction to the file and applies it. One that does not fit the store is refused."""
    earlier = workspace.read_corrections()
    correction = checked(workspace, parse(fields)).model_copy(update={"id": "", "recorded": date.today()})
    correction_id = digest(as_line(correction), *(each.id for each in earlier), length=ID_LENGTH)
    correction = correction.model_copy(update={"id": correction_id})
    workspace.corrections_file.append(correction)
    workspace.read_corrections()
    return correction


def names_changed_by(correction_id: str, corrections: Sequence[Correction]) -> tuple[str, ...]:
    """The names that a correction adds to the gazetteer, or takes out of it."""
    match next(each for each in corrections if each.id == correction_id):
        case Undo() as undo:
            return names_changed_by(undo.correction, corrections)
        case AddParty() as party:
            return (party.label, *party.aliases)
        case AddAlias() as alias:
            return (alias.alias,)
    return ()


def report(workspace: Workspace) -> list[dict[str, Any]]:
    """Every correction with its state: "applied", "undone", or "stale" with the `problem` that makes it so."""
    corrections = workspace.read_corrections()
    listed = []
    for correction in corrections:
        undone = correction.id in workspace.projection.corrections.undone
        problem = None if undone else _problem(workspace, correction)
        state = "undone" if undone else "stale" if problem else "applied"
        listed.append(as_json(correction) | {"state": state, "problem": problem})
    return listed


def _problem(workspace: Workspace, correction: Correction) -> str | None:
    projection = workspace.projection
    if problem := misfit(correction):
        return problem
    try:
        if isinstance(correction, Reject | Amend):
            claim = lookup.claim(workspace, correction.claim)
            if isinstance(correction, Amend):
                amended(claim, correction, projection.corrections.parties)
    except (NotFoundError, CorrectionError) as error:
        return str(error)
    if isinstance(correction, AddAlias) and correction.party not in projection.corrections.parties.known:
        return f"{correction.party!r} is not a known party"
    if merges_parties(correction) and not projection.resolve(correction.into):
        return f"no article in the store mentions {correction.thing} or {correction.into}"
    gone = [end[0] for end in ends_of(correction) if not any(projection.mentions.at(each, "block") for each in end)]
    return f"no article in the store still has the mention {gone[0]}" if gone else None


def remove(workspace: Workspace, article_ids: Sequence[str]) -> None:
    """Removes all of the articles, or, if one is unknown, none."""
    for article_id in article_ids:
        if figure := workspace.projection.corrections.figures.get(article_id):
            raise CorrectionError(f"{article_id} is the source of an entered figure: undo the correction {figure.id}")
        if workspace.archive.fingerprint(article_id) is None:
            raise NotFoundError(f"there is no article with the id {article_id!r}. Nothing was removed.")
    workspace.archive.remove(article_ids)
    workspace.projection.catch_up()
