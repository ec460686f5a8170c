from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """Something that could not be added, and why."""

    where: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"
