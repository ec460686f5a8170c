"""An analyst's corrections. Each record is one line of `corrections.jsonl`, so its fields are a public contract."""

from datetime import date as Day
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, create_model

from kg.records.actors import Actor
from kg.records.claims import CLAIM_TYPES
from kg.records.dates import When
from kg.records.fields import fields_of
from kg.records.values import Quantity, ReleaseKind, Status


def _in_the_calendar(value: str) -> str:
    assert When(value).span  # Raises at February 30.
    return value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Date = Annotated[str, StringConstraints(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$"), AfterValidator(_in_the_calendar)]
Count = Annotated[int, Field(ge=0, le=10_000_000)]
ReleaseStatus = Literal["completed", "agreed", "planned", "offered", "demanded", "refused"]
_FIRST_AMENDABLE = (
    "count status kind by to holder principal date captives exception condition title venue text "
    "part additional final former"
)


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Correction(_Strict):
    id: str = Field("", pattern=r"^[\w-]{0,40}$", description="Given when it is recorded.")
    author: Text
    reason: Text
    recorded: Day | None = None


class _Placing(_Correction):
    known_by: dict[Text, tuple[Text, ...]] = Field(
        default={},
        description="For an exchange, agreement or talks: other mentions of it, noted in case the one in its id goes.",
    )


class Merge(_Placing):
    """Two things are one."""

    action: Literal["merge"]
    thing: Text
    into: Text
    label: Text | None = Field(None, description="The label of `into`, noted when two parties are merged.")


class Separate(_Correction):
    """Two things are not one; or one article's mention is not the thing that it was taken for."""

    action: Literal["separate"]
    thing: Text
    other: Text | None = None
    article: Text | None = None


class Reject(_Correction):
    """The article does not make this claim."""

    action: Literal["reject"]
    claim: Text


def _amendable_fields() -> dict[str, Any]:
    """The fields of all kinds of claim that can be amended, each with the type in which it is given."""
    given_as: dict[type, Any] = {
        Quantity: Count,
        When: Date,
        Actor: Text,
        str: Text,
        Status: Literal[ReleaseStatus, "held"],
    }
    # A line written without an id gets one from its fields in this order, so new ones go last.
    found: dict[str, Any] = dict.fromkeys(_FIRST_AMENDABLE.split())
    for claim_type in CLAIM_TYPES.values():
        for field in fields_of(claim_type):
            if field.amend:
                found[field.amend] = given_as.get(field.type, field.type) | None, None
    return found


_AmendableFields: Any = create_model("_AmendableFields", __base__=_Strict, **_amendable_fields())


class Changes(_AmendableFields):  # type: ignore[misc]
    """New values for a claim's fields. Null empties a field."""


class Amend(_Correction):
    """The article makes this claim, but it was misread."""

    action: Literal["amend"]
    claim: Text
    changes: Changes


class Move(_Placing):
    """A release belongs to another exchange."""

    action: Literal["move"]
    release: Text
    exchange: Text


class Relate(_Correction):
    """How the captives of one release stand to those of another."""

    action: Literal["same-as", "part-of", "additional-to"]
    release: Text
    other: Text


class _Sourced(_Placing):
    @property
    def article(self) -> str:
        """The id of the article that stands in for its source."""
        return f"correction-{self.id}"


class EnterFigure(_Sourced):
    """A number from a source of one's own. It leads over the reported ones."""

    action: Literal["figure"]
    exchange: Text
    by: Text
    to: Text | None = Field(None, description="The other side, noted when the figure is recorded.")
    count: Count
    status: ReleaseStatus = "completed"
    kind: ReleaseKind = ReleaseKind.GROUP
    date: Date | None = None
    source: Text
    quote: Text
    url: Text | None = None
    published: Date | None = None


class Drop(_Placing):
    """There is no such thing. Its claims stay."""

    action: Literal["drop"]
    thing: Text


class Rename(_Placing):
    """A thing has another label. It keeps its id."""

    action: Literal["rename"]
    thing: Text
    label: Text


class SetSide(_Placing):
    """A person is on this side, whatever the reports say."""

    action: Literal["side"]
    person: Text
    party: Text | None = Field(description="Null for no side.")


class AddCaptive(_Sourced):
    """A named captive of an exchange, from a source of one's own. It leads over what reports say of them."""

    action: Literal["add-captive"]
    exchange: Text
    name: Text
    holder: Text
    to: Text | None = Field(None, description="The other side, noted when the captive is recorded.")
    status: Literal["held", "proposed", "freed", "left behind"]
    source: Text
    quote: Text
    url: Text | None = None
    published: Date | None = None


class StrikeCaptive(_Placing):
    """A person is no captive of this exchange."""

    action: Literal["strike-captive"]
    exchange: Text
    person: Text


class SetHandover(_Placing):
    """The figure or the date of a handover, over all its reports."""

    action: Literal["handover"]
    handover: Text = Field(description="The id of its figure, or of any claim in it. A claim's id is recorded.")
    count: Count | None = None
    date: Date | None = None

    @property
    def claims(self) -> list[str]:
        """The ids of the claims by which it is found, the surest first."""
        spares = self.known_by.get(f"release/{self.handover}", ())
        return [self.handover, *(key.removeprefix("release/") for key in spares)]


class AddParty(_Correction):
    """A party that the gazetteer lacks."""

    action: Literal["party"]
    label: Text
    kind: Literal["state", "group", "organisation"] = "group"
    aliases: tuple[Text, ...] = ()
    opponents: tuple[Text, ...] = ()
    side: Text | None = None


class AddAlias(_Correction):
    """Another name for a known party."""

    action: Literal["alias"]
    party: Text
    alias: Text


class Undo(_Correction):
    """Takes back an earlier correction."""

    action: Literal["undo"]
    correction: Text


Entered = EnterFigure | AddCaptive
"""The corrections that bring a source of their own."""
Overriding = Rename | SetSide | AddCaptive | StrikeCaptive | SetHandover
"""The corrections that change how a thing is described, and not which mentions it has."""
Correction = Annotated[
    Merge | Separate | Reject | Amend | Move | Relate | EnterFigure | AddParty | AddAlias | Undo | Drop | Overriding,
    Field(discriminator="action"),
]
