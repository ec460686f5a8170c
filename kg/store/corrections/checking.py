"""Checks a new correction against the store, and turns the names in it into ids that last."""

from kg.errors import CorrectionError, NotFoundError
from kg.link.corrections import amended
from kg.records import EventKind, Release, anchor, slug
from kg.records.corrections import (
    AddAlias,
    AddCaptive,
    AddParty,
    Amend,
    Correction,
    Drop,
    EnterFigure,
    Merge,
    Move,
    Reject,
    Relate,
    Rename,
    Separate,
    SetHandover,
    SetSide,
    StrikeCaptive,
    Undo,
)
from kg.store.contents import Contents
from kg.store.corrections import checking_things
from kg.store.corrections.file import as_json, parse
from kg.store.corrections.references import Fields, known_by, label_as_read, party_name, sides
from kg.store.views import lookup


def checked(contents: Contents, correction: Correction) -> Correction:
    try:
        return parse(as_json(correction) | _resolved(contents, correction))
    except NotFoundError as error:
        raise CorrectionError(str(error)) from None


def _resolved(contents: Contents, correction: Correction) -> Fields:
    match correction:
        case Merge():
            return _merge(contents, correction)
        case Separate():
            return _separate(contents, correction)
        case Reject():
            return {"claim": lookup.claim(contents, correction.claim).id}
        case Amend():
            return _amend(contents, correction)
        case Move():
            exchange = lookup.present_id(contents, correction.exchange, [EventKind.EXCHANGE])
            release = _release(contents, correction.release)
            if anchor(exchange) == anchor(f"release/{release}"):
                raise CorrectionError("the release is already in that exchange")
            return {"release": release, "exchange": exchange} | known_by(contents, exchange)
        case Relate():
            return _relate(contents, correction)
        case EnterFigure():
            return _figure(contents, correction)
        case Drop():
            return checking_things.drop(contents, correction)
        case Rename():
            return checking_things.rename(contents, correction)
        case SetSide():
            return checking_things.side(contents, correction)
        case AddCaptive():
            return checking_things.add_captive(contents, correction)
        case StrikeCaptive():
            return checking_things.strike_captive(contents, correction)
        case SetHandover():
            return checking_things.set_handover(contents, correction)
        case AddParty():
            return _new_party(contents, correction)
        case AddAlias():
            _must_be_free(contents, correction.alias)
            return {"party": _known_party(contents, correction.party)}
        case Undo():
            if all(each.id != correction.correction for each in contents.projection.corrections.in_force):
                raise CorrectionError(f"no correction in force has the id {correction.correction!r}")
            return {}


def _pair(contents: Contents, one: str, other: str) -> tuple[str, str]:
    ids = lookup.written_id(contents, one), lookup.written_id(contents, other)
    if ids[0].partition("/")[0] != ids[1].partition("/")[0]:
        raise CorrectionError(f"{ids[0]} and {ids[1]} are different kinds of thing")
    return ids


def _merge(contents: Contents, merge: Merge) -> Fields:
    thing, into = (contents.projection.resolve(each) or each for each in _pair(contents, merge.thing, merge.into))
    if thing == into:
        raise CorrectionError(f"{merge.thing} and {merge.into} are already one thing")
    label = label_as_read(contents, into) if into.startswith("party/") else None
    return {"thing": thing, "into": into, "label": label} | known_by(contents, thing, into)


def _separate(contents: Contents, separate: Separate) -> Fields:
    if bool(separate.other) == bool(separate.article):
        raise CorrectionError("give either the other thing or an article, to keep apart from the first")
    if separate.other:
        thing, other = _pair(contents, separate.thing, separate.other)
        if anchor(thing) == anchor(other):
            raise CorrectionError("a thing cannot be kept apart from itself: name an article to take out of it")
    else:
        thing = lookup.present_id(contents, separate.thing)
        mentions = [mention for mention in contents.projection.mentions.of_thing(thing) if not mention.captivity]
        leaving = [mention.key for mention in mentions if mention.article == separate.article]
        staying = [mention.key for mention in mentions if mention.article != separate.article]
        if not leaving or not staying:
            why = "is the only one that mentions" if leaving else "does not mention"
            raise CorrectionError(f"the article {separate.article!r} {why} {thing}")
        thing = thing if thing in staying else min(staying)
        other = min(leaving)
    if thing.startswith("party/"):
        raise CorrectionError("parties are merged only by a correction: undo that, or amend the claim")
    return {"thing": thing, "other": other}


def _amend(contents: Contents, amend: Amend) -> Fields:
    changes = amend.changes.model_dump(mode="json", exclude_unset=True)
    if not changes:
        raise CorrectionError("name at least one field to change")
    claim = lookup.claim(contents, amend.claim)
    amended(claim, amend, contents.projection.corrections.parties)
    for name in ("by", "to", "holder", "principal"):
        if changes.get(name):
            changes[name] = party_name(contents, changes[name])
    return {"claim": claim.id, "changes": changes}


def _release(contents: Contents, given: str) -> str:
    claim = lookup.claim(contents, given)
    if not isinstance(claim, Release):
        raise CorrectionError(f"{given} is a claim of the kind {type(claim).__name__.lower()}, not a release")
    if not contents.projection.mentions.at(f"release/{claim.id}", "block"):
        raise CorrectionError(f"the release {given} is rejected, is a total over a whole war, or lacks its two sides")
    return claim.id


def _relate(contents: Contents, relate: Relate) -> Fields:
    release, other = _release(contents, relate.release), _release(contents, relate.other)
    relations, reached = contents.projection.corrections.relations, [other]
    while reached[-1] in relations and relations[reached[-1]].other not in reached:
        reached.append(relations[reached[-1]].other)
    if release in reached:
        raise CorrectionError("a release cannot rest on itself, directly or through other corrections")
    if not contents.projection.resolve(f"release/{other}"):
        raise CorrectionError(f"the release {other} is in no exchange: move it to one first")
    return {"release": release, "other": other}


def _figure(contents: Contents, figure: EnterFigure) -> Fields:
    exchange = lookup.present_id(contents, figure.exchange, [EventKind.EXCHANGE])
    by, to = sides(contents, exchange, figure.by)
    return {"exchange": exchange, "by": by, "to": to} | known_by(contents, exchange)


def _known_party(contents: Contents, given: str) -> str:
    known = contents.projection.corrections.parties.find(given)
    if known:
        return known.name
    raise CorrectionError(f"{given!r} is not a known party: add it first")


def _must_be_free(contents: Contents, name: str) -> None:
    taken = contents.projection.corrections.parties.find(name)
    if taken:
        raise CorrectionError(f"{name!r} already names the party {taken.label}")


def _new_party(contents: Contents, party: AddParty) -> Fields:
    for name in (party.label, slug(party.label), *party.aliases):
        _must_be_free(contents, name)
    side = _known_party(contents, party.side) if party.side else None
    return {"side": side, "opponents": [_known_party(contents, other) for other in party.opponents]}
