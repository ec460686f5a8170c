"""The pages and their data over HTTP, with no browser."""

import shutil
from collections import Counter
from urllib.parse import quote, urldefrag, urljoin, urlsplit

import pytest
from lxml import html
from rdflib import RDF, RDFS, Graph, URIRef
from support import SWAP, Server

from kg.rdf import DEFAULT_BASE, PL, SCHEMA
from kg.resources import ONTOLOGY
from kg_api.pages.wording import web_address

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def words(response):
    return " ".join(html.fromstring(response.text).text_content().split())


def crawl(http, start, each):
    """Follows the links, up to `each` for every kind of address."""
    waiting, seen, kinds = [start], {start}, Counter()
    while waiting:
        response = http.get(waiting.pop(0), follow_redirects=True, headers={"Accept": "text/html"})
        assert response.status_code == 200, response.url
        yield response
        if response.headers["content-type"].startswith("text/html"):
            for target in html.fromstring(response.text).xpath("//@href | //@src | //form[not(@method)]/@action"):
                address = urldefrag(urljoin(str(response.url), target)).url
                assert address.startswith(start) or address == SWAP["url"]
                parts = urlsplit(address.removeprefix(start))
                kind = (*parts.path.split("/")[:2], parts.query.partition("=")[0])
                wanted = address.startswith(start) and parts.path != "docs" and not parts.path.startswith("api/")
                if wanted and address not in seen and kinds[kind] < each:
                    kinds[kind] += 1
                    seen.add(address)
                    waiting.append(address)


def test_links_lead_somewhere_and_each_page_has_a_policy_and_named_controls(site):
    pages = [each for each in crawl(site.http, f"{site.address}/", 3) if "html" in each.headers["content-type"]]
    assert {page.url.path.split("/")[2] for page in pages if page.url.path.startswith("/id/")} >= {
        *("exchange", "figure", "party", "person", "body", "talks", "agreement", "article")
    }
    for page in pages:
        assert "default-src 'none'" in page.headers["content-security-policy"]
        tree = html.fromstring(page.text)
        assert len(tree.xpath("//h1")) == 1
        unnamed = "[not(ancestor::label or @aria-label or @type='hidden')]"
        assert tree.xpath(f"(//input | //select | //textarea){unnamed}") == [], page.url
        assert all(badge.text.strip() for badge in tree.find_class("badge"))


def test_every_kind_of_node_has_a_page_and_three_forms_of_data(site):
    query = "SELECT (MIN(STR(?node)) AS ?iri) { ?node a ?class } GROUP BY ?class"
    answer = site.http.get("/sparql", params={"query": query}, headers={"Accept": "application/json"})
    iris = {row["iri"]["value"] for row in answer.json()["results"]["bindings"]}
    assert len(iris) > 15
    for iri in iris:
        path = f"/id/{iri.removeprefix(DEFAULT_BASE)}"
        assert "<h1" in site.http.get(path, follow_redirects=True).text
        turtle, linked, plain = (
            site.http.get(path, headers={"Accept": media_type})
            for media_type in ("text/turtle", "application/ld+json", "application/json")
        )
        graph = Graph().parse(data=turtle.text, format="turtle")
        assert graph.value(URIRef(iri), RDF.type), iri
        assert set(Graph().parse(data=linked.text, format="json-ld")) == set(graph)
        assert plain.json().get("iri") == iri or plain.json() == linked.json()
        assert "Accept" in turtle.headers["vary"]


def test_a_party_shows_who_speaks_for_its_bodies_and_since_when(site):
    tree = html.fromstring(site.http.get("/id/party/afghanistan").text)
    fans = [" ".join(fan.text_content().split()) for fan in tree.find_class("fan")]
    assert "National Security Council Javid Faisal spokesman Speaks · 1 mention, 3 Sep 2020" in fans


def test_an_exchange_without_numbers_shows_its_sentence_and_no_empty_ledger(site):
    (exchange,) = site.http.get("/api/v1/exchanges?party=peru").json()["items"]
    tree = html.fromstring(site.http.get(f"/id/exchange/{exchange['id']}").text)
    assert tree.xpath("//*[@id='passages']//blockquote/text()") == ["Peru and Ecuador agreed to a prisoner exchange."]
    assert tree.find_class("ledger") == []


def test_the_download_form_suggests_what_the_filters_take(site):
    tree = html.fromstring(site.http.get("/exports").text)
    (exchange,) = tree.xpath("//*[@id='exchanges']/option[contains(., 'Taliban')]/@value")
    (party,) = tree.xpath("//*[@id='parties']/option[. = 'Taliban']/@value")
    response = site.http.get("/api/v1/export", params={"table": "ledgers", "party": party, "exchange": exchange})
    assert ",Afghanistan,Taliban,agreed,5000,5000," in response.text


def test_the_ontology_page_defines_every_term_and_draws_every_class(site):
    ontology, tree = Graph().parse(ONTOLOGY / "parley.ttl"), html.fromstring(site.http.get("/ontology").text)
    terms = {term.removeprefix(PL) for term in ontology.subjects(RDFS.label) if term in PL}
    assert set(tree.xpath("//dl/div/@id")) == terms
    classes = {term.removeprefix(PL) for term in ontology.subjects(RDFS.subClassOf)}
    assert {anchor[1:] for anchor in tree.xpath("//svg//a/@href")} == classes


