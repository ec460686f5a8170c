"""Describes a thing as the corrections of whole things have it.

They change the mentions before it is described, or the result afterwards, and so rest on no rule of linking.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kg import link
from kg.link.corrections import ActiveCorrections
from kg.link.corrections.captives import with_added_captive
from kg.link.corrections.handovers import explained, with_handovers_set
from kg.link.corrections.naming import shown_mention
from kg.link.corrections.overrides import Override, Overrides
from kg.records import ActorKind, Links, Mention, Role, Thing, Tie
from kg.records.corrections import AddCaptive
from kg.records.ledger import Ledger
from kg.records.progress import Progress


class Describer:
    def __init__(self, links: Callable[[str], Links], corrections: ActiveCorrections, overrides: Overrides) -> None:
        self._links, self._corrections, self._overrides = links, corrections, overrides

    def describe(self, thing_id: str, mentions: Sequence[Mention], as_of: str | None = None) -> Thing:
        override = self._overrides.of(thing_id)
        shown = [shown_mention(mention, self._links, self._overrides) for mention in mentions]
        reports = self._reports(thing_id, shown)
        thing = self._plain(thing_id, reports, as_of)
        if thing.ledger:
            ledger = explained(thing.ledger, override.handovers)
            thing = replace(thing, ledger=self._with_captives(ledger, shown, override))
        if override.side_is_set:
            thing = self._on_its_side(thing, reports, override)
        return _renamed(thing, override.label) if override.label else thing

    def progress(self, exchange_id: str, mentions: Sequence[Mention], days: Sequence[str]) -> list[Progress]:
        """The released and agreed figures that `describe` would give as of each day."""
        shown = [shown_mention(mention, self._links, self._overrides) for mention in mentions]
        return link.progress(self._reports(exchange_id, shown), self._links, self._corrections, days)

    def _reports(self, thing_id: str, shown: list[Mention]) -> list[Mention]:
        override = self._overrides.of(thing_id)
        reports = [mention for mention in shown if not self._adds_a_captive(mention)] or shown
        if override.handovers:
            uncorrected = _ledger(self._plain(thing_id, reports))
            reports = with_handovers_set(reports, uncorrected, override.handovers)
        return reports

    def _plain(self, thing_id: str, mentions: Sequence[Mention], as_of: str | None = None) -> Thing:
        return link.describe(thing_id, mentions, self._links, self._corrections, as_of)

    def _adds_a_captive(self, mention: Mention) -> bool:
        return mention.setting is not None and isinstance(self._corrections.figures.get(mention.article), AddCaptive)

    def _with_captives(self, ledger: Ledger, mentions: Sequence[Mention], override: Override) -> Ledger:
        stand_ins = {mention.article: mention for mention in mentions}
        for added in override.added:
            mention = stand_ins[added.article]
            ledger = with_added_captive(ledger, added, mention, self._links(added.article), self._corrections.parties)
        return ledger

    def _on_its_side(self, person: Thing, mentions: Sequence[Mention], override: Override) -> Thing:
        """Roles for other sides give no ties and no tenures, as when they are outvoted."""

        def fits(role: Role) -> bool:
            side = role.principal.side if role.principal else None
            return side is None or self._corrections.parties.camp(side) == override.side_camp

        believed = [_without_a_vote(mention, tuple(filter(fits, mention.roles))) for mention in mentions]
        from_roles = self._plain(person.id, believed)
        ties = {each for each in from_roles.ties if each[0] is not Tie.AFFILIATION}
        if override.side:
            ties.add((Tie.AFFILIATION, override.side))
        return replace(person, ties=tuple(sorted(ties)), history=from_roles.history)


def _without_a_vote(mention: Mention, roles: tuple[Role, ...]) -> Mention:
    assert mention.actor is not None
    return replace(mention, actor=replace(mention.actor, party=None), roles=roles, captors=(), freed_to=())


def _renamed(thing: Thing, label: str) -> Thing:
    """An actor's old name stays an alias. An event's was only made from its sides and date."""
    old = [thing.label] if isinstance(thing.kind, ActorKind) else []
    aliases = tuple(alias for alias in dict.fromkeys([*old, *thing.aliases]) if alias != label)
    ledger = thing.ledger and replace(thing.ledger, label=label)
    return replace(thing, label=label, aliases=aliases, ledger=ledger)


def _ledger(exchange: Thing) -> Ledger:
    assert exchange.ledger is not None
    return exchange.ledger
