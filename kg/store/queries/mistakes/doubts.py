"""Warnings about a valid query that is unlikely to mean what its author did."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise

from kg.rdf import PL
from kg.resources import ONTOLOGY
from kg.store.queries.mistakes.pointing import Mistake, short, suggestion
from kg.store.queries.mistakes.tokens import Token, declared_prefixes, tokenize

_MOST_OF_A_KIND = 5


def doubts(query: str) -> list[str]:
    """Each unknown term and unbound variable once, in the order of the text."""
    tokens = tokenize(query)
    found = [*islice(_unknown_terms(tokens), _MOST_OF_A_KIND), *islice(_unbound(tokens), _MOST_OF_A_KIND)]
    return [mistake.shown_in(query) for mistake in sorted(found, key=lambda mistake: mistake.offset)]


@cache
def _terms() -> frozenset[str]:
    return frozenset(re.findall(r"^pl:(\w+)", (ONTOLOGY / "parley.ttl").read_text("utf-8"), re.M))


def _unknown_terms(tokens: list[Token]) -> Iterator[Mistake]:
    namespaces = {"pl": str(PL)} | declared_prefixes(tokens)
    seen = {"", *_terms()}
    for token in tokens:
        prefix, _, term = token.text.partition(":")
        if token.kind == "name" and namespaces.get(prefix) == str(PL) and term not in seen:
            seen.add(term)
            advice = suggestion(term, _terms(), prefix + ":{}")
            yield Mistake(token.start, f"{short(token.text)} is not in Parley's ontology.{advice}")


def _unbound(tokens: list[Token]) -> Iterator[Mistake]:
    bound = set(_bound_names(tokens))
    seen = set(bound)
    for token in tokens:
        name = token.text[1:]
        if token.kind == "variable" and name not in seen:
            seen.add(name)
            advice = suggestion(name, {each for each in bound if each == short(each)}, "?{}")
            yield Mistake(token.start, f"{short(token.text)} is never bound, so it has no value.{advice}")


def _bound_names(tokens: list[Token]) -> Iterator[str]:
    """The variables in a pattern, in VALUES or after AS. Scope is ignored, which errs towards silence."""
    binding = [False]  # For each open bracket, whether a variable directly inside it is given a value.
    expression_follows = False
    for previous, token in pairwise([Token("sign", "", 0), *tokens]):
        if token.kind == "variable" and (binding[-1] or previous.keyword == "AS"):
            yield token.text[1:]
        elif token.keyword in ("SELECT", "VALUES"):
            binding[-1] = token.keyword == "VALUES"
        elif token.keyword in ("FILTER", "BIND"):
            expression_follows = True
        elif token.text == "{":
            binding.append(previous.keyword != "CONSTRUCT")
            expression_follows = False
        elif token.text == "(":
            binding.append(binding[-1] and not expression_follows)
            expression_follows = False
        elif token.text in ("}", ")") and len(binding) > 1:
            binding.pop()
