"""The page of a party, a body, a delegation or a person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fastapi import Request, Response

from kg.interface.web import Backend, Post, Ref, Summary
from kg.records import Function, Tie
from kg_api.pages import data
from kg_api.pages.lists import Listing, listing
from kg_api.pages.rendering import page

_HOLDERS_ON_A_PAGE = 12
_LISTS = {"exchanges": 3, "talks": 4, "agreements": 4, "statements": 6, "articles": 5}
_OF_A_PERSON = {"releases": 3, "captivities": 3}


@dataclass(frozen=True)
class Representation:
    """One principal in the diagram, with all who act for them."""

    principal: Ref
    posts: list[tuple[Ref, Post]]


def show(request: Request, backend: Backend, actor_id: str, number: int) -> Response:
    with backend.read() as view:
        found = view.summaries([actor_id])
        if not found:
            raise data.missing(actor_id)
        actor = found[0]
        ids, total = view.representatives(actor_id, _HOLDERS_ON_A_PAGE, (number - 1) * _HOLDERS_ON_A_PAGE)
        holders = view.summaries([each for each in ids if each != actor_id])
        sizes = _LISTS | (_OF_A_PERSON if actor.kind == "person" else {})
        lists = {name: listing(view, name, size, about=actor_id) for name, size in sizes.items()}
        members = listing(view, "people", 30, about=actor_id).items if actor.kind == "delegation" else []
    context = {
        "actor": actor,
        "representations": _representations(actor, holders),
        "unattached": [post for post in actor.posts if not post.principal],
        "holders": Listing("people", holders, total, number, _HOLDERS_ON_A_PAGE),
        "members": members,
        "lists": lists,
    }
    return page(request, "actor", context)


def _representations(actor: Summary, holders: Sequence[Summary]) -> list[Representation]:
    posts: dict[Ref, list[tuple[Ref, Post]]] = defaultdict(list)
    for holder in (actor, *holders):
        for post in _posts(holder):
            # A party's people act for its bodies and its other people too.
            if post.principal and (holder is actor or actor.kind == "party" or post.principal.id == actor.id):
                posts[post.principal].append((holder, post))
    # Parties come first, and then the actor whose page this is.
    principals = sorted(posts, key=lambda each: (each.kind != "party", each.id != actor.id))
    return [Representation(each, sorted(posts[each], key=_best_attested_first)) for each in principals]


def _posts(holder: Summary) -> Iterator[Post]:
    yield from holder.posts
    if holder.kind == "delegation":
        for principal in holder.ties[Tie.NEGOTIATES_FOR]:
            yield Post(Function.NEGOTIATOR, "delegation", principal, None, None, False, None, 0)


def _best_attested_first(entry: tuple[Ref, Post]) -> tuple[bool, int, int]:
    order = (Function.LEADER, Function.NEGOTIATOR, Function.SPOKESPERSON, Function.MEDIATOR)
    _, post = entry
    return post.former, order.index(post.function), -post.reports
