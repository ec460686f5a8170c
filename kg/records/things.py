"""What articles have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from kg.records.actors import Actor, ActorKind
from kg.records.claims import Captivity, Event, Objection, Release, Role
from kg.records.dates import When
from kg.records.ledger import Ledger
from kg.records.values import EventKind, Evidence, Function, Stage, Status

Links = Mapping[str, str]
"""For one article: the id of the shared thing that each actor's key, or each claim's id, stands for."""
ABOUT = "about"
"""The entry of `Links` that names the exchange which the article is mainly about."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What the rest of its article adds to a claim about an exchange."""

    camps: tuple[str, str]
    """The two sides, in order, with each proxy under the party that it fights for."""
    parties: tuple[Actor, Actor]
    """The same two as this article names them."""
    giver: str | None = None
    """The camp that holds or frees the captives."""
    status: Status | None = None
    date: str | None = None
    """The claim's own date, else the one that its sentence or the one before gives."""
    date_inferred: bool = False
    lead: bool = False
    """It is the article's news, and no background."""
    deal: bool = False
    """The article says that these sides have reached an agreement."""
    truce: bool = False
    """It says that they have reached a ceasefire."""
    confirmed_by: tuple[Actor, ...] = ()
    """Those who are said to confirm the article's news."""
    negotiators: tuple[str, ...] = ()
    """The keys of those who negotiate for either side, where this is the article's subject."""
    headline: str = ""
    publisher: str | None = None
    story: tuple[str, ...] = ()
    """Digests of the article's first sentences, by which a reprint is known."""


@dataclass(frozen=True, kw_only=True)
class Mention:
    """One article's share in a thing: an actor with their roles, or one claim about an event."""

    article: str
    published: str | None
    local: str
    """How the article's claims refer to it: an actor's key or a claim's id."""
    key: str
    """The id that the thing would have if this were its only mention."""
    block: str
    """Only mentions of one block can be the same thing, unless a correction says so."""
    actor: Actor | None = None
    roles: tuple[Role, ...] = ()
    context: tuple[str, ...] = ()
    """Of a person: the camps in the article."""
    captors: tuple[Actor, ...] = ()
    """Of a named captive: the parties that hold or free them."""
    freed_to: tuple[Actor, ...] = ()
    doubt: str = ""
    """Of a person: why the article suggests that this is none."""
    event: Event | None = None
    release: Release | None = None
    captivity: Captivity | None = None
    setting: Setting | None = None
    objections: tuple[Objection, ...] = ()
    related: tuple[str, ...] = ()
    """The ids of the article's agreements and talks that belong with this claim."""
    as_read: "Mention | None" = None
    """Of a release whose number, date or sides were amended: what it was. It is linked by that, so it stays put."""

    @property
    def claim(self) -> Event | Release | Captivity:
        claim = self.event or self.release or self.captivity
        assert claim is not None
        return claim

    @property
    def where(self) -> Setting:
        assert self.setting is not None
        return self.setting


@dataclass(frozen=True)
class Placement:
    """The thing to which a mention belongs. What is too weak to stand has none."""

    mention: Mention
    thing: str | None
    about: bool = False
    reason: str = ""
    """Why it has none."""


def anchor(node_id: str) -> str:
    """What is lasting in an id. For an event that is its claim, since a better reading may change the sides."""
    kind, _, name = node_id.partition("/")
    kind = EventKind.EXCHANGE if kind == "release" else kind
    return f"{kind}/{name.rpartition('--')[2][:10]}" if kind in tuple(EventKind) else node_id


@dataclass(frozen=True, kw_only=True)
class Tenure:
    """One role of one person, over all the reports of it."""

    function: Function
    title: str
    principal: str | None
    first: str | None
    last: str | None
    former: bool
    roles: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step in the life of an agreement, with the sentence that tells it best."""

    stage: Stage
    when: When | None
    article: str
    published: str | None
    claim: str
    evidence: Evidence


class Tie(StrEnum):
    PART_OF = "part of"
    AFFILIATION = "affiliation"
    SPEAKS_FOR = "speaks for"
    NEGOTIATES_FOR = "negotiates for"
    LEADS = "leads"
    MEMBER_OF = "member of"
    PARTY = "party"
    MEDIATOR = "mediator"
    NEGOTIATOR = "negotiator"
    AGREEMENT = "agreement"
    TALKS = "talks"
    OBJECTION = "objection"


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A party, body, person, delegation, exchange, agreement or round of talks, across articles."""

    id: str
    """Its kind and name: `party/afghanistan`."""
    kind: ActorKind | EventKind
    label: str
    aliases: tuple[str, ...] = ()
    known: str | None = None
    spokesperson: bool = False
    negotiator: bool = False
    ties: tuple[tuple[Tie, str], ...] = ()
    status: Status | None = None
    topic: str | None = None
    when: When | None = None
    venues: tuple[str, ...] = ()
    history: tuple[Tenure, ...] = ()
    steps: tuple[Step, ...] = ()
    ledger: Ledger | None = None
    sources: int | None = None
    """How many articles tell of it. For an exchange, reprints aside. A party of the gazetteer needs none."""
