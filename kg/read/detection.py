"""Telling a file's format. Names are often wrong, so the first bytes count for more."""

import json
import re
from pathlib import PurePosixPath

from kg.read.draft import File
from kg.read.formats.fields import Fields
from kg.read.problem import NotAnArticle
from kg.read.text.charset import EncodingError, head_text

_SIGNATURES = {
    b"\x1f\x8b": "gzip",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
    b"%PDF-": "pdf",
    b"WARC/": "warc",
}
_OLD_OFFICE = "an old or password-protected Office file: save it as docx or xlsx, with no password"
_UNSUPPORTED = {
    rb"\xd0\xcf\x11\xe0": _OLD_OFFICE,
    rb"\{\\rtf": "an RTF file: save it as docx or as text",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "an archive that is not gzip or zip",
    rb"\x28\xb5\x2f\xfd|.{257}ustar[\0 ]": "an archive that is not gzip or zip",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "a binary file (an image)",
}
_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown",
    "page": ".html .htm .xhtml .shtml",
    "mhtml": ".mhtml .mht",
    "json": ".json",
    "jsonl": ".jsonl .ndjson",
    "table": ".csv .tsv .tab",
    "feed": ".rss .atom .rdf .xml",
    "pdf": ".pdf",
    "zip": ".zip .docx .xlsx .xlsm",
    "warc": ".warc .wet",
}
_BY_SUFFIX = {suffix: name for name, known in _SUFFIXES.items() for suffix in known.split()}
_BY_MEDIA_TYPE = {
    "text/html": "page",
    "text/markdown": "markdown",
    "text/csv": "table",
    "text/plain": "text",
}
_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE (?!html)[^>\[]*(?:\[.*?\]\s*)?>)*+"
_FEED = re.compile(rf"{_PROLOGUE}<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]", re.DOTALL)
_PAGE = re.compile(
    rf"{_PROLOGUE}<(?:!doctype html|html|head|body|meta|article|div|p|h1)[\s>]",
    re.DOTALL | re.IGNORECASE,
)
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')


def stem(name: str) -> str:
    """A file's name without its suffix. The ".03" of "report 2020.09.03" is none."""
    return name.removesuffix(_suffix(name))


def detect(file: File) -> str:
    head = file.stream.peek()
    for signature, format in _SIGNATURES.items():
        if head.startswith(signature):
            return format
    for pattern, description in _UNSUPPORTED.items():
        if re.match(pattern, head, re.DOTALL):
            raise NotAnArticle(description)
    if not head:
        raise NotAnArticle("the file is empty")
    suffix = _suffix(file.name).lower()
    named = _BY_SUFFIX.get(suffix) or _BY_MEDIA_TYPE.get(file.media_type)
    try:
        text = head_text(file.stream, file.charset).lstrip()
    except EncodingError:
        text = head.decode("ascii", "replace").lstrip()  # Enough to tell the format.
    if named in ("pdf", "zip", "warc") and not _PAGE.match(text):
        return named  # Its reader says how it is broken.
    if _is_binary(text):
        raise NotAnArticle("a binary file")
    has_unknown_suffix = suffix and not named
    if has_unknown_suffix and not file.named_by_user and not _PAGE.match(text):
        advice = "name the file itself to read it as text"
        raise NotAnArticle(f"{suffix} is not a format of articles; {advice}")
    return _text_format(text, named, file)


def _is_binary(text: str) -> bool:
    return len(_CONTROL_CHARACTER.findall(text)) > 2 + len(text) // 50


def _suffix(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return suffix if re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{0,7}", suffix) else ""


def _text_format(text: str, named: str | None, file: File) -> str:
    """`named` is the format that the suffix or the media type gives."""
    if _FEED.match(text):
        return "feed"
    if named != "markdown" and _PAGE.match(text):
        return "page"
    if named in ("json", "jsonl") or _JSON.match(text):
        return "jsonl" if _is_json_lines(text, named) else "json"
    if named == "feed" or (not named and text.startswith("<?xml")):
        raise NotAnArticle("XML that is neither RSS nor Atom")
    if named in (None, "text") and text and _is_header(text.splitlines()[0], file):
        return "table"
    return named or ("markdown" if text.startswith("# ") else "text")


def _is_json_lines(text: str, named: str | None) -> bool:
    if re.match(r"\[\s*[{\]]|\{\s*\n", text):
        return False
    first, _, rest = text.partition("\n")
    try:
        return named == "jsonl" or (isinstance(json.loads(first), dict) and bool(rest.strip()))
    except (ValueError, RecursionError):
        return rest.startswith('{"')


def _is_header(line: str, file: File) -> bool:
    names = re.split(r"[,;\t|]", line)
    known = Fields(file.columns).recognised(names)
    return "text" in known and len(known) > 1 and all(len(name.split()) < 5 for name in names)
