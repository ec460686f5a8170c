import pytest
from rdflib import Graph
from rdflib.compare import isomorphic
from reports import ELN, event, person, put, report, role
from support import SWAP, TALKS, Server, kg

from kg import Store
from kg.records import Stage
from kg_api.rest import COLLECTIONS


def labels(http, path, **filters):
    return [item["label"] for item in http.get(f"/api/v1/{path}", params=filters).raise_for_status().json()["items"]]


def counts(http, **filters):
    return sorted(
        item["count"] for item in http.get("/api/v1/releases", params=filters).json()["items"] if item["count"]
    )


def links(value):
    if isinstance(value, dict):
        if value.get("url") and "iri" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from links(inner)


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_each_collection_has_items_whose_links_all_work(http, collection):
    page = http.get(f"/api/v1/{collection}").json()
    assert page["total"] == len(page["items"]) > 0
    for url, iri in {(link["url"], link["iri"]) for link in links(page)}:
        assert http.get(url).json()["iri"] == iri
    for url in page["items"][0]["related"].values():
        assert http.get(url).status_code == 200


def test_a_release_shows_its_sides_and_sentence(http):
    (release,) = http.get("/api/v1/releases", params={"q": "freed"}).json()["items"]
    assert (release["count"], release["status"], release["date"]) == (30, "completed", "2024-03-12")
    assert (release["released_by"]["id"], release["released_to"]["label"]) == ("colombia", "ELN")
    assert http.get(release["exchange"]["url"]).json()["mediators"][0]["label"] == "Cuba"
    (passage,) = release["evidence"]
    assert SWAP["text"][passage["start"] : passage["end"]] == passage["text"]
    assert passage["article"]["id"] == "swap"


def test_negotiators_are_people_and_delegations(http):
    assert labels(http, "negotiators") == ["ELN delegation", "Tomas Arriaga"]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"status": "demanded"}, [45]),
        ({"since": "2024-03-01"}, [12, 30]),
        ({"until": "2024-02-01"}, [45]),
        ({"party": "cuba"}, []),
        ({"party": "Colombia", "status": "completed"}, [12, 30]),
        ({"article": TALKS["id"]}, [45]),
        ({"q": "soldier"}, [12]),
    ],
)
def test_filters(http, filters, expected):
    assert counts(http, **filters) == expected


def test_a_party_includes_its_people_and_bodies(http):
    assert labels(http, "spokespeople", party="colombia") == ["Marta Quiroga"]
    assert labels(http, "spokespeople", party="eln") == []
    assert len(labels(http, "statements", party="colombia")) == 2


def test_a_filter_takes_a_name_as_well_as_an_id(http):
    assert labels(http, "statements", person="Marta Quiroga") == ["Marta Quiroga: All twelve are in good health"]
    assert labels(http, "parties", party="National Liberation Army") == labels(http, "parties", party="eln") != []


def test_statements_of_a_person(http):
    (person,) = http.get("/api/v1/spokespeople").json()["items"]
    assert labels(http, "statements", person=person["id"]) == ["Marta Quiroga: All twelve are in good health"]


def test_following_next_gives_each_item_once(http):
    seen, url = [], "/api/v1/parties?limit=3"
    while url:
        page = http.get(url).json()
        seen, url = seen + [item["label"] for item in page["items"]], page["next"]
    assert seen == ["Colombia", "Cuba", "ELN", "Peru"]


def test_what_grows_with_the_store_is_cut_short_and_says_so(tmp_path):
    surnames = ["Abad", "Bravo", "Cifuentes", "Duarte", "Espino", "Ferrer", "Gaviria", "Hoyos", "Ibarra", "Jurado"]
    leaders = [person(f"Ana {surname}", ELN) for surname in (*surnames, "Lemos", "Montoya")]
    speaking = role(person("Luis Toro", ELN), ELN)
    with Store(tmp_path) as store:
        put(store, *(report(each.label, None, role(each, ELN, "leader", "commander"), speaking) for each in leaders))
    with Server("--store", tmp_path) as server:
        (listed,) = server.http.get("/api/v1/parties").json()["items"]
        whole = server.http.get(listed["url"]).json()
        (spokesman,) = server.http.get("/api/v1/spokespeople").json()["items"]
        roles = server.http.get(spokesman["related"]["roles"]).json()
    assert (listed["leaders"], listed["omitted"]) == (whole["leaders"][:10], {"leaders": 2})
    assert (len(whole["leaders"]), whole["omitted"]) == (12, {})
    (tenure,) = spokesman["history"]
    assert (len(tenure["sources"]), tenure["reports_total"], roles["total"]) == (10, 12, 12)


def test_an_agreement_has_its_steps_in_order(tmp_path):
    extended = [("extended", f"2023-07-{day:02}") for day in range(1, 30, 3)]
    life = [("reached", "2023-06-09"), *extended, ("broken", "2023-08")]
    claims = [event("agreement", "agreed", topic="ceasefire", stage=Stage(stage), on=on) for stage, on in life]
    with Store(tmp_path) as store:
        put(store, report("a", "2023-09-01", *claims))
    with Server("--store", tmp_path) as server:
        (agreement,) = server.http.get("/api/v1/agreements").json()["items"]
    assert [(step["stage"], step["date"]) for step in agreement["steps"]] == life
    assert {step["evidence"]["article"]["id"] for step in agreement["steps"]} == {"a"}


@pytest.mark.parametrize("text", ['x" } UNION { ?s ?p ?o', "> } #", "' OR 1=1 --", '"*(', "NEAR(a b)"])
def test_callers_values_stay_values(http, text):
    for name in ("party", "person", "article", "q"):
        assert counts(http, **{name: text}) == []


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("parties/atlantis", 404, "atlantis"),
        ("spokespeople/elena-barrios--colombia", 404, "spokespeople"),
        ("releases?status=maybe", 400, "status"),
        ("releases?since=yesterday", 400, "since"),
        ("releases?limit=0", 400, "limit"),
        ("releases?pary=eln", 400, "pary"),
        ("releases?party=eln&party=peru", 400, "party only once"),
        ("releases?since=2024", 400, "since: write a day as YYYY-MM-DD"),
        ("corrections?state=stale", 400, "state"),
    ],
)
def test_errors_are_problem_documents(http, path, status, cause):
    answer = http.get(f"/api/v1/{path}")
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json")
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    ("path", "allowed"), [("/sparql", "GET, HEAD, POST"), ("/api/v1/articles/a", "GET, HEAD, PUT, DELETE")]
)
def test_a_wrong_method_is_told_the_right_ones(http, path, allowed):
    answer = http.options(path)
    assert (answer.status_code, answer.headers["allow"]) == (405, allowed)


def test_openapi_has_typed_models(http):
    document = http.get("/openapi.json").json()
    assert {f"/api/v1/{name}/{{id}}" for name in COLLECTIONS} <= set(document["paths"])
    assert "released_by" in document["components"]["schemas"]["Release"]["properties"]


def test_the_export_parses_back_to_the_served_graph(http, built):
    export = http.get("/api/v1/export")
    everything = http.get(
        "/sparql", params={"query": "CONSTRUCT WHERE { ?s ?p ?o }"}, headers={"Accept": "application/n-triples"}
    )
    assert isomorphic(
        Graph().parse(data=export.content, format="turtle"), Graph().parse(data=everything.content, format="nt")
    )
    assert export.text == kg("export", "--store", built).stdout


def test_health_and_ontology(http):
    assert http.get("/healthz").json() == {"status": "ok"}
    assert len(Graph().parse(data=http.get("/ontology").content, format="turtle")) > 100
