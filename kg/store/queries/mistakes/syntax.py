"""Says in plain words why the parser refused a query."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise, takewhile

from kg.store.queries.mistakes.pointing import Mistake, short, suggestion
from kg.store.queries.mistakes.probing import UNSPACED, Parser, accepted
from kg.store.queries.mistakes.repairs import is_keyword, repairable_mistake
from kg.store.queries.mistakes.tokens import Token, declared_prefixes, tokenize

_CURLY = re.compile("[\u2018-\u201f«»]")
_AGGREGATES = ("COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT")
_CLOSING = {"{": "}", "(": ")", "[": "]"}
# Oxigraph's words for a rule that well-formed text breaks. It lists them among the signs that it expected.
_BROKEN_RULE = re.compile(r"(?:expected (?:one of )?|, )([A-Z][A-Za-z]* [A-Za-z*][A-Za-z* ]{15,})")
_UNGROUPED = "The SELECT contains a variable that is unbound"


def explain(query: str, error: SyntaxError, prefixes: Iterable[str], syntax_error: Parser) -> str:
    """The mistake and its place, or the parser's own message where no better one is found."""
    tokens = tokenize(query)
    if not tokens:
        return str(error)
    if rule := _BROKEN_RULE.search(str(error)):
        mistake = _ungrouped(tokens) if rule[1] == _UNGROUPED else None
        return mistake.shown_in(query) if mistake else rule[1]
    stop = accepted([token.text for token in tokens], syntax_error)
    # The parser reads on through text that is never closed.
    stop = next((index for index, token in enumerate(tokens[:stop]) if token.kind == "unclosed"), stop)
    if spaced := _space_before_bracket(tokens[: stop + 1]):
        return spaced.shown_in(query)
    if stop == len(tokens):
        return _early_end(tokens).shown_in(query)
    mistake = (
        _curly_quote(tokens, stop)
        or _unknown_prefix(tokens[stop], {"_", *prefixes, *declared_prefixes(tokens)})
        or repairable_mistake(tokens, stop, syntax_error)
        or _unpaired(tokens, stop)
        or Mistake(tokens[stop].start, _unexpected(tokens[stop]))
    )
    return mistake.shown_in(query)


def _space_before_bracket(tokens: list[Token]) -> Mistake | None:
    for word, bracket in pairwise(tokens):
        if word.keyword in UNSPACED and bracket.text == "(" and word.end < bracket.start:
            return Mistake(word.end, f"leave out the space between {word.text} and its bracket.")
    return None


def _curly_quote(tokens: list[Token], stop: int) -> Mistake | None:
    token = tokens[stop]
    suspects = [token] if token.kind in ("sign", "unclosed") else []
    # Text that a curly quote was meant to close runs on to the next straight one.
    if stop and tokens[stop - 1].kind == "text" and tokens[stop - 1].end == token.start and token.kind != "sign":
        suspects.insert(0, tokens[stop - 1])
    for suspect in suspects:
        if quote := _CURLY.search(suspect.text):
            return Mistake(suspect.start + quote.start(), f'{quote[0]} is a curly quote. Use a straight one: "')
    return None


def _unknown_prefix(token: Token, known: set[str]) -> Mistake | None:
    prefix = token.text.partition(":")[0]
    if token.kind != "name" or prefix in known:
        return None
    if prefix in ("http", "https"):
        return Mistake(token.start, "an address needs angle brackets: <https://…>.")
    advice = suggestion(prefix, known, "{}:") or f" Declare it first: PREFIX {short(prefix)}: <…>"
    return Mistake(token.start, f"the prefix {short(prefix)}: is unknown.{advice}")


def _still_open(tokens: list[Token]) -> list[Token]:
    opened = []
    for token in tokens:
        if token.text in _CLOSING:
            opened.append(token)
        elif token.text in _CLOSING.values() and opened:
            opened.pop()
    return opened


def _never_closed(bracket: Token) -> Mistake:
    return Mistake(bracket.start, f"this {bracket.text} is never closed: a {_CLOSING[bracket.text]} is missing.")


def _early_end(tokens: list[Token]) -> Mistake:
    opened = _still_open(tokens)
    return _never_closed(opened[-1]) if opened else Mistake(tokens[-1].end, "the query ends before it is complete.")


def _unpaired(tokens: list[Token], stop: int) -> Mistake | None:
    token = tokens[stop]
    if token.text not in _CLOSING.values():
        return None
    opened = _still_open(tokens[:stop])
    if not opened:
        return Mistake(token.start, f"this {token.text} closes nothing.")
    if _CLOSING[opened[-1].text] != token.text:
        return _never_closed(opened[-1])
    return Mistake(token.start, f"something is missing or not allowed before this {token.text}.")


def _unexpected(token: Token) -> str:
    if token.kind == "unclosed":
        return "this quote is never closed."
    if token.keyword in _AGGREGATES:
        return f"{token.text} is not expected here. In SELECT it needs brackets and a name: ({token.text}(?x) AS ?n)."
    if token.kind == "word" and not is_keyword(token):
        return f"{short(token.text)} is not expected here. Text needs quotes, a variable a ?, and a term its prefix."
    if token.kind == "sign" and not token.text.isprintable():
        name = unicodedata.name(token.text, f"U+{ord(token.text):04X}")
        return f"here is an invisible character ({name}). Put a plain space in its place."
    return f"{short(token.text)} is not expected here."


def _ungrouped(tokens: list[Token]) -> Mistake | None:
    keywords = [token.keyword for token in tokens]
    if keywords.count("SELECT") != 1:
        return None
    grouping = tokens[keywords.index("GROUP") :] if "GROUP" in keywords else []
    grouping = list(takewhile(lambda token: token.keyword not in ("HAVING", "ORDER"), grouping))
    grouped = {token.text[1:] for token in grouping if token.kind == "variable"}
    depth = 0
    for token in takewhile(lambda token: token.text != "{", tokens):
        depth += (token.text == "(") - (token.text == ")")
        if token.kind == "variable" and depth == 0 and token.text[1:] not in grouped:
            message = f"{short(token.text)} is selected but not grouped. Add it to GROUP BY, or aggregate it."
            return Mistake(token.start, message)
    return None
