"""A parser for each format, which makes drafts of articles.

To add a format, list its parser here, and let `kg/read/detection.py` recognise it.
"""

import warnings
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, cast

from kg.read.draft import File

# Importing trafilatura makes urllib3 warn about a kind of proxy that reading a page never uses.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

# Named rather than imported, because their libraries take seconds to load.
ONE_ARTICLE = {
    "text": "plain:read_text",
    "markdown": "plain:read_markdown",
    "page": "page:read_page",
    "mhtml": "page:read_mhtml",
    "pdf": "pdf:read_pdf",
    "docx": "docx:read_docx",
}
MANY_ARTICLES = {
    "json": "json_values:read_json",
    "jsonl": "json_records:read_json_lines",
    "table": "delimited:read_delimited",
    "xlsx": "workbook:read_workbook",
    "feed": "feed:read_feed",
}


def parser_for(format: str) -> Callable[[File], Any]:
    name = (ONE_ARTICLE | MANY_ARTICLES)[format]
    return cast(Callable[[File], Any], resolve_name(f"{__name__}.{name}"))
