import json
import shutil

import pytest
from reports import ELN, PERU, RUSSIA, UKRAINE, freed, person, put, report, returned, role, swap, turtle

from kg import Article, CorrectionError, NotFoundError, Store, StoreError
from kg.records import Actor, ActorKind

D1, D2 = "2024-03-04", "2024-05-20"
FRONT = Actor(ActorKind.PARTY, "Sierra Front")
REPORTS = [
    report("a", D1, [swap(), freed(47, on=D1), returned(23, on=D1)], role(person("Ana Ferrer", ELN), ELN)),
    report("b", D1, [swap(), freed(12, captives="sailors")], role(person("La Maestra", ELN), ELN)),
    report("c", D2, [swap(), freed(9, on=D2), returned(5, on=D2)], role(person("Anna Ferrer", ELN), ELN)),
    report("d", D1, [swap(parties=(RUSSIA, UKRAINE)), freed(70, RUSSIA, UKRAINE, on=D1)]),
    report("e", D1, [swap(parties=(PERU, FRONT)), freed(3, PERU, FRONT)], role(person("Luz Marin", FRONT), FRONT)),
    report("f", D1, role(person("Ana Ferrer", ELN), ELN, "negotiator")),
    report("g", D1, role(person("Ana Ferrer", ELN), ELN)),
]
R47, R12, R9, R70 = (claims.releases[0].id for _, claims in REPORTS[:4])
MARCH, MAY = f"exchange/{R47}", f"exchange/{R9}"
FIGURE = {"exchange": MARCH, "by": "Colombia", "count": 45, "date": D1, "source": "Desk log", "quote": "We saw 45."}
PEOPLE = ["Ana Ferrer", "La Maestra", "Luz Marin"]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "store") as opened:
        put(opened, *REPORTS)
        yield opened


def correct(store, action, **fields):
    return store.correct({"action": action, "author": "Ines", "reason": "checked by phone", **fields}, report=True)


def released(store):
    """What Colombia has released in each of its exchanges."""
    directions = (each for ledger in store.ledger() for each in ledger["directions"] if each["by"] == "Colombia")
    return sorted(each["released"]["max"] if each["released"] else 0 for each in directions)


def people(store):
    return sorted(str(row[0]) for row in store.query("SELECT ?name { [] a schema:Person ; rdfs:label ?name }"))


def parties(store):
    return len(store.query("SELECT ?party { ?party a pl:Party }"))


CASES = [
    ("merge", {"thing": "La Maestra", "into": "Ana Ferrer"}, people, ["Ana Ferrer", "Luz Marin"]),
    ("merge", {"thing": MAY, "into": MARCH}, released, [56]),
    ("merge", {"thing": "Sierra Front", "into": "ELN"}, parties, 5),
    ("separate", {"thing": "ana-ferrer--eln", "other": "anna-ferrer--eln"}, people, sorted([*PEOPLE, "Anna Ferrer"])),
    ("separate", {"thing": "ana-ferrer--eln", "article": "f"}, people, ["Ana Ferrer", *PEOPLE]),
    ("separate", {"thing": MARCH, "article": "b"}, released, [9, 12, 47]),
    ("reject", {"claim": R47}, released, [9, 12]),
    ("amend", {"claim": R47, "changes": {"count": 74}}, released, [9, 74]),
    ("amend", {"claim": R9, "changes": {"status": "demanded", "date": None}}, released, [0, 47]),
    ("move", {"release": R9, "exchange": MARCH}, released, [0, 56]),
    ("same-as", {"release": R47, "other": R12}, released, [9, 12]),
    ("part-of", {"release": R9, "other": R47}, released, [0, 47]),
    ("additional-to", {"release": R12, "other": R47}, released, [9, 59]),
    ("figure", FIGURE, released, [9, 45]),
]


@pytest.mark.parametrize(("action", "fields", "look", "expected"), CASES)
def test_a_correction_applies_outlives_a_rebuild_and_can_be_undone(store, tmp_path, action, fields, look, expected):
    before = turtle(store)
    assert look(store) != expected
    recorded = correct(store, action, **fields)
    assert (look(store), recorded["state"]) == (expected, "applied")
    after = turtle(store)

    store.remove("a", "b")
    put(store, *REPORTS[:2])
    assert turtle(store) == after
    (tmp_path / "new").mkdir()
    shutil.copy(tmp_path / "store/corrections.jsonl", tmp_path / "new")
    with Store(tmp_path / "new") as rebuilt:
        put(rebuilt, *REPORTS[:2:-1])
        put(rebuilt, *REPORTS[:3])
        assert turtle(rebuilt) == after

    correct(store, "undo", correction=recorded["id"])
    assert turtle(store) == before
    assert [each["state"] for each in store.corrections()] == ["undone", "applied"]


def test_the_corrected_graph_conforms(store):
    correct(store, "figure", **FIGURE)
    correct(store, "move", release=R70, exchange=MAY)
    correct(store, "merge", thing="Peru", into="Sierra Front")
    assert store.validate() == []


def test_an_id_keeps_working_after_a_merge(store):
    old, kept = (store.ledger(each)[0]["id"] for each in (MAY, MARCH))
    correct(store, "merge", thing=old, into=kept)
    assert store.ledger(old)[0]["id"] == kept


def test_one_that_no_longer_applies_is_reported_and_kept(store):
    correct(store, "reject", claim=R47)
    store.remove("a")
    (stale,) = store.corrections()
    assert (stale["state"], stale["author"], stale["reason"]) == ("stale", "Ines", "checked by phone")
    assert R47 in stale["problem"]
    assert "no longer applies" in store.build().warnings[0]


