"""What the REST routes return. Each field names the property of the graph that fills it."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field, create_model
from rdflib import SKOS, URIRef

from kg import records
from kg.rdf import ORG, PL, SCHEMA, term
from kg.records import Function, Stage, Status
from kg.records.support import Support


@dataclass(frozen=True)
class From:
    predicate: URIRef
    backwards: bool = False


class Link(BaseModel):
    """A neighbour in the graph."""

    id: str
    iri: str
    label: str
    url: str | None = Field(description="Its address in this API, if it has one.")


class Evidence(BaseModel):
    """A passage of an article. Offsets count code points of the article's `text`."""

    text: str
    start: int
    end: int
    article: Link


class Item(BaseModel):
    id: str
    iri: str
    label: str
    url: str
    related: dict[str, str] = Field(default={}, description="Lists of the items that involve this one.")
    omitted: dict[str, int] = Field(
        default={}, description="In a list: the fields that were cut short, and how many more each has at `url`."
    )


class Sourced(Item):
    evidence: list[Evidence] = Field(description="The first 3 passages in a list, and the first 100 for one item.")
    evidence_total: int


class Supported(Sourced):
    sources: Annotated[int | None, From(PL.sources)] = Field(None, description="How many articles tell of it.")
    support: Annotated[Support | None, From(PL.support)] = None


class Dated(Sourced):
    date: Annotated[str | None, From(PL.date)] = Field(None, description="YYYY-MM-DD, YYYY-MM or YYYY.")
    date_wording: Annotated[str | None, From(PL.dateWording)] = None


class Party(Supported):
    """A state with its government, an armed group or an international organisation."""

    aliases: Annotated[list[str], From(SKOS.altLabel)] = []
    same_as: Annotated[list[str], From(SKOS.exactMatch)] = []
    bodies: Annotated[list[Link], From(ORG.subOrganizationOf, backwards=True)] = []
    leaders: Annotated[list[Link], From(PL.leads, backwards=True)] = []


class Body(Supported):
    """A ministry, council or office."""

    party: Annotated[Link | None, From(ORG.subOrganizationOf)] = None
    leaders: Annotated[list[Link], From(PL.leads, backwards=True)] = []
    spokespeople: Annotated[list[Link], From(PL.speaksFor, backwards=True)] = []


class Tenure(BaseModel):
    """One role, over all the reports of it."""

    function: Function
    title: str
    on_behalf_of: Link | None
    first_attested: str | None
    last_attested: str | None
    former: bool
    sources: list[Link] = Field(description="The articles of up to 10 reports. The person's `roles` list has all.")
    reports_total: int


class Person(Supported):
    """A named person."""

    aliases: Annotated[list[str], From(SKOS.altLabel)] = []
    parties: Annotated[list[Link], From(SCHEMA.affiliation)] = []
    speaks_for: Annotated[list[Link], From(PL.speaksFor)] = []
    negotiates_for: Annotated[list[Link], From(PL.negotiatesFor)] = []
    leads: Annotated[list[Link], From(PL.leads)] = []
    member_of: Annotated[list[Link], From(ORG.memberOf)] = []
    history: list[Tenure] = []


class Negotiator(Person):
    """A person or a delegation that negotiates."""

    members: Annotated[list[Link], From(ORG.memberOf, backwards=True)] = []


class Event(Dated, Supported):
    status: Annotated[Status, From(PL.status)]
    parties: Annotated[list[Link], From(PL.party)] = []
    mediators: Annotated[list[Link], From(PL.mediator)] = []
    venues: Annotated[list[Link], From(PL.venue)] = []


class Talks(Event):
    """A round of negotiations between adversaries."""

    outcomes: Annotated[list[Link], From(PL.talks, backwards=True)] = []


class Step(BaseModel):
    """One step in the life of an agreement, with the sentence that tells it best."""

    stage: Stage
    date: str | None = Field(description="YYYY-MM-DD, YYYY-MM or YYYY.")
    date_wording: str | None
    evidence: Evidence


class Agreement(Event):
    """An agreement between adversaries. Its status is `agreed` once it is reached."""

    aliases: Annotated[list[str], From(SKOS.altLabel)] = Field([], description="The names that reports give it.")
    topic: Annotated[str | None, From(PL.topic)] = None
    steps: list[Step] = Field([], description="Its life, in order: sought, reached, extended, broken.")
    talks: Annotated[list[Link], From(PL.talks)] = []
    exchanges: Annotated[list[Link], From(PL.agreement, backwards=True)] = []
    objections: Annotated[list[Link], From(PL.target, backwards=True)] = []


