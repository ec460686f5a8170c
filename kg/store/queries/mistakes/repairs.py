"""Tries small changes where the parser stopped, and names the one that takes it furthest."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from kg.store.queries.mistakes.pointing import Mistake, near_matches, short
from kg.store.queries.mistakes.probing import Parser, accepted
from kg.store.queries.mistakes.tokens import Token

_KEYWORDS = """
    BASE PREFIX SELECT DISTINCT REDUCED AS CONSTRUCT DESCRIBE ASK FROM NAMED WHERE GROUP BY HAVING ORDER ASC DESC
    LIMIT OFFSET VALUES UNDEF OPTIONAL GRAPH BIND MINUS UNION FILTER NOT IN EXISTS SEPARATOR true false
    COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT STR LANG LANGMATCHES DATATYPE BOUND IRI URI BNODE RAND ABS CEIL FLOOR
    ROUND CONCAT SUBSTR STRLEN REPLACE UCASE LCASE ENCODE_FOR_URI CONTAINS STRSTARTS STRENDS STRBEFORE STRAFTER
    YEAR MONTH DAY HOURS MINUTES SECONDS TIMEZONE TZ NOW UUID STRUUID MD5 SHA1 SHA256 SHA384 SHA512 COALESCE IF
    STRLANG STRDT sameTerm isIRI isURI isBLANK isLITERAL isNUMERIC REGEX
"""
UPDATES = ("INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "COPY", "MOVE", "ADD", "WITH")
_FROM_SQL = {"AND": "&&", "OR": "||", "LOWER": "LCASE", "UPPER": "UCASE", "LENGTH": "STRLEN", "SORT": "ORDER"}
_TRIPLE = 3
_MOST_RENAMINGS = 3
_LOOKAHEAD = 10  # What comes later has not been parsed yet, and may be slow to parse.


@dataclass(frozen=True)
class _Repair:
    """Puts `word` in place of the token at `index`."""

    index: int
    word: str
    mistake: Mistake


def repairable_mistake(tokens: list[Token], stop: int, syntax_error: Parser) -> Mistake | None:
    best = None
    # Any two terms can start a triple, so a repair must get further than that.
    furthest = min(stop + _TRIPLE, len(tokens)) - 1
    kinds = (_spellings, _wrong_signs, _missing_signs, _renamings)
    for repair in chain.from_iterable(kind(tokens, stop) for kind in kinds):
        words = [token.text for token in tokens[: stop + _LOOKAHEAD]]
        words[repair.index] = repair.word
        reached = accepted(words, syntax_error)
        if reached > furthest:
            best, furthest = repair.mistake, reached
    return best


def is_keyword(token: Token) -> bool:
    return token.text == "a" or token.keyword in (*map(str.upper, _KEYWORDS.split()), *UPDATES, "SERVICE")


def _spellings(tokens: list[Token], stop: int) -> Iterator[_Repair]:
    token = tokens[stop]
    if token.kind != "word" or is_keyword(token):
        return
    meant = [_FROM_SQL[token.keyword]] if token.keyword in _FROM_SQL else near_matches(token.text, _KEYWORDS.split())
    for keyword in meant:
        message = f"{short(token.text)} is not a SPARQL keyword. Did you mean {keyword}?"
        yield _Repair(stop, keyword, Mistake(token.start, message))


def _missing_signs(tokens: list[Token], stop: int) -> Iterator[_Repair]:
    if stop == 0:
        return
    previous, token = tokens[stop - 1], tokens[stop]
    if previous.keyword in ("ORDER", "GROUP"):
        yield _Repair(stop - 1, f"{previous.text} BY", Mistake(previous.end, f"BY is missing after {previous.text}."))
    # A prefixed name can be a subject as well as a predicate, and the rest of the query may fit either.
    dot = "a dot or a semicolon" if token.kind == "name" else "a dot"
    for sign, name in ((".", dot), (";", "a semicolon"), (",", "a comma")):
        message = f"{name} is missing between {short(previous.text)} and {short(token.text)}."
        yield _Repair(stop - 1, f"{previous.text} {sign}", Mistake(previous.end, message))


def _wrong_signs(tokens: list[Token], stop: int) -> Iterator[_Repair]:
    token = tokens[stop]
    if token.text == ",":
        yield _Repair(stop, "", Mistake(token.start, "this comma does not belong here."))
    if token.text == "=" and tokens[stop - 1].text == "=":
        yield _Repair(stop, "", Mistake(token.start, "a comparison takes a single =."))
    # The parser notices these only when the next triple has a term too many or too few.
    for index in range(max(stop - _TRIPLE, 0), stop - 1):
        sign, following = tokens[index], tokens[index + 1]
        if sign.text == ";" and following.kind == "variable":
            yield _Repair(index, ".", Mistake(sign.start, "a new subject follows, so this semicolon should be a dot."))
        if sign.text == "." and following.kind != "variable":
            yield _Repair(index, ";", Mistake(sign.start, "no subject follows, so this dot should be a semicolon."))


def _renamings(tokens: list[Token], stop: int) -> Iterator[_Repair]:
    """The parser notices a BIND of a variable that is in use only at the end of its group."""
    if tokens[stop].text != "}":
        return
    seen, reused = set(), []
    for index, token in enumerate(tokens[:stop]):
        if token.kind == "variable" and token.text in seen and tokens[index - 1].keyword == "AS":
            reused.append(index)
        seen.add(token.text)
    for index in reused[-_MOST_RENAMINGS:]:
        token = tokens[index]
        message = f"{short(token.text)} already has a value here. BIND needs a new variable."
        yield _Repair(index, f"{token.text}_renamed", Mistake(token.start, message))
