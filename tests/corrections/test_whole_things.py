"""Dropping and renaming things, and setting sides, captives and handovers."""

import json
import shutil
from io import BytesIO

import pytest
from reports import COLOMBIA, ELN, PERU, event, freed, held, person, put, report, returned, role, swap, turtle

from kg import CorrectionError, Store
from kg.ledger.figures import figure_id
from kg.records import Actor, ActorKind

D1, D2, D3 = "2024-03-04", "2024-03-11", "2024-09-20"
FRONT = Actor(ActorKind.PARTY, "Sierra Front")
OFFICE = Actor(ActorKind.BODY, "Harbour Office", party=COLOMBIA)
TEAM = Actor(ActorKind.DELEGATION, "ELN delegation", party=ELN)
ANA, TOMAS = person("Ana Ferrer", ELN), person("Tomas Brel")
DEAL = event("agreement", "agreed", on=D1, topic="prisoner")
REPORTS = [
    report(
        "a",
        D1,
        [swap(), DEAL, freed(47, on=D1, named=(TOMAS,), source=ANA), returned(23, on=D1)],
        freed(100, status="agreed"),
        role(ANA, ELN, "negotiator", delegation=TEAM),
    ),
    report("b", D1, [swap(), DEAL, freed(47, on=D1, source=OFFICE)], role(ANA, ELN), role(ANA, PERU, "leader")),
    report("c", D2, [swap(), freed(20, on=D2, additional=True)], freed(100, status="agreed"), held(4, named=(TOMAS,))),
    report("d", D3, [swap(parties=(PERU, FRONT)), freed(3, PERU, FRONT, on=D3)], role(person("Luz Marin", FRONT))),
    report("e", D1, [event("talks", "held", on=D1, mediators=(ANA,))], role(person("Anna Ferrer", ELN), ELN)),
    report("f", D1, [event("talks", "held", on=D1)], role(ANA, ELN)),
]
LATER = report(
    "g", "2024-03-05", [swap(), DEAL, freed(47, on=D1, named=(TOMAS,))], role(person("Anna Ferrer", ELN), ELN)
)
R47, R20, R3 = (REPORTS[n][1].releases[0].id for n in (0, 2, 3))
TERM = REPORTS[0][1].releases[2].id
MARCH, PERUVIAN = f"exchange/{R47}", f"exchange/{R3}"
AGREEMENT, TALKS = f"agreement/{REPORTS[0][1].events[1].id}", f"talks/{REPORTS[4][1].events[0].id}"
SOURCE = {"source": "Desk log", "quote": "We met Nadia Orlo.", "published": D2}
NADIA = {"exchange": MARCH, "name": "Nadia Orlo", "holder": "ELN", "status": "held", **SOURCE}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "store") as opened:
        put(opened, *REPORTS)
        yield opened


def correct(store, action, **fields):
    return store.correct({"action": action, "author": "Ines", "reason": "checked by phone", **fields}, report=True)


def column(store, query):
    return sorted(str(row[0]) for row in store.query(query))


def labels(kind):
    return lambda store: column(store, f"SELECT ?label {{ [] a {kind} ; rdfs:label ?label }}")


def number_of(kind):
    return lambda store: len(labels(kind)(store))


def colombia(store, **options):
    return next(each for each in store.ledger(MARCH, **options)[0]["directions"] if each["by_id"] == "colombia")


def captives(store, **options):
    directions = store.ledger(MARCH, **options)[0]["directions"]
    return sorted((each["name"], way["by_id"], each["state"]) for way in directions for each in way["captives"])


def handovers(store, **options):
    direction = colombia(store, **options)
    return [(each["date"], each["max"]) for each in direction["handovers"]], direction["released"]["max"]


def sides_of_ana(store):
    ties = "VALUES ?tie { schema:affiliation pl:speaksFor pl:negotiatesFor pl:leads }"
    return column(store, f'SELECT ?label {{ {ties} [] rdfs:label "Ana Ferrer" ; ?tie [ rdfs:label ?label ] }}')


def givers(store):
    return sorted(direction["by"] for ledger in store.ledger() for direction in ledger["directions"])


def dangling(store):
    unknown = "?s ?p ?o FILTER (isIRI(?o) && STRSTARTS(STR(?o), ?base)) FILTER NOT EXISTS { ?o a [] }"
    return column(store, f"SELECT ?o {{ {unknown} }}".replace("?base", json.dumps(store.info()["store"]["base"])))


