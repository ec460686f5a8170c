"""Folds the articles that say the same of some actors into one, so that a much-named person is cheap to link.

Linking and describing give the same result for folded mentions as for all that they stand for.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from pydantic import TypeAdapter

from kg.records import Mention, Repeats, digest

Outline = tuple[str, str, str, str]
"""A mention's article, its local name, its wording and its particulars."""

_MENTION = TypeAdapter(Mention)
# Linking reads nothing of a role's provenance. The ids are among the particulars.
_PROVENANCE = {"id", "evidence", "words", "source", "rule", "reader", "confidence", "holder"}
_NOT_WORDING: dict[str, Any] = {"article": True, "published": True, "context": True, "roles": {"__all__": _PROVENANCE}}


def count_articles(mentions: Iterable[Mention]) -> int:
    weights = {mention.article: mention.weight for mention in mentions}
    return sum(weights.values())


def outline(mention: Mention) -> Outline:
    """Only for the mention of an actor."""
    particulars = [mention.published, mention.context, [role.id for role in mention.roles]]
    return mention.article, mention.local, _wording(mention), json.dumps(particulars, separators=(",", ":"))


def _wording(mention: Mention) -> str:
    """A digest that the same mention has in any article."""
    said = _MENTION.dump_json(mention, exclude=_NOT_WORDING, exclude_defaults=True).decode()
    # Whether a delegation stands differs from article to article.
    is_apart = any(role.delegation for role in mention.roles)
    return digest(said, mention.article if is_apart else "")


def folded(
    outlines: Iterable[Outline], load: Callable[[str, str], Mention], apart: Container[str] = ()
) -> list[Mention]:
    """`load` takes an article and a local name. The articles in `apart` are not folded.

    Whole articles are folded, since votes count an article once, in however many ways it names somebody.
    """
    by_article: dict[str, list[Outline]] = defaultdict(list)
    for each in sorted(outlines):
        by_article[each[0]].append(each)
    alike: dict[tuple[str, ...], list[list[Outline]]] = defaultdict(list)
    for article, own in by_article.items():
        wordings = tuple([wording for _, _, wording, _ in own])
        alike[(article, *wordings) if article in apart else wordings].append(own)
    sames = (same for articles in alike.values() for same in zip(*articles, strict=True))
    return [_repeated(load(article, local), others) for (article, local, _, _), *others in sames]


def _repeated(mention: Mention, others: Sequence[Outline]) -> Mention:
    if not others:
        return mention
    articles, _, _, particulars = zip(*others, strict=True)
    published, contexts, role_ids = zip(*json.loads(f"[{','.join(particulars)}]"), strict=True)
    by_role = dict(zip((role.id for role in mention.roles), zip(*role_ids, strict=True), strict=True))
    return replace(mention, repeats=Repeats(articles, published, tuple(chain(*contexts)), by_role))
