"""Finds the thing on which each correction of a whole thing now bears, and keeps the answer in the archive."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from kg.link.corrections import ActiveCorrections, ends_of
from kg.link.corrections.overrides import Override, Overrides
from kg.records import Actor, ActorKind, slug
from kg.records.corrections import AddCaptive, Correction, Rename, SetHandover, SetSide, StrikeCaptive
from kg.store.archive import Archive
from kg.store.index.mentions import Mentions

SETTING = "overrides"
_STORED = TypeAdapter(dict[str, Override])


def stored_overrides(archive: Archive) -> Overrides:
    return _parsed(archive.setting(SETTING) or "{}")


@lru_cache(maxsize=4)
def _parsed(text: str) -> Overrides:
    return Overrides(_STORED.validate_json(text))


def renew_overrides(archive: Archive, mentions: Mentions, corrections: ActiveCorrections) -> None:
    """After linking, which may have brought a correction's mention into another thing. Marks what that left stale."""
    before, now = stored_overrides(archive), Targets(mentions, corrections).overrides()
    changed = [thing_id for thing_id in {*before, *now} if before.of(thing_id) != now.of(thing_id)]
    if not changed:
        return
    with archive.transaction():
        mentions.mark("thing", *changed)
        for thing_id in changed:
            if _in_claims(thing_id, before) != _in_claims(thing_id, now):
                _mark_around(thing_id, mentions)
        archive.set(SETTING, _STORED.dump_json(now, exclude_defaults=True).decode())


def _in_claims(thing_id: str, overrides: Overrides) -> tuple[str | None, tuple[str, ...]]:
    """What shows in the claims of the thing's articles, and in their other things."""
    override = overrides.of(thing_id)
    is_an_actor = thing_id.partition("/")[0] in tuple(ActorKind)
    return override.label if is_an_actor else None, override.struck


def _mark_around(thing_id: str, mentions: Mentions) -> None:
    for article_id in {mention.article for mention in mentions.of_thing(thing_id)}:
        mentions.mark("article", article_id)
        mentions.mark("thing", *mentions.links(article_id).values())


class Targets:
    """Only present mentions lead to a thing here, so that the graph does not depend on the order of articles."""

    def __init__(self, mentions: Mentions, corrections: ActiveCorrections) -> None:
        self._mentions, self._corrections = mentions, corrections

    def things(self, correction: Correction) -> list[str | None]:
        """For each of its ends, the thing that it leads to."""
        return [self._thing(keys) for keys in ends_of(correction)]

    def party(self, party_id: str) -> str | None:
        return self._thing([self._corrections.renamed(party_id)])

    def _thing(self, keys: list[str]) -> str | None:
        things = (thing for key in keys for thing in self._mentions.at(key, "thing"))
        return next(filter(None, things), None)

    def overrides(self) -> Overrides:
        found = Overrides()
        for correction in self._corrections.overriding:
            things = self.things(correction)
            thing_id = things[-1] if things else None
            if thing_id and correction.id not in self._corrections.merged_away:
                changes = self._changes(correction, things[0], found.of(thing_id))
                found[thing_id] = replace(found.of(thing_id), **changes)
        return found

    def _changes(self, correction: Correction, subject: str | None, so_far: Override) -> dict[str, Any]:
        match correction:
            case Rename():
                return {"label": correction.label}
            case SetSide():
                return self._side(correction)
            case SetHandover():
                return {"handovers": (*so_far.handovers, correction)}
            case StrikeCaptive() if subject:
                return {"struck": (*so_far.struck, subject)}
            case AddCaptive() if subject == self.things(correction)[-1]:
                person = self._mentions.links(correction.article).get(f"person/{slug(correction.name)}")
                struck = tuple(each for each in so_far.struck if each != person)
                return {"added": (*so_far.added, correction), "struck": struck}
        return {}

    def _side(self, correction: SetSide) -> dict[str, Any]:
        if correction.party is None:
            return {"side_is_set": True, "side": None, "side_camp": None}
        party_id = self.party(correction.party)
        if party_id is None:
            return {}
        name = party_id.partition("/")[2]
        camp = self._corrections.parties.camp(Actor(ActorKind.PARTY, name, name))
        return {"side_is_set": True, "side": party_id, "side_camp": camp}