FREED_TOMAS = ("Tomas Brel", "colombia", "freed")
CASES = [
    ("drop", {"thing": MARCH}, number_of("pl:PrisonerExchange"), 1),
    ("drop", {"thing": AGREEMENT}, number_of("pl:Agreement"), 0),
    ("drop", {"thing": TALKS}, number_of("pl:Talks"), 0),
    ("drop", {"thing": "Ana Ferrer"}, labels("schema:Person"), ["Luz Marin", "Tomas Brel"]),
    ("drop", {"thing": "Tomas Brel"}, captives, []),
    ("drop", {"thing": "Harbour Office"}, labels("org:Organization"), []),
    ("drop", {"thing": "ELN delegation"}, labels("pl:Delegation"), []),
    ("rename", {"thing": MARCH, "label": "Bridge swap"}, lambda store: store.ledger(MARCH)[0]["label"], "Bridge swap"),
    ("rename", {"thing": AGREEMENT, "label": "Bridge accord"}, labels("pl:Agreement"), ["Bridge accord"]),
    ("rename", {"thing": "Tomas Brel", "label": "Tomás Brehl"}, captives, [("Tomás Brehl", "colombia", "freed")]),
    ("rename", {"thing": "Ana Ferrer", "label": "A. F."}, labels("pl:Negotiator"), ["A. F."]),
    ("rename", {"thing": "ELN", "label": "Army"}, givers, ["Army", "Colombia", "Peru", "Sierra Front"]),
    ("side", {"person": "Ana Ferrer", "party": "Peru"}, sides_of_ana, ["Peru", "Peru"]),
    ("side", {"person": "Ana Ferrer", "party": "Sierra Front"}, sides_of_ana, ["Sierra Front"]),
    ("side", {"person": "Ana Ferrer", "party": None}, sides_of_ana, []),
    ("add-captive", NADIA, captives, [("Nadia Orlo", "eln", "held"), FREED_TOMAS]),
    ("add-captive", NADIA | {"status": "freed"}, captives, [("Nadia Orlo", "eln", "freed"), FREED_TOMAS]),
    ("add-captive", NADIA | {"name": "Nadia"}, captives, [("Nadia", "eln", "held"), FREED_TOMAS]),
    ("add-captive", NADIA | {"name": "Tomas Brel"}, captives, [("Tomas Brel", "eln", "held")]),
    ("strike-captive", {"exchange": MARCH, "person": "Tomas Brel"}, captives, []),
    ("handover", {"handover": R47, "count": 45}, handovers, ([(D1, 45), (D2, 20)], 65)),
    ("handover", {"handover": R47, "date": "2024-03-01"}, handovers, ([("2024-03-01", 47), (D2, 20)], 67)),
    ("handover", {"handover": R20, "count": 2, "date": "2024-03-09"}, handovers, ([(D1, 47), ("2024-03-09", 2)], 49)),
]


@pytest.mark.parametrize(("action", "fields", "look", "expected"), CASES)
def test_it_applies_outlives_later_reports_and_a_rebuild_and_can_be_undone(
    store, tmp_path, action, fields, look, expected
):
    assert look(store) != expected
    recorded = correct(store, action, **fields)
    assert (look(store), recorded["state"]) == (expected, "applied")
    put(store, LATER)
    assert look(store) == expected
    assert (store.validate(), dangling(store)) == ([], [])

    (tmp_path / "new").mkdir()
    shutil.copy(tmp_path / "store/corrections.jsonl", tmp_path / "new")
    with Store(tmp_path / "new") as rebuilt:
        for each in (LATER, *reversed(REPORTS)):
            put(rebuilt, each)
        assert turtle(rebuilt) == turtle(store)

    correct(store, "undo", correction=recorded["id"])
    with Store(tmp_path / "plain") as uncorrected:
        put(uncorrected, *REPORTS, LATER)
        assert turtle(uncorrected) == turtle(store)


def test_the_claims_of_a_dropped_thing_stay(store):
    claims = "SELECT ?claim { ?claim pl:rule [] }"
    before = column(store, claims)
    for thing in (MARCH, "Ana Ferrer", "Tomas Brel"):
        correct(store, "drop", thing=thing)
    assert column(store, claims) == before
    store.export(table := BytesIO(), format="csv", table="roles")
    assert b"Ana Ferrer" in table.getvalue() and b"person/ana" not in table.getvalue()


def test_a_correction_of_what_is_no_thing_is_refused_with_the_reason(store):
    put(store, report("h", D1, role(person("Orlo"))))
    with pytest.raises(CorrectionError, match="'Orlo': a single name does not say who this is"):
        correct(store, "rename", thing="Orlo", label="Nadia Orlo")
    drop = correct(store, "drop", thing=PERUVIAN)
    with pytest.raises(CorrectionError, match=f"dropped by correction {drop['id']}"):
        correct(store, "rename", thing=PERUVIAN, label="Hill swap")


