"""An id that was given out keeps leading to its thing."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from reports import ELN, freed, person, put, report, returned, role, swap, turtle

from kg import NotFoundError, Store, link
from kg.records import Placement, digest
from kg_api import create_app

MARCH, AUTUMN = "2024-03-04", "2024-10-21"


def swap_report(name, day=MARCH, count=47):
    return report(name, day, [swap(on=day), freed(count, on=day), returned(count - 20, on=day)])


REPORTS = {name: swap_report(name) for name in "abcde"}
OTHERS = [swap_report(name, AUTUMN, 31) for name in "xyz"]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "store") as opened:
        put(opened, *REPORTS.values())
        yield opened


def the_id(store):
    (ledger,) = store.ledger()
    return ledger["id"]


def leads_to(store, exchange_id):
    (ledger,) = store.ledger(exchange_id)
    return ledger["id"]


def founder(exchange_id):
    """The article and the claim on which the id rests."""
    claims = ((name, claim.id) for name, (_, own) in REPORTS.items() for claim in own)
    return next(each for each in claims if exchange_id.endswith(each[1][:10]))


def correct(store, action, **fields):
    return store.correct({"action": action, "author": "Ines", "reason": "checked by phone", **fields})


def test_rest_and_the_pages_redirect_after_the_founding_claim_is_rejected(store):
    old = the_id(store)
    correct(store, "reject", claim=founder(old)[1])
    new = the_id(store)
    assert leads_to(store, old) == new != old
    http = TestClient(create_app(store), "http://127.0.0.1", follow_redirects=False)
    for path in ("/api/v1/exchanges/{}", "/api/v1/exchanges/{}/ledger", "/id/exchange/{}"):
        response = http.get(path.format(old))
        assert response.status_code == 307
        assert response.headers["location"].endswith(path.format(new))


def test_an_id_outlasts_all_the_articles_that_it_stood_for(store, tmp_path):
    given = [the_id(store)]
    later = [swap_report(name) for name in "fghij"]
    for name in sorted(REPORTS, key=lambda name: min(claim.id for claim in REPORTS[name][1])):
        store.remove(name)
        put(store, later.pop())
        given.append(the_id(store))
    assert len(set(given)) > 2
    assert {leads_to(store, each) for each in given} == {given[-1]}
    with Store(tmp_path / "fresh") as fresh:
        put(fresh, *(swap_report(name) for name in "fghij"))
        assert turtle(fresh) == turtle(store)


def test_a_correction_takes_a_former_id(store):
    old = the_id(store)
    store.remove(founder(old)[0])
    new = the_id(store)
    put(store, *OTHERS)
    (other,) = {ledger["id"] for ledger in store.ledger()} - {new}
    merge = correct(store, "merge", thing=old, into=other)
    assert (merge["thing"], merge["state"]) == (f"exchange/{new}", "applied")
    assert leads_to(store, old) == other
    correct(store, "undo", correction=merge["id"])
    assert leads_to(store, old) == new


def test_it_outlives_a_new_projection_and_a_backup(store, tmp_path):
    old = the_id(store)
    store.remove(founder(old)[0])
    new = the_id(store)
    store.backup(tmp_path / "b.zip")
    store.close()
    shutil.rmtree(tmp_path / "store/graph")
    with Store(tmp_path / "store") as again, Store.restore(tmp_path / "b.zip", tmp_path / "new") as restored:
        assert leads_to(again, old) == leads_to(restored, old) == new


def test_the_ids_of_an_older_release_enter_the_history(store, tmp_path):
    new, old = the_id(store), "colombia--eln--0123456789"
    store.close()
    with closing(sqlite3.connect(tmp_path / "store/archive.sqlite")) as archive, archive:
        archive.execute("DROP TABLE former_ids")
        archive.execute("UPDATE mentions SET thing = ? WHERE thing = ?", (f"exchange/{old}", f"exchange/{new}"))
        archive.execute("UPDATE settings SET value = 'older' WHERE name = 'projection'")
    with Store(tmp_path / "store") as upgraded:
        assert leads_to(upgraded, old) == new
        assert set(upgraded._local.archive.column("SELECT id FROM former_ids")) == {f"exchange/{old}"}


def test_a_backup_keeps_the_ids_for_a_release_that_links_differently(store, tmp_path, monkeypatch):
    old = the_id(store)
    store.backup(tmp_path / "b.zip")
    _leave_out(monkeypatch, lambda mention: mention.local == founder(old)[1])
    with Store.restore(tmp_path / "b.zip", tmp_path / "new") as restored:
        assert leads_to(restored, old) == the_id(restored) != old


def _leave_out(monkeypatch, is_weak):
    place = link.place

    def without_the_weak(mentions, *rest):
        yield from place([mention for mention in mentions if not is_weak(mention)], *rest)
        yield from (Placement(mention, None) for mention in mentions if is_weak(mention))

    monkeypatch.setattr(link, "place", without_the_weak)


def test_an_id_whose_mentions_are_in_no_thing_leads_nowhere_until_they_are_again(store, monkeypatch):
    old = the_id(store)
    with monkeypatch.context() as patch:
        _leave_out(patch, lambda mention: mention.setting)
        store.remove(founder(old)[0])
        with pytest.raises(NotFoundError):
            store.ledger(old)
    put(store, swap_report("f"))
    assert leads_to(store, old) == the_id(store)


def test_an_id_follows_articles_that_are_read_in_other_words(store):
    old = the_id(store)

    def reworded(claims):
        return tuple(replace(claim, id=digest(claim.id)) for claim in claims)

    again = [
        (article, replace(claims, events=reworded(claims.events), releases=reworded(claims.releases)))
        for article, claims in REPORTS.values()
    ]
    put(store, *again)
    assert leads_to(store, old) == the_id(store) != old


def test_a_person_s_id_outlasts_its_spelling(tmp_path):
    def naming(article_id, name):
        return report(article_id, MARCH, role(person(name, ELN), ELN))

    with Store(tmp_path) as store:
        put(store, naming("a", "Sergei Dubrov"), naming("b", "Sergei Dubrov"), naming("c", "Sergey Dubrov"))
        store.remove("a", "b")
        http = TestClient(create_app(store), "http://127.0.0.1")
        assert http.get("/api/v1/people/sergei-dubrov--eln").json()["id"] == "sergey-dubrov--eln"
