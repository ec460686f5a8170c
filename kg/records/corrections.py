"""An analyst's corrections. Each record is one line of `corrections.jsonl`, so its fields are a public contract."""

from datetime import date as Day
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from kg.records.claims import ReleaseKind
from kg.records.dates import When


def _in_the_calendar(value: str) -> str:
    assert When(value).span  # Raises at February 30.
    return value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Date = Annotated[str, StringConstraints(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$"), AfterValidator(_in_the_calendar)]
Count = Annotated[int, Field(ge=0, le=10_000_000)]
ReleaseStatus = Literal["completed", "agreed", "planned", "offered", "demanded", "refused"]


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


class Changes(_Strict):
    """New values for a claim's fields. Null empties a field."""

    count: Count | None = None
    status: Literal[ReleaseStatus, "held"] | None = None
    kind: ReleaseKind | None = None
    by: Text | None = None
    to: Text | None = None
    holder: Text | None = None
    principal: Text | None = None
    date: Date | None = None
    captives: Text | None = None
    exception: Text | None = None
    condition: Text | None = None
    title: Text | None = None
    venue: Text | None = None
    text: Text | None = None
    part: bool | None = None
    additional: bool | None = None
    final: bool | None = None
    former: bool | None = None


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


class EnterFigure(_Placing):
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


Correction = Annotated[
    Merge | Separate | Reject | Amend | Move | Relate | EnterFigure | AddParty | AddAlias | Undo,
    Field(discriminator="action"),
]
