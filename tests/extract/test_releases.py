from pathlib import Path

import pytest

from kg.extract import Extractor
from kg.records import Article

OPENING = "The war between Colombia and the ELN rebels has left prisoners and hostages in captivity on both sides.\n\n"
TABLE = [
    [part.strip() for part in line.split("=>")]
    for line in Path(__file__).with_name("releases.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def brief(release):
    kind = "" if release["kind"] == "group" else f" {release['kind']}"
    return f"{release['count']} {release['status']} {release['by'] or '?'}>{release['to'] or '?'}{kind}"


@pytest.mark.parametrize(("sentence", "expected"), TABLE)
def test_counted_releases(says, sentence, expected):
    found = [brief(release) for release in says(OPENING + sentence)["releases"] if release["count"]]
    assert sorted(found) == sorted(filter(None, expected.split("; ")))


@pytest.mark.parametrize(
    ("number", "count", "least", "most"),
    [
        ("1,250", 1250, 1250, 1250),
        ("two hundred and fifteen", 215, 215, 215),
        ("a dozen", 12, 12, 12),
        ("half a dozen", 6, 6, 6),
        ("at least 50", 50, 50, None),
        ("more than 80", 80, 81, None),
        ("up to 300", 300, None, 300),
        ("about 40", 40, None, None),
        ("between 10 and 20", 10, 10, 20),
        ("30 to 35", 30, 30, 35),
        ("2000", 2000, 2000, 2000),
        ("a few", None, None, None),
        ("dozens of", None, None, None),
    ],
)
def test_numbers_keep_their_bounds(says, number, count, least, most):
    (release,) = says(f"{OPENING}Colombia freed {number} ELN prisoners.")["releases"]
    assert (release["count"], release["min"], release["max"]) == (count, least, most)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The ELN freed 9 wounded Colombian soldiers.", {"captives": "wounded Colombian soldiers", "inferred": []}),
        ("Nine Colombian soldiers were freed.", {"by": "ELN", "inferred": ["by"]}),
        ("The ELN will free ten hostages a day.", {"kind": "rate", "count": None, "count_wording": "ten a day"}),
        ("Colombia freed 60 rebels, except a few commanders.", {"exception": "except a few commanders"}),
        (
            "Colombia must free 60 rebels before talks can start.",
            {"condition": "before talks can start", "cue": "must"},
        ),
        ("The ELN freed the journalist Lucia Ferrer.", {"named": ["Lucia Ferrer"], "status": "completed", "by": "ELN"}),
        ("The ELN refused to release Lucia Ferrer.", {"named": ["Lucia Ferrer"], "status": "refused"}),
        ("The ELN freed 9 soldiers, Cuban envoy Raul Ibarra said.", {"according_to": "Raul Ibarra"}),
        ("The ELN freed 9 soldiers.", {"according_to": None, "rule": "release.active"}),
    ],
)
def test_details(says, sentence, expected):
    (release,) = says(OPENING + sentence)["releases"]
    assert {field: release[field] for field in expected} == expected


@pytest.mark.parametrize(
    ("sentence", "date", "wording"),
    [
        ("The ELN freed 9 soldiers on Tuesday.", "2024-03-12", "Tuesday"),
        ("The ELN will free 9 soldiers on Tuesday.", "2024-03-19", "Tuesday"),
        ("The ELN freed 9 soldiers last Thursday.", "2024-03-07", "last Thursday"),
        ("Yesterday the ELN freed 9 soldiers.", "2024-03-13", "Yesterday"),
        ("In 2011, the ELN freed 9 soldiers.", "2011", "2011"),
        ("The ELN freed 9 soldiers in November.", "2023-11", "November"),
        ("The ELN freed 9 soldiers on Dec. 24.", "2023-12-24", "Dec. 24"),
        ("The ELN freed 9 soldiers on 3 May 2019.", "2019-05-03", "3 May 2019"),
        ("The ELN freed 9 soldiers last month.", "2024-02", "last month"),
        ("The ELN freed 9 soldiers last week.", None, "last week"),
        ("The ELN freed 9 soldiers on February 30.", None, "February 30"),
        ("The ELN freed 9 soldiers captured in 2019.", None, None),
        ("The ELN said Tuesday it had freed 9 soldiers.", None, None),
    ],
)
def test_dates(says, sentence, date, wording):
    (release,) = says(OPENING + sentence)["releases"]
    assert (release["date"], release["date_wording"]) == (date, wording)


