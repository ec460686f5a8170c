"""The ledger and corrections as the command line and REST give them."""

import csv
import json
import stat

import httpx
import pytest
from reports import COLOMBIA, ELN, freed, person, put, report, returned, role, saying, swap
from support import kg, serving

from kg import Store
from kg.records import Actor, ActorKind

HOSTILE = Actor(ActorKind.PARTY, "=Front \x1b[2J[bold]")
REPORTS = [
    report("a", "2024-03-04", [swap(), freed(47, on="2024-03-04"), returned(23)], role(person("Ana Ferrer", ELN), ELN)),
    report("b", "2024-05-20", [swap(), freed(9, on="2024-05-20"), returned(5)]),
    report("c", "2023-01-09", [swap(parties=(HOSTILE, COLOMBIA)), saying(freed(3, HOSTILE, COLOMBIA), "\x1b[2J")]),
]
R47 = REPORTS[0][1].releases[0].id
WHO = {"author": "Ines", "reason": "checked by phone"}


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as store:
        put(store, *REPORTS)
    return tmp_path


def test_the_commands(folder):
    def run(*arguments):
        return kg(*arguments, "--store", folder)

    rows = list(csv.DictReader(run("ledger", "--format", "csv", "--as-of", "2024-04-01").stdout.splitlines()))
    assert [row["released_max"] for row in rows] == ["", "", "47", "23", "3", ""]
    assert rows[4]["by"].startswith("'=Front")
    details = run("ledger", "Front").stdout
    assert "released: 3" in details and "[bold]" in details and "\x1b" not in details

    correction_id = run("correct", "amend", R47, "count=74", "--reason", "misprint", "--author", "Ines").stdout.strip()
    (ledger,) = json.loads(run("ledger", "2024-03-04", "--format", "json").stdout)
    assert set(ledger["directions"][0]["released"]) == {"min", "max", "derived", "sources", "support", "basis", "sum"}
    assert ledger["directions"][0]["released"]["min"] == 74
    assert f"{correction_id} no longer applies" in run("remove", "a").stderr
    missing = run("ledger", ledger["id"])
    assert (missing.returncode, "no exchange has" in missing.stderr) == (1, True)


@pytest.mark.slow
def test_a_served_store_reports_changed_figures_and_lists_each_kind(folder, monkeypatch):
    def run(*arguments):
        done = kg("correct", *arguments, "--reason", "checked", "--author", "Ines", "--store", folder)
        assert (done.returncode, len(done.stdout.split())) == (0, 1), done.stderr
        return done.stderr

    monkeypatch.setenv("KG_TOKEN", "a-token-for-this-test")
    with serving("--store", folder) as address, httpx.Client(base_url=address, trust_env=False) as http:
        http.headers["Authorization"] = "Bearer a-token-for-this-test"
        may, march, _ = (item["id"] for item in http.get("/api/v1/exchanges").json()["items"])
        assert "colombia, released: 47 -> 45" in run("handover", R47, "--count", "45")
        assert run("side", "Ana Ferrer", "") == "No figure changed.\n"
        run("add-captive", march, "Nadia Orlo", "--holder=ELN", "--status=held", "--source=Log", "--quote=We met her.")

        def post(action, **fields):
            answer = http.post("/api/v1/corrections", json={"action": action, **fields, **WHO})
            assert answer.status_code == 201, answer.text
            return answer.json()["changed_figures"]

        assert post("rename", thing=march, label="<b>Bridge</b> swap, 2024-99") == []
        assert [item["id"] for item in http.get("/api/v1/exchanges?q=bridge").json()["items"]] == [march]
        html = {"Accept": "text/html"}
        page = http.get(f"/id/exchange/{march}", headers=html, follow_redirects=True).text
        assert "&lt;b&gt;Bridge" in page and "Nadia Orlo" in page
        post("strike-captive", exchange=march, person="Nadia Orlo")
        post("drop", thing="Ana Ferrer")
        gone = post("drop", thing=may)[0]
        assert (gone["exchange"], gone["before"]["max"], gone["after"]) == (may, 9, None)
        assert http.get(f"/api/v1/exchanges/{may}").status_code == 404
        assert http.get("/api/v1/people/ana-ferrer--eln").status_code == 404
        for path in ("/api/v1/roles", "/api/v1/releases", "/id/article/a", "/id/article/b", "/browse/releases"):
            assert http.get(path, headers=html, follow_redirects=True).status_code == 200

        listed = http.get("/corrections").text
        done = ("Set a handover", "Set the side", "Added the captive", "Renamed", "Struck the captive", "Dropped")
        assert [words for words in done if words not in listed] == []
        assert "<b>Bridge" not in listed


def test_rest(folder, monkeypatch):
    monkeypatch.delenv("KG_TOKEN", raising=False)
    with serving("--store", folder) as address, httpx.Client(base_url=f"{address}/api/v1", trust_env=False) as http:
        may, march, _ = (item["id"] for item in http.get("/exchanges").json()["items"])
        merge = {"action": "merge", "thing": may, "into": march, **WHO}
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            refused = http.post("/corrections", json=merge, headers=headers)
            assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")
        assert stat.S_IMODE((folder / "token").stat().st_mode) == 0o600
        http.headers["Authorization"] = f"Bearer {(folder / 'token').read_text().strip()}"

        recorded = http.post("/corrections", json=merge)
        assert (recorded.status_code, recorded.json()["state"]) == (201, "applied")
        assert http.get(f"/exchanges/{may}").headers["location"].endswith(f"/exchanges/{march}")
        for query, expected in (("", 56), ("?as_of=2024-04-01", 47)):
            ledger = http.get(f"/exchanges/{may}/ledger{query}", follow_redirects=True).json()
            assert ledger["directions"][0]["released"]["min"] == expected

        again = http.post("/corrections", json=merge)
        assert (again.status_code, again.headers["content-type"]) == (400, "application/problem+json")
        http.post("/corrections", json={"action": "undo", "correction": recorded.json()["id"], **WHO})
        assert http.get(f"/exchanges/{may}").status_code == 200
        assert [item["state"] for item in http.get("/corrections").json()["items"]] == ["undone", "applied"]
        assert http.get("/exchanges/none/ledger").status_code == 404
        assert http.get(f"/exchanges/{may}/ledger?as_of=soon").status_code == 400
        (tenure,) = http.get("/people/ana-ferrer--eln").json()["history"]
        assert (tenure["first_attested"], tenure["sources"][0]["id"]) == ("2024-03-04", "a")
