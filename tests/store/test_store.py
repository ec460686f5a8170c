import shutil
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from support import SWAP, TALKS

from kg import Article, Store, StoreError
from kg.store.projection import Projection
from kg.store.queries.examples import example_queries


def turtle(store):
    store.export(output := BytesIO())
    return output.getvalue()


def counts(store):
    return [int(row.n) for row in store.query("SELECT ?n { [] a pl:Release ; pl:count ?n } ORDER BY ?n")]


@pytest.fixture
def expected(built):
    with Store(built) as store:
        return turtle(store)


def test_an_unchanged_article_is_skipped_and_a_changed_one_replaced(tmp_path):
    with Store(tmp_path) as store:
        assert store.build(Article(**SWAP)).added == 1
        assert store.build(Article(**SWAP)).unchanged == 1
        assert store.build(Article(id="swap", text="Colombia freed 31 ELN prisoners.")).updated == 1
        assert counts(store) == [31]
        assert b"Quiroga" not in turtle(store)


def test_the_export_does_not_depend_on_order_or_history(tmp_path, expected):
    with Store(tmp_path) as store:
        store.build(Article(**TALKS), Article(id="swap", text="Israel freed 5 Palestinian prisoners."))
        store.build(Article(**SWAP))
        assert turtle(store) == expected


def test_a_lost_graph_is_made_again_from_the_archive(tmp_path, built, expected):
    shutil.copytree(built, tmp_path / "copy", ignore=shutil.ignore_patterns("graph"))
    with Store(tmp_path / "copy", model="not needed") as store:
        assert turtle(store) == expected


def test_a_build_that_was_cut_short_is_finished_at_the_next_start(tmp_path, expected, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with Store(tmp_path) as store, monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Projection, "_thing", interrupt)
        store.build(Article(**SWAP), Article(**TALKS))
    with Store(tmp_path) as store:
        assert turtle(store) == expected


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "archive.sqlite")) as archive:
        archive.execute("PRAGMA user_version = 99")
    before = (tmp_path / "archive.sqlite").read_bytes()
    with pytest.raises(StoreError, match=r"format 99.*upgrade Parley"):
        Store(tmp_path)
    assert (tmp_path / "archive.sqlite").read_bytes() == before


def test_a_closed_store_says_so(tmp_path):
    with Store(tmp_path) as store:
        store.close()
    with pytest.raises(StoreError, match="closed"):
        store.query("ASK {}")


def test_a_damaged_archive_is_named(tmp_path):
    (tmp_path / "archive.sqlite").write_text("not a database, whatever its name says")
    with pytest.raises(StoreError, match=r"archive\.sqlite"):
        Store(tmp_path)


def test_the_base_can_be_changed_and_is_remembered(tmp_path, built):
    shutil.copytree(built, tmp_path / "copy")
    Store(tmp_path / "copy", base="https://desk.example/kg/").close()
    with Store(tmp_path / "copy") as store:
        assert store.query("ASK { <https://desk.example/kg/party/eln> a pl:Party }").askAnswer
        assert b"w3id.org/parley/id" not in turtle(store)


def test_any_text_survives_storing(tmp_path):
    text = 'She said "} ; DROP ALL \\u0022 """ 🕊 <b>" and left.\n\nA second paragraph.'
    with Store(tmp_path) as store:
        store.build(Article(id='../a "b" <c>#?', text=text))
        ((identifier, body),) = store.query("SELECT ?id ?body { [] schema:identifier ?id ; schema:articleBody ?body }")
    assert (str(identifier), str(body)) == ('../a "b" <c>#?', text)


def test_the_sample_graph_conforms(seeded):
    assert seeded.validate() == []


def test_each_triple_is_in_one_named_graph(seeded):
    assert not seeded.query("ASK { GRAPH ?a { ?s ?p ?o } GRAPH ?b { ?s ?p ?o } FILTER (?a != ?b) }").askAnswer


def test_evidence_is_the_stored_text_at_its_offsets(seeded):
    rows = seeded.query(
        "SELECT * { [] oa:exact ?exact ; oa:start ?start ; oa:end ?end ; oa:hasSource/schema:articleBody ?body }"
    )
    assert len(rows) > 50
    assert all(str(row.body)[int(row.start) : int(row.end)] == str(row.exact) for row in rows)


@pytest.mark.parametrize("name", example_queries())
def test_each_example_query_has_rows(seeded, name):
    assert len(seeded.query(example_queries()[name])) > 0


def test_an_export_that_cannot_be_written_names_the_file(tmp_path):
    with Store(tmp_path) as store, pytest.raises(StoreError, match=r"cannot write to .*graph\.ttl"):
        store.export(tmp_path / "missing/graph.ttl")
