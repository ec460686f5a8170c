"""An article with its claims as they stand, and the shared things that its names lead to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from kg.link.corrections import corrected
from kg.link.corrections.naming import shown_claims
from kg.records import Actor, Article, Claim, Claims
from kg.store.contents import Contents
from kg.store.index.catalogue import Catalogue, Ref


@dataclass(frozen=True)
class LinkedArticle:
    article: Article
    claims: Claims
    things: Mapping[str, Ref] = field(default_factory=dict)
    """For an actor's key or a claim's id, the thing that it stands for."""
    rejected: tuple[Claim, ...] = ()

    def who(self, actor: Actor | None) -> Ref | None:
        """An anonymous source, and anybody in an article that is not stored, has a name and no id."""
        return self.things.get(actor.key, Ref("", actor.label)) if actor else None


def linked_article(contents: Contents, article_id: str) -> LinkedArticle | None:
    projection = contents.projection
    stored = projection.stored(article_id)
    if stored is None:
        return None
    article, claims = stored
    links = projection.mentions.links(article_id)
    refs = Catalogue(contents.archive).refs(links.values())
    return LinkedArticle(
        article,
        shown_claims(corrected(claims, projection.corrections), links, projection.overrides),
        {local: refs[thing] for local, thing in links.items() if thing in refs},
        tuple(claim for claim in claims if claim.id in projection.corrections.rejected),
    )


def claims_in_context(contents: Contents, claim_ids: Sequence[str]) -> Iterator[tuple[Claim, LinkedArticle]]:
    """Each of these claims, given as `release/ID`, with the article that makes it."""
    owners = Catalogue(contents.archive).owners(claim_ids)
    read = lru_cache(256)(partial(linked_article, contents))
    for claim_id in claim_ids:
        linked = read(owners[claim_id]) if claim_id in owners else None
        if linked is None:
            continue
        bare_id = claim_id.partition("/")[2]
        yield from ((claim, linked) for claim in linked.claims if claim.id == bare_id)
