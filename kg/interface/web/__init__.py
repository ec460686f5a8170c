"""All that the web app knows of a store: a `Backend`, and the `View` that it gives for reading.

The other names are the values that their methods take and give, and a few pure functions of those.
"""

from kg.build.posting import Outcome
from kg.export.options import FORMATS, TABLES, ExportOptions
from kg.interface.web.backend import Backend, ChangeLog
from kg.interface.web.view import View
from kg.ledger.figures import exchange_of, figure_id, figures
from kg.store.index import Filters
from kg.store.index.catalogue import Ref
from kg.store.queries.answers import GRAPH_TYPES, JSON_RESULTS, RESULT_TYPES, TURTLE, Answer, Question
from kg.store.queries.workers.worker import Limits
from kg.store.views.articles import LinkedArticle
from kg.store.views.bylines import Byline, headline
from kg.store.views.history import LedgerHistory
from kg.store.views.lookup import THING_KINDS
from kg.store.views.summaries import Post, Summary

__all__ = [
    "FORMATS",
    "GRAPH_TYPES",
    "JSON_RESULTS",
    "RESULT_TYPES",
    "TABLES",
    "THING_KINDS",
    "TURTLE",
    "Answer",
    "Backend",
    "Byline",
    "ChangeLog",
    "ExportOptions",
    "Filters",
    "LedgerHistory",
    "Limits",
    "LinkedArticle",
    "Outcome",
    "Post",
    "Question",
    "Ref",
    "Summary",
    "View",
    "exchange_of",
    "figure_id",
    "figures",
    "headline",
]
