"""The chart's steps and the marks in an article, on made-up records."""

from unittest.mock import Mock

from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from kg.records import Article, Claims, Evidence, Release, Status
from kg.records.progress import Bounds, Counts, Progress
from kg.store.views.articles import LinkedArticle
from kg_api.pages.annotation import paragraphs
from kg_api.pages.chart import charts
from kg_api.pages.rendering import _templates

TEXT = "Peru freed 30 men. It kept 4.\n\nOthers wait.\nSo it goes."


def progress(day, released, agreed=100):
    bounds = (None if count is None else Bounds(count, count) for count in (released, agreed))
    return Progress(day, {"a": Counts(*bounds)})


def test_a_step_stands_for_each_change_and_is_drawn_to_scale_in_days_and_people():
    counts = {"2024-01-01": None, "2024-01-02": 25, "2024-01-03": 25, "2024-01-05": 50, None: 100}
    chart = charts([progress(day, count) for day, count in counts.items()])["a"]
    first, second, third, undated = chart.steps
    full = chart.baseline - first.target
    assert [(chart.baseline - step.sure) / full for step in chart.steps] == [0, 0.25, 0.5, 1]
    assert second.right - second.left == 3 * (first.right - first.left)
    assert second.right == third.left < third.right < undated.left
    assert [tick.text for tick in chart.ticks] == ["1 Jan", "2024", "2 Jan", "5 Jan", "All", "reports"]


def test_crowded_steps_all_stay_and_a_table_lists_them():
    days = [progress(f"2024-01-{day:02}", 10 + day) for day in range(1, 11)]
    chart = charts([*days, progress("2024-12-01", 90)])["a"]
    assert len(chart.steps) == 11
    assert [label.text for label in chart.labels.values()] == ["90", "20"]
    assert [tick.text for tick in chart.ticks] == ["1 Jan", "2024", "1 Dec"]
    macros = _templates.get_template("parts/chart.html").make_module({"site": Mock()})
    drawn = macros.chart(chart, Mock(id="x"), Mock(by_id="a"))
    assert html.fromstring(str(drawn)).xpath("//td[2]/a/text()") == [*map(str, range(11, 21)), "90"]


def test_a_lone_figure_gets_no_chart():
    assert charts([progress("2024-01-01", 3, agreed=None)]) == {"a": None}


def test_a_text_without_paragraphs_is_cut_between_sentences_but_never_within_a_claim():
    text = "Peru freed the U.S. Navy men on Monday. " * 40
    quoted = Evidence(280, 400, text[280:400])
    claim = Release(id="a", evidence=quoted, words="freed", rule="", status=Status.COMPLETED)
    found = list(paragraphs(LinkedArticle(Article(text=text), Claims(releases=(claim,))), None, (), full_text=True))
    pieces = ["".join(run.text for _, runs in each.stretches for run in runs) for each in found]
    assert [piece.count("Peru") for piece in pieces] == [16, 8, 8, 8]
    assert all(piece.startswith("Peru") for piece in pieces)
    assert [each.claims for each in found] == [[claim], [], [], []]


@st.composite
def passages(draw):
    start, end = sorted(draw(st.sets(st.integers(0, len(TEXT)), min_size=2, max_size=2)))
    return Evidence(start, end, TEXT[start:end])


@given(st.lists(passages(), max_size=5), st.lists(passages(), max_size=2))
def test_overlapping_passages_lose_no_text_and_no_claim(evidence, unread):
    claims = [
        Release(id=str(number), evidence=each, words=each.text[1:6], rule="", status=Status.COMPLETED)
        for number, each in enumerate(evidence)
    ]
    linked = LinkedArticle(Article(text=TEXT), Claims(releases=tuple(claims), unread=tuple(unread)))
    found = list(paragraphs(linked, next(iter(evidence), None), (), full_text=True))
    stretches = [(focused, "".join(run.text for run in runs)) for each in found for focused, runs in each.stretches]
    assert "".join(text for _, text in stretches).replace("\n", "") == TEXT.replace("\n", "")
    assert [text for focused, text in stretches if focused] == [each.text for each in evidence[:1]]
    assert sorted(claim.id for each in found for claim in each.claims) == [claim.id for claim in claims]


def test_the_table_lists_a_step_that_takes_a_figure_back():
    chart = charts([progress("2024-01-01", 5), progress("2024-01-05", None), progress("2024-01-09", 7)])["a"]
    macros = _templates.get_template("parts/chart.html").make_module({"site": Mock()})
    drawn = html.fromstring(str(macros.chart(chart, Mock(id="x"), Mock(by_id="a"))))
    assert [cell.text_content() for cell in drawn.xpath("//td[2]")] == ["5", "–", "7"]
