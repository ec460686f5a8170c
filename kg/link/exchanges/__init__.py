"""One node for each exchange: claims become episodes of their article, and episodes become exchanges."""

from kg.link.exchanges.description import describe, progress
from kg.link.exchanges.grouping import group
from kg.link.exchanges.mentions import amended_mentions, mentions_in

__all__ = ["amended_mentions", "describe", "group", "mentions_in", "progress"]
