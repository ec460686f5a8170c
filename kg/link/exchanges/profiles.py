"""What tells one swap from another, besides time: its numbers and its people, each with the articles that give it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, fields
from math import fsum
from typing import Generic, TypeVar

from kg.link import names
from kg.records import Mention, Release, ReleaseKind, Status

Value = TypeVar("Value", bound=Hashable)
Number = tuple[str | None, int]
"""A count, after the camp that frees them where that is known."""

# A value with this many times fewer votes than the leading one is more often a misreading than news.
_OUTVOTED = 5
# Numbers that differ by no more than this share may be one number, rounded.
_NEARLY = 0.1


class Votes(Generic[Value]):
    """For each value, the articles that give it."""

    def __init__(self) -> None:
        self._articles: dict[Value, set[str]] = defaultdict(set)

    def __iter__(self) -> Iterator[Value]:
        return iter(self._articles)

    def __len__(self) -> int:
        return len(self._articles)

    def __getitem__(self, value: Value) -> int:
        return len(self._articles.get(value, ()))

    def add(self, value: Value, article: str) -> None:
        self._articles[value].add(article)

    def update(self, other: "Votes[Value]") -> None:
        for value, articles in other._articles.items():
            self._articles[value] |= articles

    def together(self, other: "Votes[Value]", value: Value) -> int:
        """The articles that give the value in either."""
        return len(self._articles.get(value, set()) | other._articles.get(value, set()))

    @property
    def most(self) -> int:
        return max(map(len, self._articles.values()), default=0)

    def attested(self, least: int) -> set[Value]:
        return {value for value in self if self[value] >= least}

    def standing(self, least: int = 1) -> set[Value]:
        """Those that have so many votes, and are not outvoted."""
        return self.attested(max(least, self.most // _OUTVOTED + 1))


@dataclass
class Profile:
    numbers: Votes[Number] = field(default_factory=Votes)
    """All of them. The next three are those of deeds, of totals so far, and of a deal's terms."""
    freed: Votes[Number] = field(default_factory=Votes)
    totals: Votes[Number] = field(default_factory=Votes)
    owed: Votes[Number] = field(default_factory=Votes)
    people_freed: Votes[str] = field(default_factory=Votes)
    """By the sound of their surname."""
    people_sought: Votes[str] = field(default_factory=Votes)
    givers: Votes[str] = field(default_factory=Votes)
    """The camps that have freed somebody."""
    counting_on: Votes[bool] = field(default_factory=Votes)
    """Reports that keep a count across batches: a total so far, a remainder, or the last ones owed."""
    groups: Votes[str] = field(default_factory=Votes)
    """The parties that dealt, where they are not the camps themselves."""

    @classmethod
    def of(cls, mentions: Iterable[Mention], surnames: Set[str]) -> "Profile":
        profile = cls()
        told = [mention for mention in mentions if not mention.captivity]
        # The dead tell a swap from others only where no living are counted.
        living = any(each.release and each.release.quantity and not each.release.bodies for each in told)
        for mention in told:
            profile._note(mention, with_bodies=not living)
        for mention in told:
            people = profile.people_freed if mention.where.status is Status.COMPLETED else profile.people_sought
            for surname in _captives_of(mention, told, surnames):
                people.add(surname, mention.article)
        return profile

    def update(self, other: "Profile") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    @property
    def size(self) -> int:
        return max((count for _, count in self.freed.standing()), default=0)

    def _note(self, mention: Mention, *, with_bodies: bool) -> None:
        for party in mention.event.parties if mention.event else ():
            if party.name not in mention.where.camps:
                self.groups.add(party.name, mention.article)
        if mention.release and mention.release.kind is not ReleaseKind.RATE:
            self._note_release(mention, mention.release, is_counted=with_bodies or not mention.release.bodies)

    def _note_release(self, mention: Mention, release: Release, *, is_counted: bool) -> None:
        article, giver = mention.article, mention.where.giver
        is_done = release.status is Status.COMPLETED
        if is_done and giver:
            self.givers.add(giver, article)
        if release.kind is not ReleaseKind.GROUP or release.final:
            self.counting_on.add(True, article)
        if not release.quantity or not release.quantity.value or not is_counted:
            return
        number = giver, release.quantity.value
        direction_is_a_guess = release.by_inferred and release.to_inferred
        self.numbers.add((None, number[1]) if direction_is_a_guess else number, article)
        if is_done and not release.part:
            self.freed.add(number, article)
        if is_done and release.kind is ReleaseKind.RUNNING_TOTAL:
            self.totals.add(number, article)
        if release.status is Status.AGREED or (release.status is Status.PLANNED and mention.where.deal):
            self.owed.add(number, article)


def surnames_in(mentions: Iterable[Mention]) -> set[str]:
    """Those of the named captives."""
    claims = (mention.release or mention.captivity for mention in mentions)
    return {names.words(person.label)[-1] for claim in claims if claim for person in claim.named}


def named_in(text: str, surnames: Set[str]) -> set[str]:
    capitalised = re.findall(r"\b[^\W\da-z_]\w{2,}", text)
    return {names.sound(word) for written in capitalised for word in names.words(written) if word in surnames}


def _captives_of(mention: Mention, beside: Sequence[Mention], surnames: Set[str]) -> set[str]:
    """Where no release names anybody, any known captive in the sentence will do."""
    if any(each.release and each.release.named for each in beside):
        return {names.sound(person.label) for person in mention.release.named} if mention.release else set()
    return named_in(mention.claim.evidence.text, surnames)


def shared_numbers(known: Votes[Number], new: Votes[Number], least: int = 1) -> float:
    """1 or more is unlikely to be chance. A number weighs more if it is rare, and if many articles give it."""
    worth: dict[int, float] = {}
    for giver, count in new.standing(least):
        # An even swap gives one number, not two.
        worth[count] = max(worth.get(count, 0), _worth(count, _backing(known, giver, count, least)))
    return fsum(worth.values())


def shared_people(known: Votes[str], new: Votes[str], witnesses: int, least: int = 1) -> float:
    """1 or more where both are mainly about the same person. `witnesses` tell of the known swap."""
    shared = known.attested(least) & new.attested(least)
    if not shared:
        return 0
    most = max(known.most, witnesses / 3) * new.most
    return min(1.5, sum(known[name] * new[name] for name in shared) / most)


def are_alike(count: int, other: int) -> bool:
    """Reports of a handful may differ on whether one of them was part of the swap."""
    larger = max(count, other)
    return abs(count - other) <= (1 if larger < 8 else _NEARLY * larger - 0.5)


def largest_by_camp(numbers: Iterable[Number]) -> dict[str, int]:
    return dict(sorted((giver, count) for giver, count in numbers if giver))


def _worth(count: int, votes: float) -> float:
    """Small and round numbers recur by chance."""
    is_round = (count % 10 == 0 and count <= 200) or (count % 50 == 0 and count < 1000)
    return votes * (0.35 if count < 10 else 0.6 if is_round else 1)


def _backing(known: Votes[Number], giver: str | None, count: int, least: int) -> float:
    """1 for one article that gives the number, and up to 1.4 for many."""
    votes = 0.0
    for number in known.attested(least):
        their_giver, theirs = number
        if giver != their_giver and None not in (giver, their_giver):
            continue
        if theirs == count:
            votes += known[number]
        elif abs(theirs - count) < _NEARLY * count:
            votes += known[number] / 4
    return min(votes, 1.4 - 0.4 / max(votes, 1))