class Exchange(Event):
    """A swap of captives, from its proposal to its completion."""

    negotiators: Annotated[list[Link], From(PL.negotiator)] = []
    captives: Annotated[list[Link], From(PL.captive)] = Field([], description="Those who are named as freed.")
    agreements: Annotated[list[Link], From(PL.agreement)] = []
    talks: Annotated[list[Link], From(PL.talks)] = []
    releases: Annotated[list[Link], From(PL.exchange, backwards=True)] = []
    objections: Annotated[list[Link], From(PL.objection)] = []
    articles: Annotated[list[Link], From(SCHEMA.about, backwards=True)] = []


class Claim(Sourced):
    inferred: Annotated[list[str], From(PL.inferred)] = Field(
        [], description="The fields whose value was worked out from the rest of the article."
    )


class Counted(Sourced):
    count: Annotated[int | None, From(PL["count"])] = None
    min_count: Annotated[int | None, From(PL.minCount)] = None
    max_count: Annotated[int | None, From(PL.maxCount)] = None
    count_wording: Annotated[str | None, From(PL.countWording)] = None


class _LinkedRelease(Sourced):
    exchange: Annotated[Link | None, From(PL.exchange)] = None
    unplaced: Annotated[str | None, From(PL.unplaced)] = Field(None, description="Why it is in no exchange.")
    objections: Annotated[list[Link], From(PL.target, backwards=True)] = []


# A count and a date each fill several fields.
_COMPOUND: dict[type, type[Item]] = {records.Quantity: Counted, records.When: Dated}
# What the graph says of a claim besides its own fields.
_EXTRAS: dict[type, type[Item]] = {records.Role: Dated, records.Release: _LinkedRelease}


def _claim_model(claim_type: type[records.Claim]) -> type[Item]:
    """Has each field that the kind of claim declares with a predicate."""
    bases: list[type[Item]] = [Claim, *([_EXTRAS[claim_type]] if claim_type in _EXTRAS else [])]
    fields: dict[str, Any] = {}
    for field in records.fields_of(claim_type):
        if field.type in _COMPOUND:
            bases.append(_COMPOUND[field.type])
        elif field.predicate:
            hint, default = _hint_and_default(field)
            fields[field.column] = Annotated[hint, From(term(field.predicate))], default
    return create_model(claim_type.__name__, __base__=tuple(bases), __doc__=claim_type.__doc__, **fields)


def _hint_and_default(field: records.Field) -> tuple[Any, object]:
    hint: Any = Link if field.type in (records.Actor, records.ClaimId) else field.type
    if field.many:
        return list[hint], []
    if field.optional:
        return hint | None, None
    if hint is bool and not field.always:
        return hint, False
    return hint, ...


class Article(Item):
    """A news article, as stored."""

    title: Annotated[str | None, From(SCHEMA.headline)] = None
    date: Annotated[str | None, From(SCHEMA.datePublished)] = None
    publisher: Annotated[str | None, From(SCHEMA.publisher)] = None
    source_url: Annotated[str | None, From(SCHEMA.url)] = None
    text: Annotated[str | None, From(SCHEMA.articleBody)] = None
    about: Annotated[Link | None, From(SCHEMA.about)] = None


T = TypeVar("T", bound=Item)


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = Field(description="The number of matches on all pages.")
    next: str | None = Field(description="The address of the next page.")


@dataclass(frozen=True)
class Collection:
    model: type[Item]
    kinds: tuple[str, ...]
    """The first part of its items' IRIs, under the base."""


COLLECTIONS = {
    "parties": Collection(Party, ("party",)),
    "bodies": Collection(Body, ("body",)),
    "people": Collection(Person, ("person",)),
    "negotiators": Collection(Negotiator, ("person", "delegation")),
    "spokespeople": Collection(Person, ("person",)),
    "agreements": Collection(Agreement, ("agreement",)),
    "talks": Collection(Talks, ("talks",)),
    "exchanges": Collection(Exchange, ("exchange",)),
    **{name: Collection(_claim_model(each), (each.kind_name(),)) for name, each in records.NODE_TYPES.items()},
    "articles": Collection(Article, ("article",)),
}
