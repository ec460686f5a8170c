import re
import time
from pathlib import Path

import pyoxigraph as ox
import pytest
from rdflib import Graph

from kg.errors import QueryError
from kg.rdf import PL, Names
from kg.resources import ONTOLOGY
from kg.store.queries.answers import Question
from kg.store.queries.engine import Engine
from kg.store.queries.examples import example_queries
from kg.store.queries.mistakes.doubts import doubts
from kg.store.queries.mistakes.tokens import tokenize

ROOT = Path(__file__).parents[2]
# In the tables, § stands where the caret must.
MALFORMED = [
    ("§SELCT * { ?s ?p ?o }", "Did you mean SELECT?"),
    ("SELECT * §wher { ?s ?p ?o }", "Did you mean WHERE?"),
    ("SELECT * {\r\n\t?s ?p 'Muñoz' # WHER\r\n\t§OPTINAL { ?s ?p ?o } }", "Did you mean OPTIONAL?"),
    ('ASK { ?s ?p """two\nlines""" FILTER(§contians(?o, "Secret Service")) }', "Did you mean CONTAINS?"),
    ("ASK { ?s ?p ?o FILTER(?s §AND ?o) }", "Did you mean &&?"),
    ("ASK { ?s a pl:Party§\n ?s rdfs:label ?name }", "a dot is missing between pl:Party and ?s"),
    ("ASK { ?s a pl:Party§\n ?t a pl:Party\n ?u a pl:Party }", "a dot is missing"),
    ("ASK { ?s a pl:Party§\n rdfs:label ?name }", "a semicolon is missing"),
    ("ASK { ?s a pl:Party§\n rdfs:label ?name\n skos:altLabel ?other }", "a dot or a semicolon is missing"),
    ("ASK { ?s a pl:Party §; ?t rdfs:label ?name }", "this semicolon should be a dot"),
    ("ASK { ?s rdfs:label ?name §; ?t a pl:Party }", "this semicolon should be a dot"),
    ("ASK { ?s a pl:Party §. rdfs:label ?name }", "this dot should be a semicolon"),
    ("ASK { ?s §rdsf:label ?name }", "the prefix rdsf: is unknown. Did you mean rdfs:?"),
    ("PREFIX desk: <urn:desk:> ASK { ?s §dsek:note ?o }", "Did you mean desk:?"),
    ("ASK { ?s ?p §wd:Q5 }", "Declare it first: PREFIX wd:"),
    ("ASK { ?s ?p §https://example.org/a }", "angle brackets"),
    ("ASK { ?s ?p §“Marta Quiroga” }", "curly quote"),
    ('ASK { ?s ?p "Marta§” }', "curly quote"),
    ('ASK { ?s ?p "Marta§” ; ?q "Quiroga" }', "curly quote"),
    ('ASK { ?s ?p "“Marta”"§ ?s ?p ?o }', "a dot is missing"),
    ('ASK { ?s ?p §"Marta }', "this quote is never closed"),
    ('ASK { ?s ?p §"Marta\n}', "this quote is never closed"),
    ("ASK { ?s ?p §Marta }", "Text needs quotes"),
    ("ASK { ?s ?p§\u00a0?o }", "NO-BREAK SPACE"),
    ("ASK §{ ?s ?p ?o OPTIONAL { ?s ?p ?o }", "this { is never closed"),
    ("ASK { FILTER§(BOUND(?s) }", "this ( is never closed"),
    ("ASK { } §}", "closes nothing"),
    ("ASK { ?s ?p §}", "something is missing"),
    ("ASK { FILTER(1 =§= 1) }", "a single ="),
    ("SELECT ?s§, ?o { ?s ?p ?o }", "this comma"),
    ("SELECT * { ?s ?p ?o } ORDER§ ?s", "BY is missing"),
    ("SELECT * { ?s ?p ?o } LIMIT§", "ends before it is complete"),
    ("SELECT §COUNT(?s) { ?s ?p ?o }", "(COUNT(?x) AS ?n)"),
    ("SELECT ?p §?s (COUNT(?o) AS ?n) { ?s ?p ?o } GROUP BY ?p ORDER BY ?s", "?s is selected but not grouped"),
    ("ASK { ?s ?p ?o BIND(1 AS §?o) ?a ?b ?c }", "?o already has a value"),
    ("ASK { FILTER(COALESCE§ (1, 2)) }", "leave out the space"),
    ("§CLEAR ALL", "read-only"),
]
DOUBTFUL = [
    ("ASK { ?s §pl:speeksFor ?o . ?o pl:speeksFor ?s }", "Did you mean pl:speaksFor?"),
    ("ASK { ?s a §pl:spokesperson. }", "Did you mean pl:Spokesperson?"),
    (f"PREFIX p: <{PL}>\nASK {{ ?s a §p:Zebra }}", "p:Zebra is not in Parley's ontology."),
    ("SELECT §?nmae { ?s rdfs:label ?name } ORDER BY ?nmae", "Did you mean ?name?"),
    ("SELECT * { ?s ?p ?o FILTER regex(STR(§?x), 'a') }", "?x is never bound"),
    ("SELECT * { ?s ?p ?o BIND(§?x + 1 AS ?y) }", "?x is never bound"),
    ("SELECT * { { SELECT ?s { ?s ?p ?o } ORDER BY §?x } }", "?x is never bound"),
    ("CONSTRUCT { ?s ?p §?x } WHERE { ?s ?p ?o }", "?x is never bound"),
]
SOUND = [
    'ASK { ?s ?p \'pl:no ?no “x”\', """a " pl:no\n?no""", <urn:a?no#pl:no> } # pl:no ?no',
    "PREFIX pl: <urn:other:> ASK { ?s pl:anything ?o }",
    "SELECT $s { ?s a pl:Party.?s ^pl:speaksFor?/rdfs:label ?año FILTER(?año != 'a'@es-419) }",
    "SELECT ?a ?b { VALUES (?a) { (1) } FILTER(?a<3&&?b>-2.5e3) } VALUES ?b { 2 }",
    "SELECT ?g ?first { GRAPH ?g { ?s ?p (?first [ ?q '1'^^xsd:integer ]) } }",
    "SELECT ?s { FILTER NOT EXISTS { ?s ?p (?x) } FILTER(!EXISTS { ?a ?b ?c } || ?s IN (1)) ?s ?p (?y) }",
    "SELECT ?y (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY (YEAR(?o) as ?y) HAVING(COUNT(*)>1) ORDER BY DESC(?n)",
    "SELECT ?n ?t { { SELECT (MAX(?o) AS ?n) { ?s ?p ?o } } ?t ?q ?n }",
    "SELECT (CONCAT('a', COALESCE(?o, 1.e3)) AS ?text) (BNODE() AS ?node) { ?s ?p ?o }",
    "CONSTRUCT WHERE { ?s ?p ?o }",
]


