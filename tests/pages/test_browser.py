"""What an analyst does, in a real Chromium."""

import csv
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def link(page, name):
    return page.get_by_role("link", name=name).first


def open_exchange(page, words):
    page.goto("/")
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    link(page, "prisoner exchange").click()


def sign_in(page, token):
    page.get_by_text("Make corrections").click()
    page.get_by_label("Your name").fill("Ines")
    page.get_by_label("Write token").fill(token)
    page.get_by_role("button", name="Start correcting").click()


def send(form, button):
    form.get_by_label("Reason").filter(visible=True).fill("Checked against the wire")
    with form.page.expect_navigation():
        form.get_by_role("button", name=button, exact=True).click()


def undo(scope):
    scope.get_by_text("Undo", exact=True).click()
    send(scope, "Undo this correction")


@pytest.fixture
def token(site):
    return (site.store / "token").read_text()


def test_search_leads_to_an_exchange_and_a_number_to_its_sentence(page):
    open_exchange(page, "Hamas Israel")
    link(page, "240 released, by Israel").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("240 released by Israel")
    quotation = page.locator("figure").first
    expect(quotation).to_contain_text("Israel released 240 Palestinian prisoners in all.")
    quotation.get_by_role("link").click()
    expect(page.locator("#sentence")).to_have_text("Israel released 240 Palestinian prisoners in all.")
    expect(page.locator("#sentence")).to_be_in_viewport()


def test_the_as_of_control_and_the_chart_go_back_in_time(page):
    open_exchange(page, "Hamas Israel")
    page.get_by_label("As of", exact=True).fill("2023-11-28")
    page.get_by_role("button", name="Show").click()
    expect(link(page, "180 released, by Israel")).to_be_visible()
    expect(page.locator(".ledger")).not_to_contain_text("1 Dec")
    link(page, "39 released as of 24 Nov 2023").locator("rect").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("39 released by Israel")


def test_the_keyboard_alone_reaches_a_number(page):
    def tab_to(words):
        for _ in range(60):
            page.keyboard.press("Tab")
            if words in page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent"):
                assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                return
        pytest.fail(f"Tab never reached {words!r}")

    page.goto("/")
    for words in ("Hamas – Israel", "150 agreed, by Israel"):
        tab_to(words)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("blockquote").first).to_contain_text("150 Palestinians")


def test_an_example_query_gives_links_a_download_and_an_address_to_share(page):
    page.goto("/query")
    link(page, "Who speaks for whom?").click()
    expect(page.get_by_role("row", name="Suhail Shaheen")).to_contain_text("Taliban")
    editor = page.get_by_label("SPARQL")
    editor.fill(editor.input_value() + "LIMIT 2")
    editor.press("Control+Enter")
    expect(page.get_by_role("heading", name="2 rows")).to_be_visible()
    page.goto(page.locator("#share").evaluate("link => link.href"))
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    header, first, _ = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert header == ["name", "for"]
    link(page, first[0]).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(first[0])


def test_a_download_gives_the_query_now_in_the_box(page):
    page.goto("/query?example=spokespeople")
    page.get_by_label("SPARQL").fill('SELECT ?edited { BIND("not yet run" AS ?edited) }')
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines() == ["edited", "not yet run"]


def test_a_claim_is_amended_and_rejected_and_both_are_undone(page, site, token):
    def released():
        return site.http.get("/api/v1/export?table=ledgers&exchange=Colombia").text

    page.goto("/search?q=Quiroga")
    link(page, "Swap <script>").click()
    note = page.locator(".note.release")
    expect(note.get_by_text("Correct", exact=True)).to_be_hidden()
    sign_in(page, token)
    note.get_by_text("Correct", exact=True).click()
    note.get_by_label("Number", exact=True).fill("31")
    send(note, "Save changes")
    expect(note).to_contain_text("Amended (count set to 31) by Ines")
    assert ",released,31,31," in released()
    undo(note)
    assert ",released,30,30," in released()
    note.get_by_text("Correct", exact=True).click()
    send(note, "Reject this claim")
    expect(note).to_contain_text("Rejected by Ines")
    assert ",released," not in released()
    page.goto("/corrections")
    entry = page.get_by_role("listitem").filter(has_text="Rejected")
    expect(entry).to_contain_text("Colombia freed 30 ELN prisoners")
    undo(entry)
    assert ",released,30,30," in released()


