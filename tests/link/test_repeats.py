"""Articles that say the same of an actor are folded into one. Nothing that follows from them may change."""

from collections import defaultdict
from random import Random

import pytest
from reports import COLOMBIA, ELN, PERU, freed, held, person, put, report, role, turtle

from kg import Store, link
from kg.link import repeats
from kg.records import Actor, ActorKind
from kg.store.index import mentions as index

NAMES = ("Sergei Dubrov", "Sergey Dubrov", "Dubrov", "Pavel Dubrov", "Ana Ferrer", "Ferrer")
MINISTRY = Actor(ActorKind.BODY, "Defence Ministry", party=COLOMBIA)
DELEGATION = Actor(ActorKind.DELEGATION, "ELN delegation", party=ELN)


def any_reports(chance, count):
    """Drawn from a few accounts, so that many are alike."""

    def somebody():
        return person(chance.choice(NAMES), chance.choice([ELN, COLOMBIA, None]))

    def claim():
        principal = chance.choice([ELN, COLOMBIA, MINISTRY, somebody(), None])
        function = chance.choice(["spokesperson", "leader", "negotiator"])
        more = {"former": chance.random() < 0.2, "inferred": chance.random() < 0.2}
        roles = [role(somebody(), principal, function, chance.choice(["envoy", "chief"]), **more) for _ in range(4)]
        others = [freed(1, named=(somebody(),)), role(somebody(), ELN, delegation=DELEGATION), role(MINISTRY, COLOMBIA)]
        return chance.choice(roles + others)

    accounts = [[claim() for _ in range(chance.randint(1, 3))] for _ in range(chance.randint(2, 8))]
    days = [None, "2023", "2024-03-01", "2024-05-09", "2025-01-02"]
    asides = [held(3, ELN), held(3, COLOMBIA), held(3, PERU)]
    return [
        report(f"r{number}", chance.choice(days), *chance.choice(accounts), chance.choice(asides))
        for number in range(count)
    ]


def folded(mentions):
    by_place = {(mention.article, mention.local): mention for mention in mentions}
    return repeats.folded(map(repeats.outline, mentions), lambda *place: by_place[place])


def placed(mentions, corrections):
    placements = link.place(mentions, corrections)
    return {
        (article, each.mention.local): (each.thing, each.reason)
        for each in placements
        for article in each.mention.articles
    }


@pytest.mark.parametrize("seed", range(60))
def test_folded_mentions_are_placed_and_described_as_all_of_them_are(seed):
    corrections = link.ActiveCorrections()
    reports = any_reports(Random(seed), 30)
    mentions = [mention for each in reports for mention in link.mentions_in(*each, corrections) if mention.actor]
    blocks, members, links = defaultdict(list), defaultdict(list), defaultdict(dict)
    whole = placed(mentions, corrections)
    for mention in mentions:
        blocks[mention.block].append(mention)
        thing_id, _ = whole[mention.article, mention.local]
        if thing_id:
            members[thing_id].append(mention)
            links[mention.article][mention.local] = thing_id
    assert placed([mention for block in blocks.values() for mention in folded(block)], corrections) == whole
    for thing_id, group in members.items():
        described = link.describe(thing_id, group, links.__getitem__, corrections)
        assert link.describe(thing_id, folded(group), links.__getitem__, corrections) == described


def test_merged_blocks_are_folded_together(tmp_path, monkeypatch):
    """Else an article that names both would stand for a different number of articles in each."""
    dubrov, ferrer = role(person("Sergei Dubrov", ELN)), role(person("Ana Ferrer", ELN))
    reports = [report(f"a{number}", "2024-03-01", dubrov, ferrer) for number in range(2)]
    reports += [report(f"b{number}", "2024-03-02", dubrov) for number in range(3)]
    weights, place = set(), link.place

    def watched(mentions, *rest):
        weights.update((mention.article, mention.weight) for mention in mentions)
        return place(mentions, *rest)

    with Store(tmp_path) as store:
        put(store, *reports)
        monkeypatch.setattr(link, "place", watched)
        ends = {"thing": ferrer.holder.key, "into": dubrov.holder.key}
        store.correct({"action": "merge", "author": "Ines", "reason": "a cover name", **ends})
    assert weights == {("a0", 2), ("b0", 3)}


@pytest.mark.parametrize("seed", range(3))
def test_the_graph_is_the_same_as_without_folding(seed, tmp_path, monkeypatch):
    reports = any_reports(Random(seed), 24)
    with Store(tmp_path / "folded") as store:
        for start in range(0, len(reports), 5):
            put(store, *reports[::-1][start : start + 5])
        graph = turtle(store)
    monkeypatch.setattr(repeats, "_wording", lambda mention: mention.article)
    with Store(tmp_path / "whole") as store:
        put(store, *reports)
        assert turtle(store) == graph


def test_a_write_reads_one_mention_for_all_that_say_the_same(tmp_path, monkeypatch):
    read, parse = set(), index._actor_mention

    def watched(record):
        mention = parse(record)
        if mention.actor.kind is ActorKind.PERSON:
            read.add(mention.article)
        return mention

    *earlier, last = (report(f"r{n}", f"2024-03-0{n}", role(person("Ana Ferrer", ELN), ELN)) for n in range(1, 9))
    with Store(tmp_path) as store:
        put(store, *earlier)
        monkeypatch.setattr(index, "_actor_mention", watched)
        put(store, last)
    assert read == {"r1"}
