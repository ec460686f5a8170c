"""Headings of texts, and the article in a Word file."""

import io

import docx
import pytest
from read.forms import PARAGRAPHS, TEXT, TITLE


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
        (f"{TITLE}\nBy Lena Okafor on March 14, 2024\n\n", TITLE, "2024-03-14"),
        (f"{TITLE}\nPublished: March 14, 2024 | Updated: March 16, 2024\n\n", TITLE, "2024-03-14"),
        (f"{TITLE}\nMarch 14, 20245:32 PM GMT+1Updated 2 years ago\n\n", TITLE, "2024-03-14"),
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


def test_a_date_line_below_a_bare_name(read_file):
    article = read_file("a.txt", f"{TITLE}\nLena Okafor\nAndes Wire\nMarch 14, 2024\n\n{TEXT}").article
    assert (article.date, article.text) == ("2024-03-14", f"Lena Okafor\nAndes Wire\n\n{TEXT}")


def test_a_date_that_wrapping_left_alone_on_a_line_is_prose(read_file):
    article = read_file("a.txt", f"{TITLE}\n\nThe truce was signed in Havana on\n14 June 2023\nand it holds.").article
    assert (article.date, "14 June 2023" in article.text) == (None, True)


def test_a_hyphen_before_a_word_survives_wrapping(read_file):
    assert (
        read_file("a.txt", "The Cuban-\nled talks are continu-\ning.").article.text
        == "The Cuban-led talks are continuing."
    )


def test_a_paragraph_between_rules_is_no_front_matter(read_file):
    assert TEXT in read_file("a.txt", f"---\nSwap: what we know\n\n{TEXT}\n\n---\nEnds.").article.text


@pytest.mark.parametrize(
    ("opening", "publisher"),
    [("BOGOTA, March 14. /Andes/. The", "Andes"), ("ELN (National Liberation Army) - which is old - and the", None)],
)
def test_the_agency_of_a_dateline(read_file, opening, publisher):
    assert read_file("a.txt", f"{opening} army met.").article.publisher == publisher


def test_word_with_a_cover_sheet(read_file):
    document = docx.Document()
    for row, cells in zip(document.add_table(2, 2).rows, [("Date", "14 March 2024"), ("Source:", "Desk")], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.add_heading(TITLE, 1)
    document.add_paragraph(PARAGRAPHS[0])
    document.save(output := io.BytesIO())
    article = read_file("a.docx", output.getvalue()).article
    assert (article.title, article.date, article.publisher, article.text) == (
        TITLE,
        "2024-03-14",
        "Desk",
        PARAGRAPHS[0],
    )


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