def answer(query):
    return Engine(ox.Store(), Names().base, Names().prefixes).answer(Question(query))


def refusal(query):
    with pytest.raises(QueryError) as raised:
        answer(query)
    assert type(raised.value) is QueryError
    return str(raised.value)


def assert_points(shown, marked, words):
    *earlier, before = marked.partition("§")[0].split("\n")
    message, line, caret = shown.split("\n")
    assert f"line {len(earlier) + 1}, column {len(before) + 1}: " in message
    assert words in message
    assert line[: caret.index("^")].endswith(before[-20:].replace("\t", " "))


def documented_queries():
    pages = "\n".join(path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    inline = [query for _, query in re.findall(r"""(['"])(?:query=)?((?:SELECT|ASK|CONSTRUCT) .*?\})\1""", pages)]
    assert len(inline) >= 3
    return inline + re.findall(r"```sparql\n(.*?)```", pages, re.S)


@pytest.mark.parametrize(("marked", "words"), MALFORMED)
def test_an_error_names_the_mistake_and_points_at_it(marked, words):
    assert_points(refusal(marked.replace("§", "")), marked, words)


def test_a_broken_rule_is_named_in_the_parsers_words():
    assert refusal("SELECT ?s ?s { ?s ?p ?o }") == "bad query: Duplicated variable name in SELECT"


@pytest.mark.parametrize(("marked", "words"), DOUBTFUL)
def test_a_doubtful_query_runs_and_gets_one_warning(marked, words):
    query = marked.replace("§", "")
    answer(query)
    (warning,) = doubts(query)
    assert_points(warning, marked, words)


@pytest.mark.parametrize("query", [*SOUND, *example_queries().values(), *documented_queries()])
def test_a_sound_query_gets_no_warning_and_no_blame_for_what_follows_it(query):
    answer(query)
    assert doubts(query) == []
    assert_points(refusal(f"{query}\n}}"), f"{query}\n§}}", "closes nothing")


def test_every_term_of_the_ontology_is_known():
    terms = {node for node in Graph().parse(ONTOLOGY / "parley.ttl").subjects() if node.startswith(PL)}
    names = ", ".join(f"pl:{term.removeprefix(PL)}" for term in terms)
    assert len(terms) > 50
    assert doubts(f"ASK {{ ?s ?p {names} }}") == []


@pytest.mark.parametrize("query", example_queries().values())
def test_a_slip_in_any_long_keyword_of_an_example_is_found(query):
    keywords = [token for token in tokenize(query) if len(token.keyword) > 4]
    assert keywords
    for token in keywords:
        marked = f"{query[: token.start]}§{token.text[:2]}{query[token.start + 3 :]}"
        assert_points(refusal(marked.replace("§", "")), marked, f"Did you mean {token.text}?")


def test_the_caret_allows_for_a_long_line_and_wide_letters():
    _, line, caret = refusal(f"ASK {{ ?s ?p '{'a' * 500}東京' FILTR(?s) }}").split("\n")
    assert len(line) < 80
    assert caret.index("^") == line.index("FILTR") + 2


@pytest.mark.parametrize("piece", ['"', "a.", "<", "<1", "a", "\n", '"""\\', "?v ", "pl:x", "#"])
def test_a_huge_query_costs_little_and_gets_a_short_message(piece):
    query = "ASK x " + piece * (99_000 // len(piece))
    start = time.process_time()
    shown = [refusal(query), *doubts(query)]
    assert time.process_time() - start < 2
    assert sum(map(len, shown)) < 1_000


def test_warnings_are_few():
    assert len(doubts(f"SELECT {' '.join(f'?v{n}' for n in range(50))} {{}}")) == 5


def test_what_follows_a_mistake_is_not_parsed():
    nested = "SUBSTR(" * 22 + "'a'" + ", 1)" * 22
    start = time.process_time()
    assert "Did you mean SELECT?" in refusal(f"SELCT ({nested} AS ?text) {{}}")
    assert time.process_time() - start < 1
