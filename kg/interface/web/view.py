"""What the web app can read from a store. Ids have their kind in front, as in `party/hamas`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

import pyoxigraph as ox

from kg.export import graphs
from kg.export.writers import rdf
from kg.rdf import PL, RDF
from kg.records import Claim, Mention, Step
from kg.records.corrections import Correction
from kg.records.ledger import Ledger
from kg.store.contents import Contents
from kg.store.index import Filters, Match
from kg.store.index.catalogue import Catalogue, Ref
from kg.store.views import articles, lookup
from kg.store.views.articles import LinkedArticle
from kg.store.views.bylines import Byline, bylines
from kg.store.views.history import LedgerHistory
from kg.store.views.ledgers import ledgers
from kg.store.views.summaries import Summary, summaries

Page = tuple[list[str], int]
"""The ids on one page, and the number on all pages."""


class View:
    """Valid only inside `with backend.read()`. What it returns stays valid afterwards."""

    def __init__(self, contents: Contents, *, full_text: bool) -> None:
        self._full_text = full_text
        self.names = contents.names
        self._contents = contents
        self._graph = contents.graph
        self._projection = contents.projection
        self._index = contents.projection.index
        self._mentions = contents.projection.mentions
        self._catalogue = Catalogue(contents.archive)

    # Ids

    def resolve(self, thing_id: str) -> str | None:
        """The present id of the thing that has, or once had, this one."""
        return self._projection.resolve(thing_id)

    def find(self, given: str, kind: str) -> str:
        """The present id of what a user means by an id or a name. Raises NotFoundError."""
        return lookup.present_id(self._contents, given, [kind])

    def holds(self, collection: str, node_id: str) -> bool:
        return self._index.holds(collection, node_id)

    def refs(self, node_ids: Iterable[str]) -> dict[str, Ref]:
        """The labels of those that exist."""
        return self._catalogue.refs(node_ids)

    # Lists

    def page(
        self,
        collection: str,
        filters: Filters,
        *,
        by_name: bool,
        limit: int,
        offset: int = 0,
        proposals_last: bool = False,
    ) -> Page:
        """The matches in a collection, newest first unless by name."""
        filters = replace(filters, keywords=True, full_text=self._full_text)
        return self._index.page(
            collection, filters, by_name=by_name, limit=limit, offset=offset, proposals_last=proposals_last
        )

    def best_matches(self, collection: str, words: str, limit: int) -> list[Match]:
        """The things that fit these words, the best first."""
        return self._index.best_matches(collection, words, limit)

    def involving(self, thing_id: str, collection: str, limit: int, offset: int) -> Page:
        """The items that involve this very thing, and not just its members, newest first."""
        return self._catalogue.involving(thing_id, collection, limit, offset)

    def representatives(self, actor_id: str, limit: int, offset: int) -> Page:
        """Those with a role for this actor or its members, the most reported first."""
        return self._catalogue.representatives(actor_id, limit, offset)

    def passages(self, thing_id: str, limit: int) -> Page:
        """The passages that bear a thing out."""
        return self._index.passages(thing_id, limit)

    # Things

    def summaries(self, thing_ids: Sequence[str]) -> list[Summary]:
        """In the order given, without those that do not exist."""
        return summaries(self._contents, thing_ids)

    def mentions(self, thing_id: str) -> list[Mention]:
        return self._mentions.of_thing(thing_id)

    def life(self, agreement_id: str) -> Sequence[Step]:
        return self._contents.projection.describe(agreement_id).steps

    def outcomes(self, event_id: str) -> list[str]:
        """The agreements and exchanges that came of these talks, or of this agreement."""
        quads = self._graph.pointing_at([self.names.iri(event_id)], [PL.talks, PL.agreement])
        return sorted(self.names.id(subject.value) or "" for subject, *_ in quads)

    def ledger(self, exchange_id: str, as_of: date | None) -> Ledger:
        return ledgers(self._contents, exchange_id, as_of)[0]

    def ledger_history(self, exchange_id: str) -> LedgerHistory:
        return LedgerHistory(self._contents, exchange_id)

    # Articles and claims. Their ids are bare, except where noted.

    def article(self, article_id: str) -> LinkedArticle | None:
        return articles.linked_article(self._contents, article_id)

    def bylines(self, article_ids: Sequence[str]) -> dict[str, Byline]:
        """In the order given, without those that do not exist."""
        return bylines(self._contents, article_ids)

    def claim(self, claim_id: str) -> Claim:
        """The claim as it was read, before any correction. Raises NotFoundError."""
        return lookup.claim(self._contents, claim_id)

    def claims_in_context(self, node_ids: Sequence[str]) -> list[tuple[Claim, LinkedArticle]]:
        """Each of these claims, given as `release/ID`, as corrected and with its article."""
        return list(articles.claims_in_context(self._contents, node_ids))

    def article_of(self, claim_id: str) -> str | None:
        return self._mentions.article_of(claim_id)

    def articles_of(self, claim_ids: Iterable[str]) -> list[str]:
        return self._mentions.articles_of(claim_ids)

    def corrections_in_force(self) -> Sequence[Correction]:
        return self._projection.corrections.in_force

    # The graph

    def about(self, iris: Iterable[str], predicates: Sequence[str] = ()) -> list[ox.Quad]:
        """What the graph says of these nodes: with any predicate, if none is given."""
        return self._graph.about(iris, predicates)

    def pointing_at(self, iris: Iterable[str], predicates: Sequence[str]) -> list[ox.Quad]:
        return self._graph.pointing_at(iris, predicates)

    def parent(self, node_id: str) -> str | None:
        """The article or thing whose graph describes this node."""
        quads = self._graph.about([self.names.iri(node_id)], [RDF.type])
        if not quads:
            return None
        graph_iri = str(quads[0].graph_name).strip("<>")
        return (self.names.id(graph_iri) or "").removeprefix("graph/")

    def rdf(self, node_id: str, syntax: str, full_text: bool) -> bytes | None:
        """A document about one node, with the passages that bear it out."""
        quads = graphs.node_quads(self._contents, node_id, full_text)
        if not quads:
            return None
        return b"".join(rdf.document(syntax, [quads], self.names.prefixes))
