"""Templates to responses. Everything is escaped, and a page may load nothing from elsewhere."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from kg.interface.web import Byline, figure_id, headline
from kg.records import Article
from kg_api.negotiation import best
from kg_api.pages import wording

HTML = "text/html"

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Vary": "Accept",
}
_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= wording.FILTERS
_templates.globals |= {"figure_id": figure_id, "release": version("parley-kg")}


class Site:
    """Makes the links of one page, under the prefix at which the server is reached."""

    def __init__(self, request: Request) -> None:
        self._root, self._query = request.base_url.path, request.query_params
        self._full_text = request.app.state.settings.full_text

    def to(self, path: str = "", **query: object) -> str:
        return self._root + path + _query_string(query)

    def thing(self, node_id: str, **query: object) -> str:
        kind, _, name = node_id.partition("/")
        return self.to(f"id/{kind}/{quote(name, safe='')}", **query)

    def sentence(self, article_id: str, claim_id: str) -> str:
        return self.thing(f"article/{article_id}", claim=claim_id) + "#sentence"

    def title(self, article: Article | Byline) -> str:
        """An article without a title goes by its first words, unless its text is withheld."""
        if isinstance(article, Byline):
            return article.title if self._full_text else article.label
        return headline(article.title, article.text) if self._full_text else article.title or article.id

    def here(self, **changes: object) -> str:
        """This page, with some of its parameters changed."""
        return _query_string({**self._query, **changes}) or "?"


def page(request: Request, template: str, context: Mapping[str, Any], status: int = 200) -> HTMLResponse:
    html = _templates.get_template(f"{template}.html").render(site=Site(request), **context)
    return HTMLResponse(html.encode("utf-8", "replace"), status, _HEADERS)


def wants_page(request: Request, otherwise: str) -> bool:
    """Whether the client prefers HTML, as a browser does. One that takes anything gets the data."""
    return best(request.headers.get("accept"), (otherwise, HTML)) == HTML


def _query_string(query: Mapping[str, object]) -> str:
    given = {name: value for name, value in query.items() if value is not None and value != ""}
    return f"?{urlencode(given)}" if given else ""
