"""The paths that only a large store takes, at a size that a test can afford."""

from contextlib import closing

import pytest
from rdflib import Literal, URIRef
from reports import ELN, person, put, report, role, turtle

from kg import Store
from kg.rdf import Names
from kg.store import graph, projection
from kg.store.index import COLLECTIONS, Filters


@pytest.fixture
def everything_is_large(monkeypatch):
    monkeypatch.setattr(projection, "_BATCH", 4)
    monkeypatch.setattr(projection, "_MOST_TRIPLES", 500)
    monkeypatch.setattr(graph, "_BULK_CHARACTERS", 0)


def indexes(store):
    return store._local.archive.column("SELECT name FROM sqlite_master WHERE type = 'index' ORDER BY name")


def test_a_bulk_write_that_is_cut_short_is_finished_and_tidied_up(tmp_path, seeded, samples, everything_is_large):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with Store(tmp_path) as store, pytest.MonkeyPatch.context() as patch:
        put(store, report(samples[0][0].id, None, role(person("Ana Ferrer", ELN))))
        patch.setattr(projection.Projection, "_thing", interrupt)
        with pytest.raises(KeyboardInterrupt):
            put(store, *samples)
        assert indexes(store) != indexes(seeded)
    (leftover := tmp_path / "graph/bulk-1.sst").write_text("what a killed loader leaves")
    with Store(tmp_path) as store:
        assert not leftover.exists()
        assert turtle(store) == turtle(seeded)
        assert indexes(store) == indexes(seeded)
        assert store.info()["store"]["counts"] == seeded.info()["store"]["counts"]


@pytest.mark.parametrize(
    "filters",
    [Filters(), Filters(party="party/taliban"), Filters(text="prisoners"), Filters(party="party/israel", text="the")],
    ids=["none", "party", "text", "both"],
)
def test_walking_along_a_collection_finds_what_sorting_the_matches_does(seeded, filters):
    index, matches = seeded._local.contents.projection.index, 0
    for name in set(COLLECTIONS.values()):
        every, total = index.page(name, filters, by_name=False, limit=-1, offset=0)
        singly = [index.page(name, filters, by_name=False, limit=1, offset=offset) for offset in range(total)]
        assert singly == [([item], len(every)) for item in every]
        matches += total
    assert matches > 10


def test_an_article_is_listed_under_the_side_of_a_person_whom_it_names(tmp_path):
    with Store(tmp_path) as store:
        put(store, report("named", None, role(person("Ana Ferrer", ELN))), report("other", None))
        index = store._local.contents.projection.index
        listed = index.page("articles", Filters(party="party/eln"), by_name=False, limit=10, offset=0)
    assert listed == (["article/named"], 1)


def test_the_total_of_a_party_s_statements_follows_each_write(tmp_path, samples):
    def listed_and_counted(store):
        index = store._local.contents.projection.index
        ids, total = index.page("statements", Filters(party="party/taliban"), by_name=False, limit=-1, offset=0)
        assert len(ids) == total
        return total

    with Store(tmp_path) as store:
        put(store, *samples)
        every = listed_and_counted(store)
        put(store, *samples[::2])
        assert listed_and_counted(store) == every > 0
        store.remove(*(article.id for article, _ in samples))
        assert listed_and_counted(store) == 0


def test_a_graph_that_is_written_again_holds_only_its_new_triples(tmp_path):
    name, node = URIRef("urn:x:graph"), URIRef("urn:x:node")
    odd = [
        'a "quoted"\r\nline \\u0041 \u2028 \x7f é',
        Literal("0.50", datatype="http://www.w3.org/2001/XMLSchema#decimal", normalize=False),
    ]
    with closing(graph.EmbeddedGraph(tmp_path, Names())) as embedded:
        for values, expected in (([*odd, 1], {odd[0], "0.5", "1"}), ([*odd, 2], {odd[0], "0.5", "2"}), ([2], {"2"})):
            embedded.replace({name: [(node, node, value) for value in values]})
            assert {quad.object.value for quad in embedded.quads([name])} == expected
        embedded.replace({name: []})
        assert not embedded.answer("ASK { GRAPH ?graph {} }").parsed().askAnswer
