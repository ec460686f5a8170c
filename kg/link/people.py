"""Which mentions are one person: the name decides first, and the side is voted on afterwards.

`names.py` says which spellings may be one name.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

from kg.link import names
from kg.link.affiliation import SideVote
from kg.link.corrections.groups import Group
from kg.link.parties import Parties
from kg.link.postings import Postings
from kg.records import Mention
from kg.records.vote import commonest

# A namesake is a person apart if this many articles state their side, and this share of those for the leading side.
_NAMESAKE_ARTICLES, _NAMESAKE_SHARE = 3, 1 / 3
# Somebody dominates a surname with this many times the articles of the next who fits.
_DOMINANCE = 3
# A single name with a side is a person's if this many articles give it. With fewer it needs a title.
_WELL_KNOWN = 3


class _Person:
    """Some mentions that are taken to be of one person."""

    def __init__(self, mentions: Iterable[Mention], parties: Parties) -> None:
        self.mentions = list(mentions)
        self._parties = parties

    @cached_property
    def name(self) -> str:
        return usual_name(self.mentions)

    @cached_property
    def articles(self) -> int:
        return len({mention.article for mention in self.mentions})

    @cached_property
    def side(self) -> SideVote:
        return SideVote(self.mentions, self._parties)

    @cached_property
    def context(self) -> Counter[str]:
        """The camps in their articles."""
        return Counter(camp for mention in self.mentions for camp in mention.context)

    @cached_property
    def titles(self) -> set[str]:
        return {role.title.lower() for mention in self.mentions for role in mention.roles if role.title}

    def fits(self, other: "_Person") -> bool:
        """Whether sides and conflicts allow that a part of a name, given by `other`, means this person."""
        dominates = self.articles > _DOMINANCE * other.articles
        if self.side.camp and other.side.camp and self.side.camp != other.side.camp and not dominates:
            return False
        return bool(self.context.keys() & other.context.keys()) or (dominates and not other.context)


def group(block: Sequence[Mention], parties: Parties) -> list[Group]:
    """The block is of one surname. Mentions with the same key always stay together."""
    full = [mention for mention in block if len(_words(mention)) > 1]
    bare = [mention for mention in block if len(_words(mention)) == 1]
    people = _people(full, parties)
    unplaced: list[Mention] = []
    joining: dict[_Person, list[Mention]] = defaultdict(list)
    for surname in _split(bare, _key, parties):
        bearer = _bearer(surname, people)
        (joining[bearer] if bearer else unplaced).extend(surname.mentions)
    joined = [_Person(person.mentions + joining[person], parties) for person in people]
    return [_judged(person, people) for person in (*joined, *_people(unplaced, parties))]


def _judged(person: _Person, in_full: Sequence[_Person]) -> Group:
    doubts = [mention.doubt for mention in person.mentions if mention.doubt]
    if _DOMINANCE * len(doubts) >= len(person.mentions):
        return Group(person.mentions, is_a_thing=False, reason=commonest(doubts) or "")
    if " " not in person.name and not _is_known_by_one_name(person, in_full):
        return Group(person.mentions, is_a_thing=False, reason="a single name does not say who this is")
    return Group(person.mentions)


def _is_known_by_one_name(person: _Person, in_full: Sequence[_Person]) -> bool:
    """A captive's single name is mostly a given name, and one of two letters is too common to tell anybody."""
    is_a_captive = any(mention.captors for mention in person.mentions)
    if person.side.camp is None or is_a_captive or len(person.name) <= 2:
        return False
    if person.articles >= _WELL_KNOWN:
        return True
    return bool(person.titles) and not any(each.fits(person) for each in _bearers(person, in_full))


def usual_name(mentions: Sequence[Mention]) -> str:
    """The commonest full name, if there is one."""
    labels = [mention.actor.label for mention in mentions if mention.actor]
    return commonest(label for label in labels if " " in label) or commonest(labels) or ""


def _people(mentions: Sequence[Mention], parties: Parties) -> list[_Person]:
    return [person for named in _by_name(mentions, parties) for person in _namesakes(named, parties)]


def _by_name(mentions: Sequence[Mention], parties: Parties) -> list[_Person]:
    """Each spelling joins a commoner one. Only the commonest are compared with, so that variants form no chain."""
    spellings = sorted(_split(mentions, _words, parties), key=lambda each: (-each.articles, -len(each.name), each.name))
    leaders: list[_Person] = []
    members: dict[_Person, list[Mention]] = defaultdict(list)
    by_initial = Postings()
    for spelling in spellings:
        initials = names.initials(spelling.name)
        alike = [leaders[n] for n in by_initial.under(initials) if _same_name(leaders[n], spelling)]
        leader = _likeliest(alike, spelling)
        if leader is None:
            leader = spelling
            by_initial.file(len(leaders), initials)
            leaders.append(leader)
        members[leader] += spelling.mentions
    return [_Person(each, parties) for each in members.values()]


def _same_name(one: _Person, other: _Person) -> bool:
    if names.variants(one.name, other.name):
        return True
    return (names.loose_variants(one.name, other.name) or _is_a_slip(other, one)) and one.fits(other)


def _is_a_slip(rare: _Person, usual: _Person) -> bool:
    return usual.articles >= _DOMINANCE * rare.articles and names.misspelt(usual.name, rare.name)


def _namesakes(named: _Person, parties: Parties) -> list[_Person]:
    """One person for each side that is well attested. Nearly always that is one in all."""
    statements = named.side.statements()
    enough = max(_NAMESAKE_ARTICLES, _NAMESAKE_SHARE * max(statements.values(), default=0))
    camps = sorted(camp for camp, count in statements.items() if count >= enough)
    if len(camps) < 2:
        return [named]
    members: dict[str | None, list[Mention]] = defaultdict(list)
    for part in _split(named.mentions, _key, parties):
        camp = part.side.camp if part.side.camp in camps else _most_present(camps, part)
        members[camp] += part.mentions
    return [_Person(each, parties) for each in members.values()]


def _most_present(camps: Sequence[str], person: _Person) -> str | None:
    first, second, *_ = sorted(camps, key=lambda camp: -person.context[camp])
    return first if person.context[first] > person.context[second] else None


def _bearer(surname: _Person, people: Sequence[_Person]) -> _Person | None:
    """Whom a bare surname means. It is not somebody whose full name is far rarer than the surname alone."""
    bearers = _bearers(surname, people)
    fitting = [each for each in bearers if each.fits(surname) and each.articles * _DOMINANCE >= surname.articles]
    return _likeliest(fitting, surname)


def _bearers(surname: _Person, people: Sequence[_Person]) -> list[_Person]:
    return [each for each in people if names.ends_with(each.name, surname.name) or _is_a_slip(surname, each)]


def _likeliest(candidates: Sequence[_Person], part: _Person) -> _Person | None:
    # "President Ferrer" is not the president's brother.
    titled = [person for person in candidates if person.titles & part.titles]
    ranked = sorted(titled or candidates, key=lambda person: -person.articles)
    if len(ranked) > 1 and ranked[0].articles < _DOMINANCE * ranked[1].articles:
        return None
    return ranked[0] if ranked else None


def _split(mentions: Iterable[Mention], by: Callable[[Mention], Hashable], parties: Parties) -> list[_Person]:
    parts: dict[Hashable, list[Mention]] = defaultdict(list)
    for mention in mentions:
        parts[by(mention)].append(mention)
    return [_Person(part, parties) for part in parts.values()]


def _key(mention: Mention) -> str:
    return mention.key


def _words(mention: Mention) -> tuple[str, ...]:
    assert mention.actor is not None
    return names.words(mention.actor.label)