def test_two_names_are_merged_and_parted_again(page, site, token, hostile):
    page.goto(f"/id/article/{quote(hostile['id'], safe='')}")
    old_address = link(page.locator(".notes"), "Marta Salcedo").get_attribute("href")
    sign_in(page, token)
    page.get_by_text("Merge two names").click()
    page.get_by_label("This name").select_option(label="Marta Salcedo")
    page.get_by_label("is the same as").fill("Quiroga")
    expect(page.locator("#known-names option")).to_have_attribute("value", "Marta Quiroga")
    page.get_by_label("is the same as").fill("Marta Quiroga")
    send(page.locator(".toolbar"), "Merge")
    assert "marta-quiroga" in site.http.get(old_address).headers["location"]
    undo(page.locator(".toolbar"))
    assert site.http.get(old_address).status_code == 200


def test_a_handover_is_set_and_its_exchange_renamed_and_dropped(page, site, token):
    open_exchange(page, "Colombia")
    exchange, tools = page.url, page.locator(".toolbar")
    page.locator("#handovers a.number").click()
    sign_in(page, token)
    tools.get_by_text("Set its number or date").click()
    tools.get_by_label("Number", exact=True).fill("28")
    send(tools, "Save for all its reports")
    expect(page.get_by_role("heading", level=1)).to_have_text("28 handed over by Colombia")
    page.goto(exchange)
    tools.get_by_text("Rename", exact=True).click()
    tools.get_by_label("Label").fill("The bridge swap")
    send(tools, "Save the label")
    expect(page.get_by_role("heading", level=1)).to_have_text("The bridge swap")
    tools.get_by_text("Drop", exact=True).click()
    send(tools, "Drop it from the graph")
    assert site.http.get(exchange).status_code == 404
    for done in ("Dropped", "Renamed", "Set a handover to 28"):
        undo(page.get_by_role("listitem").filter(has_text=done))
    assert site.http.get(exchange).status_code == 200


def test_a_wrong_token_saves_nothing_and_keeps_the_form(page):
    page.goto("/id/article/iran-us-2016-01-17")
    sign_in(page, "wrong")
    note = page.locator(".note.release").first
    note.get_by_text("Correct", exact=True).click()
    note.get_by_label("Reason").fill("A guess")
    note.get_by_role("button", name="Reject this claim").click()
    expect(note.get_by_role("alert")).to_contain_text("the token is wrong")
    expect(note.get_by_label("Reason")).to_have_value("A guess")
    page.reload()
    expect(page.locator(".rejected")).to_have_count(0)
    assert "401" in page.faults.pop()


def test_tags_and_scripts_show_as_text_stored_or_pasted(page, hostile):
    def shows_as_text():
        expect(page.locator("main")).to_contain_text("<script>window.ran = true</script>")
        assert page.locator("main :is(script, img, [onload])").count() == 0
        assert page.evaluate("window.ran") is None

    query = quote("SELECT ?text { [] oa:exact ?text FILTER CONTAINS(?text, '</textarea>') }")
    for path in ("/", "/search?q=window", "/browse/statements?q=window", f"/query?query={query}"):
        page.goto(path)
        shows_as_text()
    open_exchange(page, "Colombia")
    shows_as_text()
    link(page, "Swap <script>").click()
    shows_as_text()
    assert page.locator(".text").all_text_contents() == hostile["text"].split("\n\n")
    page.goto("/")
    page.get_by_label("Text of the article").fill(hostile["text"])
    page.get_by_label("Published on").fill("2024-03-14")
    page.get_by_role("button", name="See what it says").click()
    expect(page.locator(".note.release")).to_contain_text("12 Mar 2024")
    shows_as_text()


@pytest.mark.slow
def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    open_exchange(page, "Afghanistan Taliban")
    paths = [page.url, link(page, "Afghanistan – Taliban talks").get_attribute("href"), "/", "/id/party/afghanistan"]
    paths += ["/id/article/gaza-2023-11-24", "/query?example=releases", "/ontology", "/exports", "/search?q=swap"]
    for path in paths:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
