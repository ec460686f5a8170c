"""The exports from the command line and over HTTP."""

import pytest
from support import kg

from kg.export.options import FORMATS


@pytest.mark.parametrize(
    ("options", "query", "filename"),
    [
        (["--table", "releases", "--party", "ELN"], "table=releases&party=ELN&since=", "parley-releases.csv"),
        (["--format", "nquads", "--no-full-text"], "format=nquads&full_text=false", "parley.nq"),
    ],
)
def test_a_download_is_the_file_that_the_command_writes(http, built, tmp_path, options, query, filename):
    assert kg("export", "--store", built, "-o", tmp_path / "out", *options).returncode == 0
    download = http.get(f"/api/v1/export?{query}")
    assert download.content == (tmp_path / "out").read_bytes()
    assert b"Colombia freed 30" in download.content
    assert b"articleBody" not in download.content
    assert filename in download.headers["content-disposition"]
    assert download.headers["transfer-encoding"] == "chunked"


def test_each_format_has_its_media_type(http):
    for name, format in FORMATS.items():
        answer = http.get("/api/v1/export", params={"format": name, "table": "roles" if name == "csv" else ""})
        assert answer.headers["content-type"].startswith(format.media_type)


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("format=csv", 400, "one table"),
        ("since=soon", 400, "since"),
        ("partie=eln", 400, "partie"),
        ("party=Atlantis", 404, "Atlantis"),
    ],
)
def test_a_faulty_request_is_a_problem_document_and_holds_no_place(http, query, status, cause):
    for _ in range(10):
        answer = http.get(f"/api/v1/export?{query}")
        assert answer.status_code == status
        assert cause in answer.json()["detail"]
