"""What reading has to report besides articles."""

from dataclasses import dataclass
from typing import Self

from kg.errors import InputError


class NotAnArticle(InputError):
    """The input is sound, but holds no English text to read."""


@dataclass(frozen=True)
class Problem:
    """Something that could not be added, and why."""

    where: str
    cause: str
    skipped: bool = False
    """True if the input is sound but no English article; false if it is broken or unreachable."""

    @classmethod
    def from_error(cls, where: str, error: Exception) -> Self:
        cause = getattr(error, "strerror", None) or str(error)
        return cls(where, cause, skipped=isinstance(error, NotAnArticle))

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


@dataclass(frozen=True)
class Notice:
    """Something that the user should know about input that was read all the same."""

    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"
