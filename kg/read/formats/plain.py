"""Text and Markdown."""

import re
import tomllib
from contextlib import suppress
from dataclasses import replace

from kg.read.draft import Draft, File
from kg.read.formats.fields import Fields
from kg.read.limits import MAX_CHARACTERS, too_long
from kg.read.text.charset import as_text
from kg.read.text.heading import take_heading
from kg.read.text.normalise import clean
from kg.read.text.wrapping import ends_sentence, separator_after

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)
_PARAGRAPH = re.compile(r"""^(?![\w -]{1,40}[:=])[^\s#-].{40,}[.!?]["”]?$""", re.MULTILINE)
_KEY_AND_VALUE = re.compile(r"^([\w -]{1,40})[:=][ \t]*(.*)$", re.MULTILINE)


def read_text(file: File) -> Draft:
    return take_heading(_with_front_matter(file))


def read_markdown(file: File) -> Draft:
    from markdown_it import MarkdownIt

    from kg.read.formats.markup import fragment_text

    draft = _with_front_matter(file)
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    # News has no code, so an indented paragraph is only indented, and ``this'' is a quotation.
    markdown.disable(["code", "backticks"])
    heading = re.match(r"\s*# +(.+)", draft.text)
    if heading and not draft.title:
        draft = replace(draft, title=clean(fragment_text(markdown.render(heading[0]))))
    draft = take_heading(replace(draft, text=fragment_text(markdown.render(draft.text))))
    return replace(draft, text="\n\n".join(map(_join_lines, draft.text.split("\n\n"))))


def _join_lines(paragraph: str) -> str:
    """In Markdown a line break within a sentence is a space, whatever the length of the line."""
    parts = []
    for line in paragraph.split("\n"):
        parts += [line, "\n" if ends_sentence(line) else separator_after(line)]
    return "".join(parts).strip()


def _with_front_matter(file: File) -> Draft:
    text = as_text(file.stream, file.charset).read(2 * MAX_CHARACTERS + 1)
    if len(text) > 2 * MAX_CHARACTERS:
        raise too_long()
    line_break = r"\r\r?\n?" if "\n" in text else "\r"
    text = re.sub(line_break, "\n", text).replace("\0", "")
    match = _FRONT_MATTER.match(text)
    # Rules above and below a paragraph look like the fences of front matter.
    if match and not _PARAGRAPH.search(match[2]):
        record = _front_matter(match[1], match[2])
        if record:
            draft = Fields(file.columns).draft(record.items(), file.where)
            return replace(draft, text=text[match.end() :])
    return Draft(where=file.where, text=text)


def _front_matter(fence: str, source: str) -> dict[str, object]:
    import yaml

    # YAML's aliases can make a short text expand without bounds.
    has_alias = re.search(r"[\s\[,]\*\w", source)
    if not has_alias:
        with suppress(yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
            # BaseLoader leaves values as they are written, so that a time zone cannot move a date.
            record = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
            if isinstance(record, dict):
                return record
    # A headline with a colon in it is not valid YAML, but it is what people write.
    return {key: value.strip().strip("\"'") for key, value in _KEY_AND_VALUE.findall(source)}
