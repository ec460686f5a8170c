"""An entered figure or captive shows its sentence like any other: its source is an article of one passage."""

from collections.abc import Iterator
from typing import Any

from kg.ledger import ENTERED
from kg.link.corrections.claims import party
from kg.link.parties import Parties
from kg.records import (
    Actor,
    ActorKind,
    Article,
    Captivity,
    Claims,
    EventKind,
    Evidence,
    Mention,
    Quantity,
    Release,
    Setting,
    Status,
    When,
    digest,
    slug,
)
from kg.records.corrections import AddCaptive, Entered, EnterFigure

_RELEASE_STATUS = {"freed": Status.COMPLETED, "proposed": Status.PLANNED}


def entered_article(article_id: str, entered: Entered, parties: Parties) -> tuple[Article, Claims]:
    date = entered.date if isinstance(entered, EnterFigure) else None
    article = Article(
        id=article_id,
        text=entered.quote,
        title=f"Entered by {entered.author} from {entered.source}",
        date=entered.published or date,
        publisher=entered.source,
        url=entered.url,
    )
    return article, _figure(entered, parties) if isinstance(entered, EnterFigure) else _captive(entered, parties)


def _in_common(entered: Entered) -> dict[str, Any]:
    return {
        "id": digest(entered.id),
        "evidence": Evidence(0, len(entered.quote), entered.quote),
        "words": slug(entered.quote),
        "rule": f"{ENTERED} by correction {entered.id}",
        "reader": ENTERED,
    }


def _figure(figure: EnterFigure, parties: Parties) -> Claims:
    release = Release(
        **_in_common(figure),
        status=Status(figure.status),
        kind=figure.kind,
        quantity=Quantity(f"{figure.count:,}", figure.count, figure.count, figure.count),
        by=party(figure.by, parties),
        to=party(figure.to, parties) if figure.to else None,
        when=When(figure.date) if figure.date else None,
    )
    return Claims(releases=(release,))


def _captive(captive: AddCaptive, parties: Parties) -> Claims:
    named = (Actor(ActorKind.PERSON, captive.name),)
    holder = party(captive.holder, parties)
    status = _RELEASE_STATUS.get(captive.status)
    if status is None:
        return Claims(captivities=(Captivity(**_in_common(captive), holder=holder, named=named),))
    to = party(captive.to, parties) if captive.to else None
    return Claims(releases=(Release(**_in_common(captive), status=status, by=holder, to=to, named=named),))


def captivity_mentions(
    article: Article, claims: Claims, entered: Entered | None, parties: Parties
) -> Iterator[Mention]:
    """A captivity names one side only. For an entered one, the correction gives the other."""
    if not isinstance(entered, AddCaptive) or not entered.to:
        return
    for captivity in claims.captivities:
        sides = captivity.holder or party(entered.holder, parties), party(entered.to, parties)
        camps = parties.pair(*sides)
        block = f"{EventKind.EXCHANGE}/{'--'.join(sorted(camps))}"
        yield Mention(
            article=article.id,
            published=article.date,
            local=captivity.id,
            key=f"{block}--{captivity.id[:10]}",
            block=block,
            captivity=captivity,
            setting=Setting(camps=camps, parties=sides, giver=camps[0], publisher=article.publisher),
        )
