"""Each export, read back by a library that had no part in writing it."""

import csv
import io
import json

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import RDF, RDFS, Dataset, Graph, URIRef

from kg import Article, InputError, NotFoundError, Store
from kg.export.options import TABLES
from kg.export.writers import graphml, spreadsheet
from kg.rdf import DEFAULT_BASE, OA, PL, SCHEMA
from kg.store.queries.examples import example_queries

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def exported(store, **options):
    store.export(output := io.BytesIO(), **options)
    return output.getvalue()


def graph(store, **options):
    return Graph().parse(data=exported(store, **options), format="turtle")


def rows(store, table, **options):
    text = exported(store, format="csv", table=table, **options).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def article_ids(triples):
    return {str(value) for value in triples.objects(None, SCHEMA.identifier)}


@pytest.fixture(scope="module")
def everything(seeded):
    return set(seeded.query("CONSTRUCT WHERE { ?s ?p ?o }").graph)


@pytest.mark.parametrize(("format", "parser"), [("turtle", "turtle"), ("ntriples", "nt"), ("jsonld", "json-ld")])
def test_rdflib_reads_the_whole_graph_back(seeded, everything, format, parser):
    assert set(Graph().parse(data=exported(seeded, format=format), format=parser)) == everything


@pytest.mark.parametrize("format", ["trig", "nquads"])
def test_rdflib_finds_each_triple_in_its_named_graph(seeded, format):
    dataset = Dataset()
    dataset.parse(data=exported(seeded, format=format), format=format)
    assert set(dataset.quads()) == set(map(tuple, seeded.query("SELECT ?s ?p ?o ?g { GRAPH ?g { ?s ?p ?o } }")))


def test_leaving_out_the_full_text_takes_nothing_else(seeded, everything):
    bodies = {triple for triple in everything if triple[1] == SCHEMA.articleBody}
    assert len(bodies) == 11
    assert set(graph(seeded, full_text=False)) == everything - bodies


@pytest.mark.parametrize(
    ("filters", "articles"),
    [
        ({"party": "Taliban"}, {"afghanistan-2020-09-02", "afghanistan-2020-09-03"}),
        ({"exchange": "Iran 2016"}, {"iran-us-2016-01-16", "iran-us-2016-01-17"}),
        ({"since": "2023-11-24", "until": "2023-11-28"}, {"gaza-2023-11-24", "gaza-2023-11-28"}),
        ({"party": "Iran", "since": "2016-01-17", "until": "2016-12-31"}, {"iran-us-2016-01-17"}),
        ({"party": "Taliban", "until": "2019-01-01"}, set()),
    ],
)
def test_a_filter_keeps_whole_articles_and_names_all_that_they_mention(seeded, everything, filters, articles):
    part = graph(seeded, **filters)
    assert article_ids(part) == articles
    assert set(part) <= everything
    shared = tuple(f"{DEFAULT_BASE}{kind}/" for kind in ("party", "person", "body", "exchange", "talks", "agreement"))
    things = {node for node in part.all_nodes() if isinstance(node, URIRef) and str(node).startswith(shared)}
    assert [thing for thing in things if not part.value(thing, RDFS.label)] == []


@pytest.mark.parametrize("table", TABLES)
def test_each_row_quotes_its_article(seeded, table):
    query = "SELECT ?id ?text { [] schema:identifier ?id ; schema:articleBody ?text }"
    texts = {str(row.id): " ".join(row.text.split()) for row in seeded.query(query)}
    found = rows(seeded, table)
    assert len({row["id"] for row in found}) == len(found) > 0
    assert [row["id"] for row in found if not row["quote"] or row["quote"] not in texts[row["article"]]] == []


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("releases", PL.Release),
        ("roles", PL.Role),
        ("statements", PL.Statement),
        ("agreements", PL.Agreement),
        ("ledgers", PL.Figure),
        ("exchanges", PL.PrisonerExchange),
        ("talks", PL.Talks),
        ("people", SCHEMA.Person),
    ],
)
def test_a_table_has_one_row_for_each_node_of_its_kind(seeded, everything, table, kind):
    nodes = {str(subject) for subject, predicate, value in everything if (predicate, value) == (RDF.type, kind)}
    assert {DEFAULT_BASE + row["id"] for row in rows(seeded, table)} == nodes


def test_the_ledger_table_gives_each_figure_with_a_sentence_that_states_it(seeded):
    figures = {(row["released_by"], row["figure"]): row for row in rows(seeded, "ledgers", exchange="Hamas Israel")}
    assert {by for by, _ in figures} == {"Hamas", "Israel"}
    for figure, count in ((("Israel", "released"), "240"), (("Hamas", "agreed"), "50")):
        assert figures[figure]["min"] == figures[figure]["max"] == count
        assert count in figures[figure]["quote"]


def test_filters_narrow_the_rows_of_a_table(seeded):
    releases = rows(seeded, "releases", exchange="Hamas Israel", since="2023-11-29")
    assert releases
    assert {row["article"] for row in releases} == {"gaza-2023-12-01"}
    assert {row["exchange"][:14] for row in releases} == {"Hamas – Israel"}
    speakers = {row["speaker"] for row in rows(seeded, "statements", party="Taliban")}
    assert "Suhail Shaheen" in speakers
    assert "Joe Biden" not in speakers
    assert {row["article"][:4] for row in rows(seeded, "roles", exchange="Iran 2016")} == {"iran"}


