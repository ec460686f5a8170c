"""Whatever its form, the same article gives the same facts."""

import gzip
import json

import pytest
from read.forms import DATE, PUBLISHER, RECORD, SAME_FACTS, SAME_TEXT, TEXT, TITLE, as_bytes, packed
from support import SHARED, needs_shared

from kg import Article, extract_claims

LOOSE = ("id", "evidence", "confidence", "exchange")


def facts(source):
    """The claims without what depends on the place and punctuation of their sentences."""
    (said,) = extract_claims(source)
    kinds = {kind: claims for kind, claims in said.items() if kind not in ("id", "parties")}
    return {
        kind: [{key: value for key, value in claim.items() if key not in LOOSE} for claim in claims]
        for kind, claims in kinds.items()
    }


@pytest.fixture(scope="module")
def expected():
    found = facts(Article(**RECORD))
    assert {release["count"] for release in found["releases"]} >= {12, 30, 45}
    assert "Inés Muñoz" in {statement["speaker"] for statement in found["statements"]}
    return found


@pytest.mark.parametrize("name", SAME_TEXT)
def test_every_form_gives_the_same_article_bare_or_packed(read_file, name):
    for file_name, data in packed(name, SAME_TEXT[name]).items():
        article = read_file(file_name, data).article
        assert (article.title, article.date, article.publisher, article.text) == (TITLE, DATE, PUBLISHER, TEXT)


# Claims depend on the article alone, so one form stands for all that give the same article.
@pytest.mark.parametrize("name", ["page.html", *SAME_FACTS])
def test_every_form_gives_the_same_claims(save, expected, name):
    assert facts(save(name, as_bytes((SAME_TEXT | SAME_FACTS)[name]))) == expected


@needs_shared
def test_real_pages(reading):
    found = wanted = other_titles = 0
    for line in (SHARED / "intake/pages.expected.jsonl").read_text("utf-8").splitlines():
        page = json.loads(line)
        article = reading(SHARED / "intake/pages" / page["file"]).article
        assert article.date == page["date"]
        other_titles += article.title != " ".join(page["title"].split())
        text = " ".join(article.text.split())
        found += sum(" ".join(paragraph.split()) in text for paragraph in page["paragraphs"])
        wanted += len(page["paragraphs"])
    assert found >= 0.95 * wanted
    assert other_titles <= 1  # For one page the expected title is a rewording of the headline that it shows.


@needs_shared
def test_real_feeds(reading):
    feeds = reading(SHARED / "intake/feeds")
    assert len(feeds.articles) == 87
    assert all(article.title and article.date and article.url for article in feeds.articles)
    assert {problem.cause for problem in feeds.problems} == {"not English (it looks like 'de')"}


@needs_shared
def test_the_corpus_keeps_its_articles_and_ids(reading):
    path = SHARED / "corpus/topical.jsonl.gz"
    with gzip.open(path) as lines:
        assert [article.id for article in reading(path).articles] == [json.loads(line)["id"] for line in lines]