def test_a_program_still_gets_data_at_the_addresses_that_browsers_share(site):
    anything = {"Accept": "*/*"}
    assert site.http.get("/", headers=anything).json()["sparql"] == f"{site.address}/sparql"
    assert site.http.get("/ontology", headers=anything).headers["content-type"].startswith("text/turtle")
    assert site.http.get("/nowhere", headers=anything).json()["status"] == 404
    assert site.http.get("/id/party/iran", headers={"Accept": "image/png"}).status_code == 406


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/id/person/nobody", 404, "person/nobody"),
        ("/id/no kind/x", 404, "no kind/x"),
        ("/id/release/0", 404, "release/0"),
        ("/id/figure/x", 404, "figure/x"),
        ("/id/article/%00?format=turtle", 404, "Nothing in the store"),
        ("/id/party/iran?as_of=yesterday", 400, "written YYYY-MM-DD"),
        ("/id/party/iran?as_of=0", 400, "written YYYY-MM-DD"),
        ("/id/party/iran?as_of=2020-01-01&format=json", 400, "as_of is for the page"),
        ("/id/party/iran?as_of=", 200, "Iran"),
        ("/browse/spies", 404, "spies"),
        ("/browse/people?page=0", 400, "Page"),
        ("/browse/people?page=99", 200, "ends before this page"),
        ('/search?q="NEAR( zzz', 200, "Nothing has all of these words"),
        ("/query?query=SELECT <b>", 400, "SELECT <b>"),
        ("/query?query=CLEAR ALL", 400, "read-only"),
        ("/query?example=none", 400, "no example named"),
        ("/query?query=ASK { [] a pl:Party }", 200, "Yes."),
        ("/query?query=DESCRIBE party:iran", 200, "Iran"),
    ],
)
def test_unusual_requests_get_a_page_that_says_what_happened(site, path, status, cause):
    response = site.http.get(path)
    assert response.status_code == status
    assert cause in words(response)


def test_a_pasted_text_that_cannot_be_read_comes_back_in_its_box(site):
    text = (
        "Le gouvernement a libéré trente prisonniers mardi, selon les autorités de la région, qui saluent cet accord."
    )
    response = site.http.post("/read", data={"text": text})
    assert response.status_code == 422
    assert "English" in words(response)
    assert html.fromstring(response.text).xpath("//textarea")[0].text == text


def test_a_sentence_that_looks_like_a_release_but_gave_no_claim_is_marked(site):
    sentence = "Two ELN officials attended the release."
    response = site.http.post("/read", data={"text": f"{SWAP['text']}\n\n{sentence}"})
    assert html.fromstring(response.text).xpath("//article//*[@class='unread']/text()") == [sentence]


def test_query_results_neither_link_to_scripts_nor_download_as_formulas(site):
    query = (
        'SELECT ?a ?b ?c ?d { BIND(<javascript:run> AS ?a) BIND("=1+1" AS ?b) BIND(-5 AS ?c) BIND("data:,x" AS ?d) }'
    )
    tree = html.fromstring(site.http.get("/query", params={"query": query}).text)
    assert tree.xpath("//td/text()") == ["javascript:run", "=1+1", "-5", "data:,x"]
    download = site.http.get("/query", params={"query": query, "download": "csv"})
    assert download.text.splitlines()[1] == 'javascript:run,\'=1+1,-5,"data:,x"'


@pytest.mark.parametrize(
    "url", ["javascript:run()", " https://a.example", "//a.example", "http://[", "ftp://a.example"]
)
def test_only_web_addresses_become_links(url):
    assert web_address(url) is None
    assert web_address(SWAP["url"]) == SWAP["url"]


@pytest.mark.slow
def test_a_public_server_under_a_prefix_gives_out_no_full_text(built, tmp_path):
    aside = "The weather in the valley was mild that week."
    shutil.copytree(built, tmp_path / "store")
    (tmp_path / "mild.txt").write_text(f"{aside}\n\n{SWAP['text']}\n\n{aside}")
    env = {"KG_FULL_TEXT": "false", "KG_ROOT_PATH": "/parley"}
    with Server(tmp_path / "mild.txt", "--store", tmp_path / "store", env=env) as server:
        responses = list(crawl(server.http, f"{server.address}/parley/", 1))
        responses += [
            server.http.get(f"/parley/id/article/mild?format={form}") for form in ("json", "jsonld", "turtle")
        ]
        responses.append(server.http.get("/parley/api/v1/export?full_text=true"))
        responses.append(server.http.get(f"/parley/query?query={quote('SELECT * { ?s schema:articleBody ?o }')}"))
        responses.append(article := server.http.get("/parley/id/article/mild"))
    assert "Colombia freed 30 ELN prisoners" in words(article)
    assert [each.url for each in responses if each.status_code != 200 or aside in each.text] == []
    assert SCHEMA.articleBody not in set(Graph().parse(data=responses[-3].text, format="turtle").predicates())


def test_an_empty_store_explains_how_to_add_articles(tmp_path):
    with Server("--store", tmp_path) as server:
        home, *others = crawl(server.http, f"{server.address}/", 1)
    assert "kg build seeds" in words(home)
    assert any("There are none in this store yet" in each.text for each in others)


@pytest.mark.parametrize(
    ("ending", "status", "role", "words"),
    [("FILTR(?s) }", 400, "alert", "Did you mean FILTER?"), ("; a pl:Partty }", 200, "status", "mean pl:Party?")],
)
def test_the_console_points_at_a_mistake_and_keeps_the_query_as_text(site, ending, status, role, words):
    query = f"ASK {{ ?s ?p '<b>x</b>' {ending}"
    response = site.http.get("/query", params={"query": query})
    (notice,) = html.fromstring(response.text).find_class("fault")
    assert (response.status_code, notice.get("role")) == (status, role)
    assert words in notice.findtext("p")
    assert notice.findtext("pre").splitlines()[0].strip() == query
    assert site.http.get("/sparql", params={"query": query}, headers={"Accept": "*/*"}).status_code == status
