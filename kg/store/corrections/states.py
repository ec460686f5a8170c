"""What a recorded correction does now: whether it still applies, and which names it changes."""

from collections.abc import Sequence
from typing import Any

from kg.errors import CorrectionError, NotFoundError
from kg.link.corrections import amended, ends_of, merges_parties, misfit
from kg.link.corrections.handovers import handover_of
from kg.records.corrections import (
    AddAlias,
    AddParty,
    Amend,
    Correction,
    EnterFigure,
    Overriding,
    Reject,
    SetHandover,
    SetSide,
    Undo,
)
from kg.store.contents import Contents
from kg.store.corrections import references
from kg.store.corrections.file import as_json
from kg.store.corrections.overrides import Targets
from kg.store.views import lookup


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


def with_state(contents: Contents, correction: Correction) -> dict[str, Any]:
    """As JSON, with its `state`: "applied", "undone", or "stale" with the `problem` behind that."""
    if correction.id in contents.projection.corrections.undone:
        return as_json(correction) | {"state": "undone", "problem": None}
    problem = misfit(correction) or _problem(contents, correction)
    return as_json(correction) | {"state": "stale" if problem else "applied", "problem": problem}


def _problem(contents: Contents, correction: Correction) -> str | None:
    projection = contents.projection
    parties = projection.corrections.parties
    try:
        if isinstance(correction, Reject | Amend):
            claim = lookup.claim(contents, correction.claim)
            if isinstance(correction, Amend):
                amended(claim, correction, parties)
    except (NotFoundError, CorrectionError) as error:
        return str(error)
    if isinstance(correction, AddAlias) and correction.party not in parties.known:
        return f"{correction.party!r} is not a known party"
    if merges_parties(correction) and not projection.resolve(correction.into):
        return f"no article in the store mentions {correction.thing} or {correction.into}"
    # The one in force also knows the keys that merged parties gave its people.
    correction = projection.corrections.by_id.get(correction.id, correction)
    if merge := projection.corrections.merged_away.get(correction.id):
        return f"its thing was merged into another by the correction {merge}"
    for keys in ends_of(correction):
        if not any(projection.mentions.at(key, "block") for key in keys):
            return f"no article in the store still has the mention {keys[0]}"
    needs_its_thing = isinstance(correction, Overriding | EnterFigure)
    return _problem_of_its_thing(contents, correction) if needs_its_thing else None


def _problem_of_its_thing(contents: Contents, correction: Correction) -> str | None:
    targets = Targets(contents.projection.mentions, contents.projection.corrections)
    things = targets.things(correction)
    if things[-1] is None:
        return f"{ends_of(correction)[-1][0]} is no longer part of a thing in the graph"
    if isinstance(correction, SetSide) and correction.party and not targets.party(correction.party):
        return f"no article in the store mentions {correction.party}"
    if isinstance(correction, SetHandover):
        return _problem_of_a_handover(contents, correction, things[-1])
    return None


def _problem_of_a_handover(contents: Contents, correction: SetHandover, exchange_id: str) -> str | None:
    if handover_of(references.ledger(contents, exchange_id), correction.claims) is None:
        return f"the claim {correction.handover} is no longer in a handover"
    return None
