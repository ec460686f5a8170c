"""The corrections of whole things, each under the present id of the thing that it bears on."""

from dataclasses import dataclass

from kg.records.corrections import AddCaptive, SetHandover


@dataclass(frozen=True)
class Override:
    """What corrections say of one thing."""

    label: str | None = None
    side_is_set: bool = False
    side: str | None = None
    """The id of a person's party."""
    side_camp: str | None = None
    added: tuple[AddCaptive, ...] = ()
    struck: tuple[str, ...] = ()
    """The ids of people who are no captives of this exchange."""
    handovers: tuple[SetHandover, ...] = ()


class Overrides(dict[str, Override]):
    def of(self, thing_id: str | None) -> Override:
        return self.get(thing_id or "", _NOTHING)


_NOTHING = Override()
