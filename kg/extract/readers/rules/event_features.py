"""What the event model sees: the wording of a mention, and how well each pair of parties fits it.

No feature is a name, so the model cannot learn who fights whom.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import log1p

from kg.extract.entities.sides import Pair, allied
from kg.extract.nlp.patterns import family
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules import qualifiers
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.event_mentions import EventMention
from kg.records import EventKind, Release

Features = dict[str, float]
_LIKELIEST_PAIRS = 8


@dataclass(frozen=True)
class Choice:
    """A mention, and the pairs of parties that it could be about."""

    mention: EventMention
    wording: Features
    pairs: dict[Pair, Features]


def choices(mentions: Sequence[EventMention], releases: Sequence[Release], context: Context) -> Iterator[Choice]:
    reader = _Reader(mentions, releases, context)
    for mention in mentions:
        if pairs := reader.pairs(mention):
            yield Choice(mention, reader.wording(mention), pairs)
        reader.remember(mention)


def _present(features: dict[str, object]) -> Features:
    return {name: value if isinstance(value, float) else 1.0 for name, value in features.items() if value}


class _Reader:
    def __init__(self, mentions: Sequence[EventMention], releases: Sequence[Release], context: Context) -> None:
        self.context, self.sides = context, context.sides
        self.stated = Counter((mention.kind, mention.stated) for mention in mentions if mention.stated)
        self.counterparts = Counter((mention.kind, mention.counterpart) for mention in mentions)
        self.per_kind = Counter(mention.kind for mention in mentions)
        self.releasers = {release.by.label for release in releases if release.by}
        agreements = [(m.sentence, m.trigger) for m in mentions if m.kind is EventKind.AGREEMENT]
        self.made = sum(_made(*agreement) for agreement in agreements)
        self.sought = sum(bool(sentence.before("agreement.sought", trigger.start)) for sentence, trigger in agreements)
        self.last_stated: dict[str, frozenset[Referent]] = {}
        sentences = context.document.sentences
        self.topics = {
            name: sum(bool(sentence.first(name)) for sentence in sentences) / len(sentences)
            for name in (family("topic") if mentions else ())
        }
        self.lead = {unit.side for sentence in sentences[:2] for unit in sentence.units if unit.form != "@place"}
        self.places = Counter(unit.side for _, _, unit in context.document.units() if unit.side)
        self.envoys = {p.principal.side for p in context.document.posts if p.kind == "negotiator" and p.principal}

    def remember(self, mention: EventMention) -> None:
        if mention.stated:
            self.last_stated[mention.kind] = self.last_stated["any"] = mention.stated

    def wording(self, mention: EventMention) -> Features:
        sentence, start, end = mention.sentence, mention.trigger.start, mention.trigger.end
        modality = qualifiers.of_noun(sentence, start, end)
        features: dict[str, object] = {
            "bias": True,
            f"word={sentence.form(start)}": True,
            f"before={_shape(mention, start - 1)}": True,
            f"after={_shape(mention, end)}": True,
            f"cue={modality.status if modality.cue else None}": True,
            "quoted": sentence[start].quoted,
            "lead": sentence.number < 2,
            "mentions": log1p(self.per_kind[mention.kind]),
            "captives": min(log1p(self.context.captivity_words), 2.5),
            "agreements made": log1p(self.made),
            "agreements sought": log1p(self.sought),
            "mostly sought": self.sought > self.made,
            "no conflict": self.sides.main is None,
        }
        features |= {name: sentence.before(name, start) for name in family("sign.before")}
        features |= {name: sentence.at(name, start) for name in family("sign.at")}
        features |= {name: sentence.at(name, end) for name in family("sign.after")}
        for name, share in self.topics.items():
            features[f"{name} beside"] = sentence.first(name, start - 3, end + 5)
            features[f"{name} in sentence"] = sentence.first(name)
            features[f"{name} in article"] = share**0.5
        return _present(features)

    def pairs(self, mention: EventMention) -> dict[Pair, Features]:
        sides = self.sides
        near = sides.nearness(mention.sentence)
        parties = list(dict.fromkeys([*sides.parties, *near]))
        every = [pair for pair in combinations(parties, 2) if not allied(*pair)]
        fit = {pair: sides.weight(pair) * (0.5 + near.get(pair[0], 0)) * (0.5 + near.get(pair[1], 0)) for pair in every}
        likeliest = sorted(every, key=fit.__getitem__, reverse=True)[:_LIKELIEST_PAIRS]
        named = [pair for pair in every if frozenset(pair) in (mention.stated, self.last_stated.get(mention.kind))]
        faced = [pair for pair in every if mention.counterpart in pair]
        named += [pair for pair in every if pair[0].country is pair[1] or pair[1].country is pair[0]]
        candidates = [pair for pair in likeliest if fit[pair]] + named + sorted(faced, key=fit.__getitem__)[-3:]
        if mention.wording in ("between", "compound", "by"):
            candidates = [pair for pair in every if frozenset(pair) == mention.stated]
        best = max(fit.values(), default=0) or 1
        return {pair: self._pair(mention, pair, near) | _present({"fit": fit[pair] / best}) for pair in candidates}

    def _pair(self, mention: EventMention, pair: Pair, near: dict[Referent, float]) -> Features:
        sides, both, kind = self.sides, frozenset(pair), mention.kind
        a, b = pair
        most = max(sides.counts.values(), default=1)
        shares = sorted(sides.counts[party] / most for party in pair)
        closeness = sorted(float(near.get(party, 0)) for party in pair)
        theatre = mention.sentence.referents(
            mention.sentence.before("parties.theatre_before", mention.trigger.start)
            or mention.sentence.at("parties.theatre_after", mention.trigger.end)
        )
        civil = a.country is b or b.country is a
        features: dict[str, object] = {
            f"stated by {mention.wording}": mention.stated == both,
            "stated": mention.stated == both,
            "stated and made": mention.stated == both and _made(mention.sentence, mention.trigger),
            "stated and of peace": mention.stated == both
            and mention.sentence.before("parties.of_peace", mention.trigger.end),
            "war of the scene": civil and self.context.document.scene in both,
            "implied rebels": civil and self.context.document.implied_rebels in both,
            "outside a civil war": not civil and self.context.document.implied_rebels,
            "another pair stated": mention.stated and mention.stated != both,
            "counterpart": mention.counterpart in both,
            "another counterpart": mention.counterpart and mention.counterpart not in both,
            "subject": mention.subject in both,
            "another subject": mention.subject and mention.subject not in both,
            "last stated": self.last_stated.get(kind) == both,
            "last stated of any kind": self.last_stated.get("any") == both,
            "stated elsewhere": log1p(self.stated[kind, both]),
            "only others stated": not self.stated[kind, both] and any(other == kind for other, _ in self.stated),
            "counterpart elsewhere": any(self.counterparts[kind, party] for party in pair),
            "opposed in the text": log1p(sides.stated(a, b)),
            "listed": sides.listed(a, b),
            "civil war": civil,
            f"groups={a.is_group + b.is_group}": True,
            "organisation": any(party.is_organisation for party in pair),
            "mediator": any(party in sides.mediators for party in pair),
            "represented": any(sides.combatant(party) is not party for party in pair),
            "has a group": any(g.fights_for(p) and g.country is p for p in pair for g in sides.parties),
            "proxy": any(p.fights_for(other) and p.country is not other for p in pair for other in sides.parties),
            "main": sides.main and frozenset(sides.main) == both,
            "weight": sides.weight(pair) / sides.weight(sides.main) if sides.main else 0,
            "smaller share": shares[0] ** 0.5,
            "larger share": shares[1] ** 0.5,
            "barely mentioned": min(sides.counts[party] for party in pair) < 2,
            "less near": closeness[0],
            "nearer": closeness[1],
            "both in the lead": both <= self.lead,
            "envoys": len(both & self.envoys) / 2,
            "releasers": len({a.label, b.label} & self.releasers) / 2,
            "war of the place named": theatre and civil and theatre[-1].side in both,
            "another place named": theatre
            and theatre[-1].side not in both
            and any(p.country is theatre[-1] for p in sides.parties),
            "war of the main place": civil and self.places.most_common(1)[0][0] in both,
        }
        return _present(features)


def _made(sentence: Sentence, trigger: Match) -> bool:
    if made := sentence.before("agreement.made_before", trigger.start):
        return not sentence.before("agreement.not_before", made.start)
    return bool(sentence.at("agreement.made_after", trigger.end))


def _shape(mention: EventMention, position: int) -> str:
    """A neighbouring word, unless it is a name."""
    sentence = mention.sentence
    if not 0 <= position < len(sentence):
        return "edge"
    return "name" if position and sentence.at("capitalised", position) else sentence.form(position)