def test_a_renamed_thing_keeps_its_id_and_is_found_by_its_new_label(store):
    exchange = store.ledger(PERUVIAN)[0]["id"]
    correct(store, "rename", thing="Sierra Front", label="Upland Guard")
    assert [ledger["id"] for ledger in store.ledger("Upland Guard")] == [exchange]
    assert "Release of 3 prisoners by Peru to Upland Guard (completed)" in labels("pl:Release")(store)
    correct(store, "figure", exchange=exchange, by="Upland Guard", count=8, date=D3, **SOURCE)
    assert len(labels("pl:Party")(store)) == 4
    assert [way["released"]["max"] for way in store.ledger(exchange)[0]["directions"]] == [3, 8]


def test_a_label_gives_way_when_its_thing_is_merged_into_another(store):
    correct(store, "rename", thing="Luz Marin", label="La Maestra")
    merge = correct(store, "merge", thing="La Maestra", into="Ana Ferrer")
    assert labels("schema:Person")(store) == ["Ana Ferrer", "Tomas Brel"]
    assert merge["id"] in store.corrections()[0]["problem"]


def test_a_person_stays_dropped_when_their_party_is_merged(store):
    drop = correct(store, "drop", thing="Luz Marin")
    correct(store, "merge", thing="Sierra Front", into="ELN")
    assert (labels("schema:Person")(store), store.corrections()[0]["state"]) == (
        ["Ana Ferrer", "Tomas Brel"],
        "applied",
    )
    correct(store, "undo", correction=drop["id"])
    assert "Luz Marin" in labels("schema:Person")(store)


def test_an_added_captive_shows_its_sentence_from_its_day_and_changes_no_figure(store):
    recorded = correct(store, "add-captive", **NADIA | {"holder": "Colombia", "status": "freed"})
    assert recorded["changed_figures"] == []
    assert colombia(store)["captives"][0]["basis"][0]["sentence"] == SOURCE["quote"]
    assert captives(store, as_of=D1) == [FREED_TOMAS]


def test_the_later_of_adding_and_striking_a_captive_stands(store):
    correct(store, "strike-captive", exchange=MARCH, person="Tomas Brel")
    assert column(store, "SELECT ?person { [] pl:captive ?person }") == []
    correct(store, "add-captive", **NADIA | {"name": "Tomas Brel", "status": "left behind"})
    assert captives(store) == [("Tomas Brel", "eln", "left behind")]
    correct(store, "strike-captive", exchange=MARCH, person="Tomas Brel")
    assert captives(store) == []


def test_a_handover_is_found_by_its_figure_and_outlives_its_first_report(store):
    recorded = correct(
        store, "handover", handover=figure_id(store.ledger(MARCH)[0]["id"], "colombia", "handover-1"), count=45
    )
    assert handovers(store, as_of=D1) == ([(D1, 45)], 45)
    assert colombia(store)["remaining"]["max"] == 35
    assert recorded["id"] in colombia(store)["handovers"][0]["basis"][0]["reason"]
    put(store, LATER)
    correct(store, "reject", claim=recorded["handover"])
    first = store.ledger(f"exchange/{R20}")[0]["directions"][0]["handovers"][0]
    assert (first["max"], store.corrections()[0]["state"]) == (45, "applied")


def test_groups_that_were_added_up_are_not_added_to_a_set_figure(tmp_path):
    groups = report("a", D1, [swap(), freed(30, on=D1, captives="soldiers"), freed(17, on=D1, captives="sailors")])
    with Store(tmp_path) as store:
        put(store, groups, report("b", D1, [swap(), freed(47, on=D1)]))
        correct(store, "handover", handover=groups[1].releases[1].id, count=12)
        direction = store.ledger()[0]["directions"][0]
    assert [figure["max"] for figure in (*direction["handovers"], direction["released"])] == [12, 12]


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("drop", {"thing": "ELN"}, "party cannot be dropped"),
        ("drop", {"thing": "Nobody Known"}, "Nobody Known"),
        ("rename", {"thing": "Ana Ferrer", "label": "Ana  Ferrer"}, "already has"),
        ("rename", {"thing": "ELN", "label": "Colombia"}, "another party"),
        ("side", {"person": "Harbour Office", "party": "ELN"}, "no person"),
        ("side", {"person": "Ana Ferrer", "party": "Cuba"}, "no article mentions"),
        ("side", {"person": "Ana Ferrer"}, "party"),
        ("add-captive", NADIA | {"holder": "Peru"}, "not a side"),
        ("add-captive", NADIA | {"quote": " "}, "quote"),
        ("strike-captive", {"exchange": MARCH, "person": "Luz Marin"}, "not among"),
        ("handover", {"handover": R47}, "count, its date"),
        ("handover", {"handover": R47, "date": "2024-03"}, "a day"),
        ("handover", {"handover": TERM, "count": 5}, "in no handover"),
        ("handover", {"handover": figure_id(MARCH, "colombia", "released"), "count": 5}, "no handover"),
    ],
)
def test_one_that_does_not_fit_is_refused(store, action, fields, cause):
    with pytest.raises(CorrectionError, match=cause):
        correct(store, action, **fields)
    assert store.corrections() == []


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("drop", {"thing": PERUVIAN}),
        ("rename", {"thing": "Luz Marin", "label": "La Maestra"}),
        ("side", {"person": "Ana Ferrer", "party": "Sierra Front"}),
        ("add-captive", NADIA | {"exchange": PERUVIAN, "holder": "Peru"}),
        ("handover", {"handover": R3, "count": 4}),
    ],
)
def test_it_is_stale_while_its_article_is_gone(store, action, fields):
    correct(store, action, **fields)
    corrected = turtle(store)
    store.remove("d")
    assert (store.corrections()[0]["state"], dangling(store)) == ("stale", [])
    put(store, REPORTS[3])
    assert (store.corrections()[0]["state"], turtle(store)) == ("applied", corrected)


