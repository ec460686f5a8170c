"""Cuts a query into tokens, however malformed it is."""

import re
from dataclasses import dataclass
from itertools import islice

MAX_TOKENS = 5_000
_LETTER = r"[\w\u00b7\u0300-\u036f]"
_LOCAL = rf"(?:{_LETTER}|[:%-]|\\[^\s])"
_LANGUAGE = r"(?:@[A-Za-z0-9-]++)?"
_PATTERNS = {
    "comment": r"#[^\r\n]*+",
    "text": "|".join(
        rf"{quote}{{3}}(?:[^{quote}\\]|\\[\s\S]|{quote}(?!{quote}{{2}}))*+{quote}{{3}}{_LANGUAGE}"
        rf"|(?!{quote}{{3}}){quote}(?:[^{quote}\\\r\n]|\\.)*+{quote}{_LANGUAGE}"
        for quote in "\"'"
    ),
    "unclosed": r"""(?:"{3}|'{3})[\s\S]*+|["'][^\r\n]*+""",
    # In `?a<3&&?b>2` the brackets are comparisons.
    "iri": r"""<(?![?$\d][^<>\s&]*+&&)[^<>"{}|\s]*+>""",
    "variable": rf"[?$]{_LETTER}++",
    "number": r"[+-]?(?:[0-9]*+\.[0-9]++|[0-9]++\.(?=[eE][+-]?[0-9])|[0-9]++)(?:[eE][+-]?[0-9]++)?",
    "name": rf"(?:{_LETTER}(?:{_LETTER}|[.-]){{0,100}}+)?:(?:\.*+{_LOCAL})*+",
    "word": rf"{_LETTER}++",
    "sign": r"<<\(|\)>>|<<|>>|\{\||\|\}|\^\^|&&|\|\||[<>!]=|[^ \t\r\n]",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind == "word" else ""


def tokenize(query: str) -> list[Token]:
    """The tokens without the comments, or none if there are too many to look through quickly."""
    matches = list(islice(_TOKEN.finditer(query), MAX_TOKENS + 1))
    if len(matches) > MAX_TOKENS:
        return []
    return [Token(str(match.lastgroup), match[0], match.start()) for match in matches if match.lastgroup != "comment"]


def declared_prefixes(tokens: list[Token]) -> dict[str, str]:
    return {
        name.text.removesuffix(":"): iri.text[1:-1]
        for keyword, name, iri in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if keyword.keyword == "PREFIX" and name.kind == "name"
    }
