"""An amended number, date or side changes its own ledger, and no other."""

import pytest
from reports import freed, put, report, returned, swap, total

from kg import Store

MARCH = report("a", "2024-03-05", [swap(), freed(215), returned(55)])
APRIL = report("b", "2024-03-20", [swap(), freed(205, on="2024-03-19"), returned(110, on="2024-03-19")])
DEAL = report("c", "2024-09-01", [swap("agreed"), freed(100, status="agreed")])
BATCH = report("d", "2024-09-03", [swap(), freed(14, on="2024-09-03")])
SO_FAR = report("e", "2024-09-06", [swap(), total(60, on="2024-09-06")])
ONE_WAY = report("f", "2020-01-05", freed(47, on="2020-01-04"))


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        put(opened, MARCH, APRIL, DEAL, BATCH, SO_FAR, ONE_WAY)
        yield opened


def correct(store, action, **fields):
    store.correct({"action": action, "author": "Ines", "reason": "checked by phone", **fields})


def released(store):
    """For each exchange in order of time, what Colombia and the ELN have freed."""
    ledgers = sorted(store.ledger(), key=lambda ledger: ledger["label"][-10:])
    return [tuple(each["released"] and each["released"]["max"] for each in ledger["directions"]) for ledger in ledgers]


@pytest.mark.parametrize(
    ("told", "changes", "expected"),
    [
        (MARCH, {"count": 205}, [(205, 55), (205, 110), (60, None)]),
        (MARCH, {"date": "2024-03-01"}, [(215, 55), (205, 110), (60, None)]),
        (MARCH, {"to": "Peru"}, [(None, 55), (205, 110), (60, None)]),
        (MARCH, {"to": "Colombia"}, [(None, 270), (205, 110), (60, None)]),
        (SO_FAR, {"date": "2024-09-04"}, [(215, 55), (205, 110), (60, None)]),
        (SO_FAR, {"date": "2024-08-20"}, [(215, 55), (205, 110), (74, None)]),
    ],
    ids=["the next swap's count", "a date", "a third receiver", "turned round", "an earlier total", "before a batch"],
)
def test_an_amended_release_stays_in_its_exchange(store, told, changes, expected):
    assert released(store) == [(215, 55), (205, 110), (60, None)]
    correct(store, "amend", claim=told[1].releases[0].id, changes=changes)
    assert released(store) == expected


def test_a_claim_that_is_too_weak_gives_its_reason_until_it_is_moved(store):
    reasons = "SELECT ?why { ?release a pl:Release ; pl:count 47 ; pl:unplaced ?why }"
    assert ["one direction" in row[0] for row in store.query(reasons)] == [True]
    correct(store, "move", release=ONE_WAY[1].releases[0].id, exchange=f"exchange/{MARCH[1].releases[0].id}")
    assert not list(store.query(reasons))