def test_the_file_is_the_record(store, tmp_path):
    path = tmp_path / "store/corrections.jsonl"
    path.write_text(json.dumps({"action": "reject", "claim": R47, "author": "Ines", "reason": "by hand"}))
    correct(store, "reject", claim=R9)
    assert released(store) == [0, 12]
    path.write_text("<<<<<<< HEAD\n")
    with pytest.raises(StoreError, match=r"corrections\.jsonl, line 1"):
        store.corrections()
    path.unlink()
    assert (store.corrections(), released(store)) == ([], [9, 47])


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("merge", {"thing": "Nobody Known", "into": "Ana Ferrer"}, "Nobody Known"),
        ("merge", {"thing": "ELN", "into": "Ana Ferrer"}, "different kinds"),
        ("reject", {"claim": R47, "reason": " "}, "reason"),
        ("amend", {"claim": R47, "changes": {"venue": "Havana"}}, "no venue"),
        ("amend", {"claim": R47, "changes": {"date": "2024-02-30"}}, "date"),
        ("amend", {"claim": R47, "changes": {"by": "Atlantis"}}, "Atlantis"),
        ("same-as", {"release": R47, "other": R47}, "itself"),
        ("figure", FIGURE | {"by": "Peru"}, "not a side"),
        ("alias", {"party": "ELN", "alias": "Peru"}, "already names"),
        ("undo", {"correction": "0000"}, "0000"),
        ("erase", {}, "action"),
    ],
)
def test_a_bad_correction_is_refused_and_not_recorded(store, tmp_path, action, fields, cause):
    with pytest.raises(CorrectionError, match=cause):
        correct(store, action, **fields)
    assert not (tmp_path / "store/corrections.jsonl").exists()


def test_removing_an_unknown_article_removes_nothing(store):
    with pytest.raises(NotFoundError, match="nope"):
        store.remove("a", "nope")
    assert released(store) == [9, 47]


def test_an_added_party_and_alias_change_how_articles_are_read(tmp_path):
    def givers():
        rows = store.query("SELECT ?by { [] a pl:Release ; pl:releasedBy ?by }")
        return sorted(row[0].rpartition("/")[2] for row in rows)

    with Store(tmp_path) as store:
        store.build(Article(id="a", text="The Zorvane freed 12 Colombian hostages in a prisoner exchange."))
        correct(store, "party", label="Upland Guard", opponents=["Colombia"])
        alias = correct(store, "alias", party="Upland Guard", alias="Zorvane")
        assert givers() == ["upland-guard"]
        new = [each for each in alias["changed_figures"] if each["figure"] == "released" and each["after"]]
        assert [(each["by"], each["after"]["max"]) for each in new] == [("upland-guard", 12)]
        correct(store, "undo", correction=alias["id"])
        assert "upland-guard" not in givers()


@pytest.mark.parametrize(
    ("action", "fields", "expected"),
    [("figure", FIGURE, [9, 45]), ("move", {"release": R9, "exchange": MARCH}, [0, 56])],
)
def test_a_correction_outlives_the_claim_that_its_exchange_was_named_after(store, action, fields, expected):
    put(store, report("h", D1, [swap(), freed(47, on=D1)]))
    exchange = store.ledger(MARCH)[0]["id"]
    correct(store, action, **fields)
    named_after = (a.id for a, claims in REPORTS for claim in claims if claim.id.startswith(exchange[-10:]))
    store.remove(next(named_after, "h"))
    assert (store.corrections()[0]["state"], released(store)) == ("applied", expected)
    assert store.ledger(exchange)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ({"action": "merge", "thing": "person/ana-ferrer--eln", "into": MARCH}, "different kinds"),
        ({"action": "merge", "thing": "party/eln", "into": "person/ana-ferrer--eln"}, "different kinds"),
        ({"action": "merge", "thing": "la-maestra--eln", "into": "ana-ferrer--eln"}, "kind in front"),
        ({"action": "move", "release": R9, "exchange": "person/ana-ferrer--eln"}, "different kinds"),
        ({"action": "separate", "thing": MARCH, "article": "b"}, "other"),
        ({"action": "figure", **FIGURE, "exchange": "party/eln"}, "different kinds"),
    ],
)
def test_a_handwritten_line_that_cannot_apply_is_reported_and_changes_nothing(store, tmp_path, line, problem):
    before = turtle(store)
    (tmp_path / "store/corrections.jsonl").write_text(json.dumps(line | {"author": "Ines", "reason": "by hand"}))
    (listed,) = store.corrections()
    assert (listed["state"], turtle(store)) == ("stale", before)
    assert problem in listed["problem"]


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"kind": "running_total", "count": 94}, "released"),
        ({"kind": "running_total", "count": 20, "date": None}, "released"),
        ({"kind": "remaining", "status": "planned", "count": 6}, "remaining"),
        ({"status": "agreed", "count": 5}, "agreed"),
    ],
)
def test_an_entered_figure_leads_whatever_the_reports_imply(tmp_path, fields, name):
    last = freed(40, on=D1, final=True, exception="except a few")
    reports = [report(each, D1, [swap(), last], freed(100, status="agreed")) for each in "ab"]
    with Store(tmp_path) as store:
        put(store, *reports)
        correct(store, "figure", **FIGURE | {"exchange": store.ledger()[0]["id"]} | fields)
        figure = store.ledger()[0]["directions"][0][name]
    assert (figure["min"], figure["max"]) == (fields["count"], fields["count"])
