"""Content negotiation by the Accept header (RFC 9110, section 12.5.1)."""

from collections.abc import Iterator, Sequence

# What clients send for the SPARQL result formats besides their registered types.
_ALSO = {"application/sparql-results+json": "application/json", "application/sparql-results+xml": "application/xml"}


def best(accept: str | None, offered: Sequence[str]) -> str | None:
    """The offered type that the client likes most. The earlier offer wins a tie."""
    ranges = dict(_ranges(accept or "*/*"))

    def quality(media_type: str) -> float:
        most_specific_first = (media_type, _ALSO.get(media_type), f"{media_type.split('/')[0]}/*", "*/*")
        return next((ranges[name] for name in most_specific_first if name in ranges), 0)

    choice = max(offered, key=quality)
    return choice if quality(choice) > 0 else None


def _ranges(accept: str) -> Iterator[tuple[str, float]]:
    for entry in accept.lower().split(","):
        media_range, *parameters = (part.strip() for part in entry.split(";"))
        try:
            yield media_range, next((float(p[2:]) for p in parameters if p.startswith("q=")), 1)
        except ValueError:
            continue