def test_the_corrections_of_a_dropped_thing_are_stale(store):
    correct(store, "figure", exchange=PERUVIAN, by="Peru", count=8, **SOURCE)
    correct(store, "rename", thing=PERUVIAN, label="Hill swap")
    correct(store, "drop", thing="Hill swap")
    assert [each["state"] for each in store.corrections()] == ["stale", "stale", "applied"]
    assert (store.validate(), dangling(store)) == ([], [])


def test_a_handover_that_is_now_read_as_a_plan_is_stale(store):
    correct(store, "handover", handover=R3, count=4)
    correct(store, "amend", claim=R3, changes={"status": "planned"})
    assert store.corrections()[0]["state"] == "stale"


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ({"action": "drop", "thing": "party/eln"}, "party cannot"),
        ({"action": "drop", "thing": "ana-ferrer--eln"}, "kind in front"),
        ({"action": "side", "person": MARCH, "party": None}, "person/ID"),
        ({"action": "side", "person": "person/ana-ferrer--eln", "party": "person/tomas-brel"}, "party/ID"),
        ({"action": "strike-captive", "exchange": "party/eln", "person": "person/tomas-brel"}, "exchange/ID"),
        ({"action": "add-captive", **NADIA}, "`to`"),
        ({"action": "handover", "handover": figure_id(MARCH, "eln", "handover-1"), "count": 1}, "claims"),
    ],
)
def test_a_handwritten_line_that_cannot_apply_changes_nothing(store, tmp_path, line, problem):
    before = turtle(store)
    (tmp_path / "store/corrections.jsonl").write_text(json.dumps(line | {"author": "Ines", "reason": "by hand"}))
    assert problem in store.corrections()[0]["problem"]
    assert turtle(store) == before


def changed(recorded):
    def value(figure):
        return figure and figure["max"]

    return [
        (each["by"], each["figure"], value(each["before"]), value(each["after"]))
        for each in recorded["changed_figures"]
    ]


def test_a_correction_and_its_undoing_report_the_figures_that_they_changed(store):
    recorded = correct(store, "amend", claim=R20, changes={"count": 25})
    expected = [("colombia", "released", 67, 72), ("colombia", "remaining", 33, 28), ("colombia", "handover", 20, 25)]
    assert changed(recorded) == expected
    undone = correct(store, "undo", correction=recorded["id"])
    assert changed(undone) == [(by, figure, after, before) for by, figure, before, after in expected]


def test_a_dropped_exchange_loses_its_figures(store):
    assert changed(correct(store, "drop", thing=PERUVIAN)) == [
        ("peru", "released", 3, None),
        ("peru", "handover", 3, None),
    ]


def test_an_exchange_that_only_gets_another_id_has_changed_no_figure(tmp_path):
    reports = [report(each, D1, [swap(), freed(47, on=D1)]) for each in "abc"]
    with Store(tmp_path) as store:
        put(store, *reports)
        old = store.ledger()[0]["id"]
        founder = next(claim for _, claims in reports for claim in claims if claim.id.startswith(old[-10:]))
        recorded = correct(store, "reject", claim=founder.id)
        assert (store.ledger()[0]["id"] != old, recorded["changed_figures"]) == (True, [])


def test_python_gives_the_report_only_on_request(store):
    recorded = store.correct({"action": "reject", "claim": R3, "author": "Ines", "reason": "an age"})
    assert recorded == store.corrections()[0]
