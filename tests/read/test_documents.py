"""Headings of texts, and the article in a page or a Word file."""

import io
import json

import docx
import pytest
from read.forms import MARKUP, PARAGRAPHS, TEXT, TITLE, URL, page


@pytest.mark.parametrize(
    ("heading", "title", "date"),
    [
        (f"{TITLE}\n", TITLE, None),
        (f"{TITLE}\n=====\n\n", TITLE, None),
        ("Will the swap hold?\n\n", "Will the swap hold?", None),
        ("Envoy flies to the U.S.\n\n", "Envoy flies to the U.S.", None),
        ("KABUL: Sides swap captives\n\n", "KABUL: Sides swap captives", None),
        (f"Thursday, 14 March 2024\n{TITLE}\n\n", TITLE, "2024-03-14"),
        (f"{TITLE}\nBy Lena Okafor and Samir al-Haddad | March 14, 2024\n", TITLE, "2024-03-14"),
        (f"{TITLE}\nBy Lena Okafor, 14 March 2024\n\n", TITLE, "2024-03-14"),
        (f"{TITLE}\nUpdated 15 March 2024\nPublished 14 March 2024\n\n", TITLE, "2024-03-14"),
        ("---\ntitle: Swap: what we know\ndate: 14 March 2024\n---\n", "Swap: what we know", "2024-03-14"),
    ],
)
def test_a_heading_leaves_the_text(read_file, heading, title, date):
    article = read_file("a.txt", heading + TEXT).article
    assert (article.title, article.date, article.text) == (title, date, TEXT)


@pytest.mark.parametrize(
    "opening",
    [
        "By Tuesday, Colombia had freed them all.",
        "“We are free.”",
        "On 14 March 2024, the sides met.",
        "BOGOTA - The envoy said on Tuesday that the swap would go ahead as planned, whatever the rebels might ask for",
        "The envoy read this statement:",
        "Source: the envoy said that the swap would go ahead as planned.",
        "Date: the sides have yet to agree on one, the envoy said.",
    ],
)
def test_prose_is_never_taken_for_a_heading(read_file, opening):
    article = read_file("a.txt", f"{opening}\n\n{TEXT}").article
    assert (article.title, article.date, article.text) == (None, None, f"{opening}\n\n{TEXT}")


def test_a_date_line_below_a_standfirst(read_file):
    article = read_file("a.txt", f"{TITLE}\n\nThe swap took a year.\n\n14 March 2024\n\n{TEXT}").article
    assert (article.date, article.text) == ("2024-03-14", f"The swap took a year.\n\n{TEXT}")


def test_a_page_has_its_address_and_its_file_names_it(read_file):
    article = read_file("swap.html", page()).article
    assert (article.id, article.url) == ("swap", URL)


def test_the_publishers_own_day_wins_over_utc(read_file):
    linked = json.dumps({"@graph": [{"@type": "NewsArticle", "datePublished": "2024-03-15T04:30:00Z"}]})
    head = f'<script type="application/ld+json">{linked}</script>'
    assert read_file("a.html", page(head=head)).article.date == "2024-03-15"
    head += '<meta property="article:published_time" content="2024-03-14T23:30:00-05:00">'
    assert read_file("a.html", page(head=head)).article.date == "2024-03-14"


def test_a_page_without_a_date_stays_undated(read_file):
    head = '<meta property="article:modified_time" content="2025-01-01T00:00:00Z">'
    assert read_file("a.html", page(head=head)).article.date is None


def test_paragraphs_above_a_paywall_are_kept(read_file):
    first, *rest = (f'<div class="part"><p class="copy">{paragraph}</p></div>' for paragraph in PARAGRAPHS)
    assert read_file("a.html", page(f'<div class="teaser">{first}</div>{"".join(rest)}')).article.text == TEXT


def test_a_link_in_a_sentence_stays_and_a_box_of_teasers_goes(read_file):
    body = MARKUP.replace("Cuba", '<a class="related" href="/cuba">Cuba</a>')
    body += '<div class="related-stories"><p>Chile freed 8 prisoners.</p></div>'
    assert read_file("a.html", page(body)).article.text == TEXT


def test_a_declared_legacy_encoding(read_file):
    markup = page(f"<p>{PARAGRAPHS[0]} The envoy was Łukasz Wróbel.</p>", head='<meta charset="iso-8859-2">')
    assert "Łukasz Wróbel" in read_file("a.html", markup.encode("iso-8859-2")).article.text


def test_word_reads_tracked_changes_as_accepted_and_drops_captions(read_file):
    document = docx.Document()
    document.add_heading("It is done.", 0)
    paragraph = document.add_paragraph("Colombia freed ")
    for change, number in (("del", "13"), ("ins", "30")):
        tracked = docx.oxml.OxmlElement(f"w:{change}")
        tracked.append(paragraph.add_run(number).element)
        paragraph._p.append(tracked)
    paragraph.add_run(" prisoners.")
    document.add_paragraph("Peru freed 99 prisoners in 2019.", "Caption")
    document.save(output := io.BytesIO())
    article = read_file("a.docx", output.getvalue()).article
    assert (article.title, article.text) == ("It is done.", "Colombia freed 30 prisoners.")
