"""Search by the words that people use, the order of lists, and the filters on sides."""

import re
from dataclasses import replace
from html import unescape

import pytest
from fastapi.testclient import TestClient
from reports import COLOMBIA, CUBA, ELN, PERU, event, freed, person, put, report, role, saying, swap

from kg import Store
from kg.link.parties import Parties
from kg.records import Stage
from kg_api import Settings, create_app

HOUTHIS, YEMEN = map(Parties().find, ("Houthis", "Yemen"))
SWAP = "Colombia – ELN prisoner exchange, 2024-10-13"
OFFER = "Cuba – Peru prisoner exchange, reported 2024-11-21"
TRUCE = "Houthis – Yemen ceasefire, 2024-04-02"
TALKS = "Colombia – ELN talks, 2024-02-05"


def ceasefire(status, stage, **more):
    return event("agreement", status, topic="ceasefire", stage=stage, **more)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    sought = ceasefire("offered", Stage.SOUGHT, parties=(COLOMBIA, ELN))
    offer = swap("offered", parties=(CUBA, PERU))
    article, claims = report("roles", "2024-01-05", saying(role(person("Ines Barreto", ELN), ELN), "at the harbour"))
    with Store(tmp_path_factory.mktemp("search") / "store") as store:
        put(
            store,
            report("swap", "2024-10-13", swap(on="2024-10-13", mediators=(CUBA,)), freed(30, on="2024-10-13")),
            report("offer", "2024-11-21", offer),
            report("offer-again", "2024-11-23", offer),
            report(
                "truce", "2024-04-02", ceasefire("agreed", Stage.REACHED, on="2024-04-02", parties=(HOUTHIS, YEMEN))
            ),
            report("sought", "2024-03-21", sought),
            report("sought-again", "2024-04-10", sought),
            report("talks", "2024-02-05", event("talks", "held", on="2024-02-05", venue="Lima")),
            (replace(article, text=article.text + " A pelican watched."), claims),
            report("minister", "2024-01-06", role(person("Olmo Verde", PERU), PERU, "leader", "president")),
        )
        yield store


def client(store, **settings):
    return TestClient(create_app(store, Settings(**settings)), "http://127.0.0.1")


@pytest.fixture(scope="module")
def http(store):
    return client(store)


def labels(http, path):
    return [item["label"] for item in http.get(f"/api/v1/{path}").raise_for_status().json()["items"]]


def titles(http, path):
    page = http.get(path).raise_for_status().text
    return [unescape(title) for title in re.findall(r'(?:<a class="title"|<h3><a) href="[^"]*">([^<]*)', page)]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("exchanges?q=Colombian swap", [SWAP]),
        ("exchanges?q=National Liberation Army hostages", [SWAP]),
        ("exchanges?q=ELN October 2024", [SWAP]),
        ("exchanges?q=ELN November 2024", []),
        ("exchanges?q=truce", []),
        ("agreements?q=Yemeni truce", [TRUCE]),
        ("agreements?q=2 April cease-fire", [TRUCE]),
        ("talks?q=Lima negotiations", [TALKS]),
        ("parties?q=Peruvian government", ["Peru"]),
        ("people?q=ELN spokeswoman", ["Ines Barreto"]),
        ("people?q=Peruvian president", ["Olmo Verde"]),
        ("people?q=Peruvian spokesman", []),
        ("exchanges?q=}) OR body:(", []),
        ("exchanges?q=*", []),
        ("exchanges?party=colombia&with=ELN", [SWAP]),
        ("exchanges?party=cuba", [OFFER, SWAP]),
        ("exchanges?with=cuba", [OFFER]),
        ("exchanges?party=cuba&with=eln", []),
        ("exchanges?mediator=Cuba", [SWAP]),
        ("exchanges?mediator=colombia", []),
        ("exchanges?mediator=nobody", []),
        ("releases?party=eln&with=colombia", ["Release of 30 prisoners by Colombia to ELN (completed)"]),
    ],
)
def test_what_a_list_finds(http, path, expected):
    assert labels(http, path) == expected


@pytest.mark.parametrize(
    ("words", "first"),
    [("Peruvian government", "Peru"), ("ELN spokesman", "Ines Barreto"), ("Colombian swap", "Colombia – ELN")],
)
def test_the_best_match_leads_the_page(http, words, first):
    assert titles(http, f"/search?q={words}")[0] == first


def test_a_name_comes_before_a_keyword(http):
    assert titles(http, "/search?q=Cuba")[0] == "Cuba"
    found = titles(http, "/search?q=ELN")
    assert found[0] == "ELN"
    assert found.index("Colombia – ELN talks") < found.index("Ines Barreto")


def test_withheld_words_are_not_matched(store, http):
    assert labels(http, "articles?q=pelican") == ["roles"]
    assert titles(http, "/search?q=pelican") != []
    withholding = client(store, full_text=False)
    assert labels(withholding, "articles?q=pelican") == labels(withholding, "articles?q=harbour pelican") == []
    assert titles(withholding, "/search?q=pelican") == titles(withholding, "/browse/articles?q=pelican") == []
    assert labels(withholding, "articles?q=harbour") == ["roles"]


def test_a_later_report_does_not_lift_an_event_above_the_date_that_it_shows(http):
    assert labels(http, "agreements") == [TRUCE, "Colombia – ELN ceasefire, reported 2024-03-21"]


@pytest.mark.parametrize("path", ["/browse/exchanges", "/browse/exchanges?about=party/cuba"])
def test_a_page_lists_swaps_that_happened_before_proposals(http, path):
    assert titles(http, path) == ["Colombia – ELN", "Cuba – Peru"]
