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
from kg.read.text.wrapping import ends_sentence, joint

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_PARAGRAPH = re.compile(r"""^(?![\w -]{1,40}[:=])[^\s#-].{40,}[.!?]["”]?$""", re.MULTILINE)
_KEY_AND_VALUE = re.compile(r"^([\w -]{1,40})[:=][ \t]*(.*)$", re.MULTILINE)


def read_text(file: File) -> Draft:
    return take_heading(_with_front_matter(file))


def read_markdown(file: File) -> Draft:
    from markdown_it import MarkdownIt

    from kg.read.formats.markup import fragment_text

    draft = _with_front_matter(file)
    # News has no code, so an indented paragraph is only indented, and ``this'' is a quotation.
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable(["code", "backticks"])
    if not draft.title and (heading := re.match(r"\s*# +(.+)", draft.text)):
        draft = replace(draft, title=clean(fragment_text(markdown.render(heading[0]))))
    draft = take_heading(replace(draft, text=fragment_text(markdown.render(draft.text))))
    return replace(draft, text="\n\n".join(map(_flow, draft.text.split("\n\n"))))


def _flow(paragraph: str) -> str:
    """In Markdown a line break is a space, however uneven the lines are once their links are gone."""
    return "".join(line + ("\n" if ends_sentence(line) else joint(line)) for line in paragraph.split("\n")).strip()


def _with_front_matter(file: File) -> Draft:
    text = as_text(file.stream, file.charset).read(2 * MAX_CHARACTERS + 1)
    if len(text) > 2 * MAX_CHARACTERS:
        raise too_long()
    text = re.sub(r"\r\r?\n?" if "\n" in text else "\r", "\n", text).replace("\0", "")
    match = _FRONT_MATTER.match(text)
    # Rules above and below a paragraph look like the fences of front matter.
    if not match or _PARAGRAPH.search(match[2]) or not (record := _front_matter(match[1], match[2])):
        return Draft(where=file.where, text=text)
    return replace(Fields(file.columns).draft(record.items(), file.where), text=text[match.end() :])


def _front_matter(fence: str, source: str) -> dict[str, object]:
    import yaml

    # BaseLoader leaves values as they are written, so that a time zone cannot move a date. Aliases can multiply.
    with suppress(yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        if not re.search(r"[\s\[,]\*\w", source):
            record = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
            if isinstance(record, dict):
                return record
    # A headline with a colon in it is not valid YAML, but it is what people write.
    return {key: value.strip().strip("\"'") for key, value in _KEY_AND_VALUE.findall(source)}
