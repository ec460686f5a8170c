from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Article:
    """A news article. Without an `id` it gets one from its address, else from its text."""

    text: str
    id: str = ""
    title: str | None = None
    date: str | None = None
    """The day of publication, as YYYY-MM-DD; or just YYYY-MM or YYYY."""
    publisher: str | None = None
    url: str | None = None
