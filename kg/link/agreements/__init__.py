"""One node for each agreement, with its life: sought, reached, extended and broken."""

from kg.link.agreements.description import describe
from kg.link.agreements.grouping import group

__all__ = ["describe", "group"]
