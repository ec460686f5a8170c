"""An exchange's chart and the pages of its figures, on claims that are given."""

import pytest
from fastapi.testclient import TestClient
from lxml import html
from reports import freed, put, report, reprint, swap, total

from kg import Store
from kg_api import Settings, create_app

DEAL = report("deal", "2024-02-28", [swap("agreed"), freed(900, status="agreed")])
DAYS = [f"2024-03-{day:02}" for day in range(1, 31)]


def batch(day, *counts):
    return report(day, day, swap(), [freed(count, on=day) for count in counts])


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def get(store):
    http = TestClient(create_app(store, Settings(token="secret")), "http://127.0.0.1", headers={"Accept": "text/html"})

    def page(address=None, **query):
        (ledger,) = store.ledger()
        response = http.get(address or f"/id/exchange/{ledger['id']}", params=query or None)
        assert response.status_code == 200
        return html.fromstring(response.text)

    return page


def steps(page):
    return page.xpath("//figure[@class='chart']//title/text()")


def figure(get, name, **query):
    return get(get(**query).xpath(f"//div[@class='{name}']//a[@class='big']/@href")[0])


def sum_of(page):
    return [" ".join(" ".join(row.itertext()).split()) for row in page.xpath("//table[@class='sum']//tr")]


def test_the_chart_has_a_step_for_each_day_on_which_the_ledger_changed(store, get):
    put(store, DEAL, *(batch(day, 10 + number) for number, day in enumerate(DAYS)))
    counts = [store.ledger(as_of=day)[0]["directions"][0]["released"]["min"] for day in DAYS]
    assert len(set(counts)) > 20
    assert [int(step.split()[0]) for step in steps(get())] == list(dict.fromkeys(counts))
    assert steps(get(as_of=DAYS[19])) == steps(get())[: len(set(counts[:20]))]


def test_a_report_without_a_number_can_make_a_step(store, get):
    put(store, DEAL, batch(DAYS[0], 24), batch(DAYS[2], None), batch(DAYS[4], 17))
    assert steps(get())[1] == "at least 24 released as of 3 Mar 2024"


def test_the_chart_follows_a_change_to_an_earlier_day(store, get):
    put(store, DEAL, batch(DAYS[0], 24), batch(DAYS[2], 17), batch(DAYS[4], 11))
    assert [step.split()[0] for step in steps(get())] == ["24", "41", "52"]
    put(store, batch(DAYS[0], 25))
    assert [step.split()[0] for step in steps(get())] == ["25", "42", "53"]
    handover = get().xpath("//section[@id='handovers']//a[@class='number']/@href")[0].partition("/id/")[2]
    store.correct({"action": "handover", "handover": handover, "count": 26, "reason": "recounted", "author": "Ana"})
    assert [step.split()[0] for step in steps(get())] == ["26", "43", "54"]


def test_a_sum_leads_to_its_parts_as_they_stood_on_that_day(store, get):
    put(store, DEAL, batch(DAYS[0], 24), batch(DAYS[2], 17), batch(DAYS[4], 11))
    released = figure(get, "released", as_of=DAYS[2])
    assert sum_of(released) == ["24 handed over, 1 Mar 2024", "+ 17 handed over, 3 Mar 2024", "= 41 released"]
    parts = [get(address) for address in released.xpath("//table[@class='sum']//a/@href")]
    assert [part.findtext(".//h1") for part in parts] == [f"{count} handed over by Colombia" for count in (24, 17)]
    assert all("As reported by 3 Mar 2024" in part.text_content() for part in parts)
    assert sum_of(figure(get, "remaining")) == ["900 agreed", "− 52 released", "= 848 remaining"]
    assert sum_of(figure(get, "agreed")) == []


def test_a_sum_says_why_it_is_not_negative(store, get):
    put(store, report("deal", "2024-02-28", [swap("agreed"), freed(20, status="agreed")]), batch(DAYS[0], 24))
    remaining = figure(get, "remaining")
    assert sum_of(remaining) == ["20 agreed", "− 24 released", "= 0 remaining"]
    assert "stops at 0" in remaining.get_element_by_id("sum").text_content()


def test_a_sentence_is_quoted_once_and_keeps_every_verdict(store, get):
    original = batch(DAYS[0], 6, 2)
    put(store, original, reprint(original, "copy", DAYS[1]))
    released = figure(get, "released")
    assert len(released.xpath("//blockquote")) == 1
    assert len(released.xpath("//p[@class='verdict']")) == 4
    assert released.xpath("//summary/text()") == ["Also in 1 other article"]
    (aside,) = released.xpath("//section[@id='set-aside']//a/@href")
    address = get().xpath("//a[@class='big']/@href")[0]
    assert "A reprint of" in get(address + aside).get_element_by_id("set-aside").text_content()


def test_a_handover_within_a_total_opens_with_the_sentence_that_gives_its_number(store, get):
    uncounted = report("uncounted", DAYS[0], swap(), freed(None, on=DAYS[0]))
    put(store, DEAL, batch(DAYS[0], 24), uncounted, report("total", DAYS[2], swap(), total(41)))
    handover = get(get().xpath("//section[@id='handovers']//a[@class='number']/@href")[0])
    assert handover.xpath("//main//section/@id")[:2] == ["superseded", "corroborates"]
