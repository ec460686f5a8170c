"""Telling a file's format: by its first bytes where they are decisive, since names are often wrong."""

import json
import re
from pathlib import PurePosixPath

from kg.read.draft import File
from kg.read.formats.fields import Fields
from kg.read.problem import NotAnArticle
from kg.read.text.charset import EncodingError, head_text

_SIGNATURES = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"PK\x05\x06": "zip", b"%PDF-": "pdf", b"WARC/": "warc"}
_UNREAD = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as docx or xlsx, with no password",
    rb"\{\\rtf": "an RTF file: save it as docx or as text",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]": "an archive that is not gzip or zip",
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
_BY_SUFFIX = {suffix: format for format, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_MEDIA_TYPE = {"text/html": "page", "text/markdown": "markdown", "text/csv": "table", "text/plain": "text"}
_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE (?!html)[^>\[]*(?:\[.*?\]\s*)?>)*+"
_FEED = re.compile(rf"{_PROLOGUE}<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]", re.DOTALL)
_PAGE = re.compile(rf"{_PROLOGUE}<(?:!doctype html|html|head|body|meta|article|div|p|h1)[\s>]", re.DOTALL | re.I)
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
    for pattern, description in _UNREAD.items():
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
    if suffix and not named and not file.chosen and not _PAGE.match(text):
        raise NotAnArticle(f"{suffix} is not a format of articles; name the file itself to read it as text")
    return _text_format(text, named, file)


def _is_binary(text: str) -> bool:
    return len(_CONTROL_CHARACTER.findall(text)) > 2 + len(text) // 50


def _suffix(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return suffix if re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{0,7}", suffix) else ""


def _text_format(text: str, named: str | None, file: File) -> str:
    if _FEED.match(text):
        return "feed"
    if named != "markdown" and _PAGE.match(text):
        return "page"
    if named in ("json", "jsonl") or _JSON.match(text):
        return "jsonl" if _is_json_lines(text, named) else "json"
    if named == "feed" or (not named and text.startswith("<?xml")):
        raise NotAnArticle("XML that is neither RSS nor Atom")
    if named in (None, "text") and _is_header(text.splitlines()[0] if text else "", file):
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