@pytest.mark.parametrize(("when", "date"), [("on Tuesday", None), ("in November", None), ("in May 2019", "2019-05")])
def test_an_undated_article_gets_no_date_from_us(says, when, date):
    (release,) = says(f"{OPENING}The ELN freed 9 soldiers {when}.", date=None)["releases"]
    assert (release["date"], release["date_wording"]) == (date, when.partition(" ")[2])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The ELN still holds 130 hostages.", [(130, "ELN", [])]),
        ("About 800 ELN fighters remain in Colombian prisons.", [(800, "Colombia", [])]),
        ("Sixteen soldiers are still being held by the ELN.", [(16, "ELN", [])]),
        ("The ELN is holding the journalist Lucia Ferrer.", [(None, "ELN", ["Lucia Ferrer"])]),
        ("Lucia Ferrer remains in prison in Colombia.", [(None, "Colombia", ["Lucia Ferrer"])]),
        ("The ELN freed 12 soldiers held by its northern front.", []),
        ("The ELN no longer holds 12 soldiers.", []),
        ("Colombia holds 3 meetings a year.", []),
    ],
)
def test_those_still_held(says, sentence, expected):
    assert [
        (held["count"], held["holder"], held["named"]) for held in says(OPENING + sentence)["captivities"]
    ] == expected


@pytest.mark.parametrize(
    ("sentence", "objectors"),
    [
        ("Peru and Chile objected to the release.", ["Peru", "Chile"]),
        ("Colombian Senator Ivan Robles opposed the prisoner swap.", ["Ivan Robles"]),
        ("Peru did not object to the release.", []),
        ("Peru opposed the new tariffs.", []),
    ],
)
def test_objections(says, sentence, objectors):
    found = says(f"{OPENING}Colombia freed 40 ELN prisoners in a prisoner swap. {sentence}")["objections"]
    assert [objection["objector"] for objection in found] == objectors


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Armenia freed 62 Azerbaijani soldiers.", ["62 completed Armenia>Azerbaijan"]),
        ("The Taliban released 20 policemen, the Afghan government said.", ["20 completed Taliban>Afghanistan"]),
        ("Armenia and Azerbaijan exchanged prisoners. Baku released 9 soldiers.", ["9 completed Azerbaijan>Armenia"]),
        ("Spain released 3 players from the squad to face Italy.", []),
    ],
)
def test_a_short_report_needs_no_opening(says, text, expected):
    assert [brief(release) for release in says(text)["releases"] if release["count"]] == expected


def test_named_captives_in_a_short_report(says):
    claims = says(
        "Iran freed Dana Whitlock on Thursday in a prisoner swap with Sweden. Iran is holding Peter Lindqvist."
    )
    assert [(r["named"], r["by"], r["date"]) for r in claims["releases"]] == [(["Dana Whitlock"], "Iran", "2024-03-14")]
    assert [(held["named"], held["holder"]) for held in claims["captivities"]] == [(["Peter Lindqvist"], "Iran")]


def test_a_known_few_after_a_larger_group_are_a_part_of_it():
    text = f"{OPENING}The ELN freed ten foreign hostages. Peru welcomed the release of the three Peruvians."
    releases = Extractor(reader="rules").claims(Article(text=text)).releases
    assert [(release.quantity.value, release.part) for release in releases] == [(10, False), (3, True)]


def test_two_groups_of_one_sentence_each_have_their_day(says):
    found = says(OPENING + "Colombia freed 12 rebels on Sunday and 17 rebels on Wednesday.")["releases"]
    assert [(each["count"], each["date"]) for each in found] == [(12, "2024-03-10"), (17, "2024-03-13")]
