"""Arbitrary text neither crashes the readers or the extractors nor moves an offset."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from read.forms import TEXT

from kg import Article, InputError
from kg.extract import Extractor
from kg.read import normalise, read

EXTRACTOR = Extractor()
PIECES = [
    *TEXT.split(),
    *("said", "told", "denied", "refused to", "not", "if", "swapped", "for", "held", "hostages", "and", "of"),
    *("Mr.", "Dr.", "U.S.", "1,000", "two dozen", "'s", "who"),
    *"\"'“”‘’«»()[],.;:-—@#\\\n\r\t\xa0\u200b\u0301🕊",
    *("\n\n", "``", "''", "Ã©", "&amp;", "9" * 30, "31 February", "last year", "KABUL (Wire) -"),
]
pieces = st.sampled_from(PIECES) | st.text(max_size=4)
soup = st.lists(st.tuples(pieces, st.sampled_from([" ", " ", " ", ""])).map("".join), max_size=80).map("".join)


@st.composite
def damaged_news(draw):
    """Real sentences reach rules that random words do not."""
    text = TEXT
    for _ in range(draw(st.integers(1, 10))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces) + text[at + draw(st.integers(0, 12)) :]
    return text


texts = st.text() | soup | damaged_news()


@settings(max_examples=100)
@given(texts, st.sampled_from([None, "2024", "2024-03", "2024-02-29", "0001-01-01", "9999-12-31"]))
def test_every_offset_is_right(text, date):
    article = normalise(Article(text=f"{text} .", date=date))
    claims = EXTRACTOR.claims(article)
    for evidence in (*(claim.evidence for claim in claims), *claims.unread):
        assert 0 <= evidence.start < evidence.end <= len(article.text)
        assert article.text[evidence.start : evidence.end] == evidence.text


@settings(max_examples=200)
@given(texts, soup)
def test_normalising_twice_changes_nothing(text, title):
    with suppress(InputError):
        once = normalise(Article(text=text, title=title))
        assert normalise(once) == once


@settings(max_examples=150)
@given(text=texts, suffix=st.sampled_from(["txt", "md", "csv", "json", "jsonl", "html"]))
def test_a_reader_gives_articles_or_named_causes(tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    path.write_text(text, "utf-8")
    items = list(read(path))
    assert items
    assert not any("a damaged file" in getattr(item, "cause", "") for item in items)