@pytest.mark.parametrize(
    "filters",
    [
        {"party": "Hamas"},
        {"party": "Qatar", "since": "2023-11-29"},
        {"since": "2020-02-01", "until": "2020-03-31"},
        {"party": "Ukraine", "until": "2022-12-31"},
        {"exchange": "Iran 2016"},
    ],
)
def test_whole_events_are_the_same_in_turtle_and_in_the_tables(seeded, everything, filters):
    part = graph(seeded, whole_events=True, **filters)
    kinds = {"exchanges": PL.PrisonerExchange, "agreements": PL.Agreement, "talks": PL.Talks, "releases": PL.Release}
    listed = {table: rows(seeded, table, whole_events=True, **filters) for table in kinds}
    assert any(listed.values())
    for table, kind in kinds.items():
        assert {DEFAULT_BASE + row["id"] for row in listed[table]} == set(map(str, part.subjects(RDF.type, kind)))
    assert set(part) < everything
    assert [claim for claim in part.objects(None, PL.basis) if not part.value(claim, RDFS.label)] == []


def test_whole_events_give_both_sides_of_a_swap(seeded):
    (exchange,) = rows(seeded, "exchanges", party="Hamas")
    whole = rows(seeded, "releases", party="Hamas", whole_events=True)
    assert [row for row in whole if row["exchange_id"]] == rows(seeded, "releases", exchange=exchange["id"])
    assert len(whole) > len(rows(seeded, "releases", party="Hamas"))


def test_whole_events_leave_nothing_out_where_there_is_no_filter(seeded):
    assert exported(seeded, whole_events=True) == exported(seeded)


def test_networkx_reads_the_actors_and_their_ties(seeded):
    network = networkx.read_graphml(io.BytesIO(exported(seeded, format="graphml")), force_multigraph=True)
    labels = networkx.get_node_attributes(network, "label")
    assert set(labels) == set(network)  # No edge leads to a node that was not declared.
    ties = {(labels[source], relation, labels[target]) for source, target, relation in network.edges(data="relation")}
    assert ties >= {
        ("Suhail Shaheen", "speaks for", "Taliban"),
        ("Russia", "exchange", "Ukraine"),
        ("Saudi Arabia", "mediates for", "Ukraine"),
    }
    assert network.nodes["party/taliban"] == {"label": "Taliban", "kind": "party", "articles": 2}
    narrowed = networkx.read_graphml(io.BytesIO(exported(seeded, format="graphml", party="Taliban")))
    assert "party/taliban" in narrowed
    assert "party/ukraine" not in narrowed


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_label_leaves_graphml_readable(label):
    written = b"".join(graphml.document([graphml.Node("a", f"<{label}&", "person", 1)]))
    assert networkx.read_graphml(io.BytesIO(written)).nodes["a"]["label"].startswith("<")


@given(st.lists(st.text("=+-@;\"' \t\r\n\x00,A1(＝"), min_size=1, max_size=3))
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_cell_starts_a_formula_whichever_separator_the_spreadsheet_expects(separator, cells):
    text = b"".join(spreadsheet.document(["id"], [["x", *cells]])).decode("utf-8-sig")
    read = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    assert [cell for row in read for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))] == []


def test_awkward_text_and_corrections_reach_the_exports(tmp_path):
    text = 'Colombia freed 30 ELN prisoners on Tuesday.\n\n"It is \\ done,\nseñores," spokeswoman Inés Quiroga said.'
    with Store(tmp_path) as store:
        assert json.loads(exported(store, format="jsonld"))["@graph"] == []
        store.build(Article(id="desk/ü 1", title="=1+1", publisher="@wire", text=text))
        (release,) = rows(store, "releases")
        assert (release["headline"], release["publisher"], release["article"]) == ("'=1+1", "'@wire", "desk/ü 1")
        store.correct(
            {"action": "amend", "claim": release["id"], "changes": {"count": 31}, "author": "a", "reason": "b"}
        )
        assert rows(store, "releases")[0]["count"] == "31"
        linked = Graph().parse(data=exported(store, format="jsonld"), format="json-ld")
        assert set(linked) == set(graph(store))
        assert any("señores" in quote for quote in linked.objects(None, OA.exact))


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"format": "xml"}, InputError, "no export format"),
        ({"format": "csv"}, InputError, "releases, ledgers"),
        ({"table": "roles"}, InputError, "only in the format csv"),
        ({"since": "last week"}, InputError, "YYYY-MM-DD"),
        ({"since": "2024-01-02", "until": "2024-01-01"}, InputError, "later than"),
        ({"party": "Atlantis"}, NotFoundError, "Atlantis"),
        ({"exchange": "prisoner"}, NotFoundError, "fits 4 exchanges"),
    ],
)
def test_a_faulty_order_names_its_cause_and_spares_the_file(seeded, tmp_path, options, error, cause):
    (path := tmp_path / "kept").write_text("earlier")
    with pytest.raises(error, match=cause):
        seeded.export(path, **options)
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"kept": "earlier"}


@pytest.mark.parametrize("name", example_queries())
def test_each_example_query_finds_rows_in_the_sample_reports(seeded, name):
    query = example_queries()[name]
    assert query.partition("\n")[0].endswith("?")
    assert len(seeded.query(query)) > 0
