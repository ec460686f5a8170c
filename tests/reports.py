"""Articles with their claims given, so that linking is tested apart from the accuracy of extraction."""

from collections import defaultdict
from dataclasses import replace
from io import BytesIO

from kg import link
from kg.link.parties import Parties
from kg.records import (
    Actor,
    ActorKind,
    Article,
    Captivity,
    Claims,
    Event,
    EventKind,
    Evidence,
    Function,
    Objection,
    Quantity,
    Release,
    ReleaseKind,
    Role,
    Status,
    When,
    digest,
)

COLOMBIA, ELN, PERU, CUBA, RUSSIA, UKRAINE, WAGNER = map(
    Parties().find, ("Colombia", "ELN", "Peru", "Cuba", "Russia", "Ukraine", "wagner-group")
)
LATER = "later"
"""Among a report's claims: what follows is far from its opening."""
_UNSET = {"evidence": Evidence(0, 0, ""), "rule": "test"}
_GROUPS = {Role: "roles", Release: "releases", Captivity: "captivities", Event: "events", Objection: "objections"}


def person(name, party=None):
    return Actor(ActorKind.PERSON, name, party=party)


def _quantity(count):
    if count is None or isinstance(count, int):
        return count and Quantity(str(count), count, count, count)
    value = int(count.split()[-1])
    return Quantity(count, value, value + 1 if count.startswith("more than") else None)


def freed(count, by=COLOMBIA, to=ELN, *, on=None, status="completed", kind="group", captives="prisoners", **more):
    return Release(
        **_UNSET,
        words=f"{count} {captives}",
        quantity=_quantity(count),
        by=by,
        to=to,
        when=on and When(on, on),
        status=Status(status),
        kind=ReleaseKind(kind),
        captives=captives,
        **more,
    )


def returned(count, **more):
    return freed(count, ELN, COLOMBIA, **more)


def total(count, **more):
    return freed(count, kind="running_total", **more)


def held(count, holder=COLOMBIA, **more):
    return Captivity(**_UNSET, words=f"{count} held", quantity=_quantity(count), holder=holder, **more)


def event(kind="exchange", status="completed", *, on=None, parties=(COLOMBIA, ELN), **more):
    when = on and When(on, on)
    return Event(**_UNSET, words=kind, kind=EventKind(kind), parties=parties, status=Status(status), when=when, **more)


def swap(status="completed", **more):
    return event("exchange", status, main=True, **more)


def role(holder, principal=None, function="spokesperson", title="spokesman", **more):
    return Role(
        **_UNSET,
        words=holder.label,
        holder=holder,
        principal=principal,
        function=Function(function),
        title=title,
        **more,
    )


def report(article_id, published, *claims, title=None):
    """Each claim gets a sentence of its own. Those in one list share a sentence, joined by "and"."""
    text, found = "", defaultdict(list)
    for number, item in enumerate(claims):
        if item == LATER:
            text += "Filler. " * 60 + "\n\n"
            continue
        together = item if isinstance(item, list) else [item]
        ending = [claim.evidence.text for claim in together if claim.evidence.text]
        words = " and ".join(claim.words for claim in together)
        days = [claim.when.wording for claim in together if isinstance(claim, Event) and claim.when]
        sentence = " ".join([f"Report {digest(article_id, str(number))} tells of {words}", *days, *ending]) + "."
        for position, claim in enumerate(together):
            evidence = Evidence(len(text), len(text) + len(sentence), sentence)
            claim_id = digest(article_id, str(number), str(position))
            found[_GROUPS[type(claim)]].append(replace(claim, evidence=evidence, id=claim_id))
        text += sentence + "\n\nNothing.\n\n"
    claims = Claims(**{name: tuple(group) for name, group in found.items()})
    return Article(id=article_id, date=published, title=title, text=text.strip()), claims


def saying(claim, words):
    return replace(claim, evidence=Evidence(0, 0, words))


def reprint(original, article_id, published):
    article, claims = original
    groups = {
        name: tuple(replace(claim, id=digest(article_id, claim.id)) for claim in getattr(claims, name))
        for name in _GROUPS.values()
    }
    return replace(article, id=article_id, date=published), Claims(**groups)


def things(kind, *reports, as_of=None):
    """Links in memory. Gives each thing of this kind with the ids of the articles that mention it."""
    corrections = link.ActiveCorrections()
    mentions = [mention for article, claims in reports for mention in link.mentions_in(article, claims, corrections)]
    members, links = defaultdict(list), defaultdict(dict)
    for placed in link.place(mentions, corrections):
        if placed.thing:
            members[placed.thing].append(placed.mention)
            links[placed.mention.article][placed.mention.local] = placed.thing
    return [
        (link.describe(thing_id, group, links.__getitem__, corrections, as_of), {mention.article for mention in group})
        for thing_id, group in sorted(members.items())
        if thing_id.startswith(f"{kind}/")
    ]


def unplaced(*reports):
    """For each article, the reasons why claims of it are in no thing."""
    corrections = link.ActiveCorrections()
    mentions = [mention for article, claims in reports for mention in link.mentions_in(article, claims, corrections)]
    reasons = defaultdict(set)
    for placed in link.place(mentions, corrections):
        if placed.reason:
            reasons[placed.mention.article].add(placed.reason)
    return reasons


def grouped(kind, *reports):
    return sorted("".join(sorted(articles)) for _, articles in things(kind, *reports))


def put(store, *reports):
    """Stores the reports as a build would, without extraction."""
    for article, claims in reports:
        store._local.archive.put(article, claims, "given")
    store._local.publish()


def turtle(store):
    store.export(output := BytesIO())
    return output.getvalue()
