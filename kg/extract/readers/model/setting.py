"""What every kind of reading needs to know of the article to become a candidate."""

from typing import Any

from kg.extract.candidates import Candidate
from kg.extract.nlp.referent import Referent
from kg.extract.readers.model.nodes import Node
from kg.extract.readers.model.readings import Reading
from kg.extract.readers.model.strangers import Strangers
from kg.extract.readers.rules.context import Context
from kg.records import ActorKind, Claim


class Setting:
    def __init__(self, context: Context, strangers: Strangers) -> None:
        self.article = context.document.article
        self._context, self._strangers = context, strangers
        self._recast: dict[tuple[ActorKind, str], Referent] = {}

    def candidate(
        self, kind: type[Claim], reading: Reading, values: dict[str, Any], about: str | None = None
    ) -> Candidate:
        """With its sides in its id, a correction of a claim about other sides does not pass to it."""
        sides = filter(None, values.get("parties") or [values.get("by")])
        node = reading.node
        return Candidate(
            kind=kind,
            passage=node.passage,
            trigger=node.span,
            about=about,
            distinction=f"{reading.head.name} of {[side.label for side in sides]}",
            rule=f"model.{reading.head.name}",
            values={"source": self._context.speaker(node.sentence, node.start), **values},
        )

    def person(self, node: Node) -> Referent | None:
        """Whom a name stands for, where the network takes it for a person's."""
        referent = node.referent
        if referent is None or referent.kind is ActorKind.PERSON:
            return referent
        could_be = referent in self._strangers and all(word[0].isupper() for word in referent.label.split()[-1:])
        return self._as(ActorKind.PERSON, referent) if could_be else None

    def actor(self, node: Node) -> Referent:
        """A ministry acts for its party; a person counts in their own name."""
        referent = node.referent
        assert referent is not None
        if referent in self._strangers:
            is_a_person = node.unit.head.ent_type_ == "PERSON"
            return self._as(ActorKind.PERSON if is_a_person else ActorKind.BODY, referent)
        is_an_arm = referent.kind is ActorKind.BODY and not referent.party_inferred
        return referent.party if is_an_arm and referent.party else referent

    def is_inferred(self, party: Referent | None, node: Node) -> bool:
        """Whether the node's sentence fails to name the party."""
        if party is None:
            return False
        is_named = any(unit.side is party for unit in node.sentence.units)
        return not is_named and party.label not in node.sentence.evidence.text

    def _as(self, kind: ActorKind, referent: Referent) -> Referent:
        return self._recast.setdefault((kind, referent.label), Referent(kind, referent.label))
