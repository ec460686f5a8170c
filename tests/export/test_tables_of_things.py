"""The tables of exchanges, captives, talks and people."""

import csv
import io

import pytest
from reports import COLOMBIA, CUBA, ELN, PERU, event, freed, held, person, put, report, returned, role, swap

from kg import Store

MARCH, JUNE = "2024-03-04", "2024-06-10"
ANA, TOMAS, LUZ = person("Ana Ferrer", ELN), person("Tomas Brel"), person("Luz Marin")
REPORTS = [
    report(
        "a",
        MARCH,
        [swap(mediators=(CUBA,)), freed(47, on=MARCH, named=(TOMAS,)), returned("more than 20", on=MARCH)],
        freed(100, status="agreed"),
        held(4, named=(LUZ,)),
        role(ANA, ELN, "negotiator", title="chief negotiator"),
    ),
    report("b", "2024-03-05", [swap(mediators=(CUBA,)), freed(47, on=MARCH)]),
    report("c", JUNE, [swap("offered", parties=(PERU, ELN))], role(person("Iker Solano", PERU), PERU)),
    report("d", JUNE, [event("talks", "held", on=JUNE, venue="Havana", mediators=(CUBA,))]),
]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        put(opened, *REPORTS)
        yield opened


def rows(store, table, columns, **options):
    store.export(output := io.BytesIO(), format="csv", table=table, **options)
    found = csv.DictReader(io.StringIO(output.getvalue().decode("utf-8-sig"), newline=""))
    return [tuple(row[column] for column in columns.split()) for row in found]


def correct(store, action, **fields):
    store.correct({"action": action, "author": "Ines", "reason": "checked by phone", **fields})


def test_a_swap_is_one_row_with_both_figures(store):
    columns = "date status first_side first_released first_agreed first_named second_side second_released mediators"
    assert rows(store, "exchanges", columns, party="Colombia") == [
        (MARCH, "completed", "Colombia", "47", "100", "Tomas Brel", "ELN", "at least 21", "Cuba")
    ]


def test_each_figure_of_a_swap_has_its_own_support_and_sentence(store):
    columns = "first_support second_support second_min second_max first_quote second_quote"
    ((*cells, first, second),) = rows(store, "exchanges", columns, party="Colombia")
    assert cells == ["fair", "thin", "21", ""]
    assert "47 prisoners" in first
    assert "more than 20 prisoners" in second


def test_the_party_that_is_asked_for_is_always_the_first_side(store):
    assert rows(store, "exchanges", "first_side second_side second_released status", party="ELN") == [
        ("ELN", "Colombia", "47", "completed"),
        ("ELN", "Peru", "", "offered"),
    ]


def test_only_a_freed_captive_has_a_receiver_and_a_date(store):
    assert sorted(rows(store, "captives", "name state held_by released_to date")) == [
        ("Luz Marin", "left behind", "Colombia", "", ""),
        ("Tomas Brel", "freed", "Colombia", "ELN", MARCH),
    ]


def test_a_round_of_talks_has_its_venue_and_mediator(store):
    assert rows(store, "talks", "parties date venues mediators article") == [
        ("Colombia; ELN", JUNE, "Havana", "Cuba", "d")
    ]


def test_the_people_of_an_exchange_are_those_of_its_articles(store):
    found = rows(store, "people", "name side titles negotiates_for", exchange="Colombia ELN")
    assert [name for name, *_ in found] == ["Ana Ferrer", "Luz Marin", "Tomas Brel"]
    assert ("Ana Ferrer", "ELN", "chief negotiator", "ELN") in found


def test_the_tables_follow_corrections(store):
    exchange = store.ledger("Colombia ELN")[0]["id"]
    correct(store, "handover", handover=REPORTS[0][1].releases[0].id, count=45)
    correct(store, "rename", thing="Tomas Brel", label="Tomás Brel")
    source = {"source": "Desk log", "quote": "We met Nadia Orlo.", "published": MARCH}
    correct(store, "add-captive", exchange=exchange, name="Nadia Orlo", holder=COLOMBIA.name, status="freed", **source)
    assert rows(store, "exchanges", "first_released first_named", party="Colombia") == [
        ("45", "Nadia Orlo; Tomás Brel")
    ]
    for table in ("captives", "people"):
        assert ("Nadia Orlo", source["quote"]) in rows(store, table, "name quote")
