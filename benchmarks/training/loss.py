"""How far the network's answers for one example are from its targets."""

from collections import Counter

import torch
from torch import Tensor

from kg.extract.readers.model import heads
from kg.extract.readers.model.heads import Head
from kg.extract.readers.model.nodes import Kind
from training.examples import Example
from training.targets import Target

_NEVER = -1e4
_WEIGHTS = {heads.RELEASE: 1.5}
_MAJOR, _MINOR = 1.5, 0.4
# A node that could repeat a fact is mostly about something else, so saying that it does has a small price.
_REPEATING = 0.9


def loss(example: Example, outputs: tuple[Tensor, ...]) -> Tensor:
    losses = (_WEIGHTS.get(head, 1) * _HeadLoss(head, example, *outputs).total() for head in heads.HEADS)
    return sum(losses, torch.zeros(()))


class _HeadLoss:
    def __init__(self, head: Head, example: Example, *outputs: Tensor) -> None:
        self._head, self._kinds = head, example.kinds
        self._targets = [target for target in example.targets if target.head == head.name]
        self._classes, self._parties, self._pairs, self._dates = outputs

    def total(self) -> Tensor:
        told = self._field("told")
        asked = torch.tensor([kind in self._head.at for kind in self._kinds])
        if not self._targets:
            return -told[asked, 0].sum()
        quoted = Counter(target.quoted for target in self._targets if target.quoted is not None)
        choices = self._choices()
        is_quoted = self._mask(list(quoted))
        # Where the answer does not quote it, a node may tell nothing, or any one of the article's facts.
        facts = {self._key(target): target for target in self._targets}
        chances = {key: self._log_chance(target, choices).exp() for key, target in facts.items()}
        allowed = {key: torch.zeros_like(asked) for key in facts}
        for target in self._targets:
            allowed[self._key(target)] |= self._mask(target.allowed)
        repeats = torch.stack([chances[key] * allowed[key] for key in facts]).sum(0).clamp(max=1)
        fine = told[:, 0].exp() + _REPEATING * told[:, 1].exp() * repeats
        total = -(fine + 1e-9).log()[asked & ~is_quoted].sum()
        rivals = torch.stack(list(allowed.values())).any(0) & ~is_quoted
        best = self._field("best")
        total -= _MINOR * (best[is_quoted, 1].sum() + (best[:, 0] * told[:, 1].exp().detach())[rivals].sum())
        for target in self._targets:
            if target.quoted is not None:
                total -= self._quoted(target, target.quoted, choices) / quoted[target.quoted]
        return total

    def _quoted(self, target: Target, row: int, choices: Tensor) -> Tensor:
        total = self._field("told")[row, 1]
        for number, name in enumerate(self._head.fields):
            if name in target.fields:
                total = total + (_MINOR if number else _MAJOR) * self._field(name)[row, target.fields[name]]
        if target.parties:
            total = total + self._of_parties(target, choices)[row].mean()
        if target.dates:
            dates = self._dates[heads.DATED.index(self._head), row]
            rows = [number for number, kind in enumerate(self._kinds) if kind is Kind.DATE]
            rows += (len(self._kinds), len(dates) - 1)  # No date, and the day of publication.
            total = total + dates[target.dates].logsumexp(0) - dates[rows].logsumexp(0)
        return total

    def _key(self, target: Target) -> tuple[object, ...]:
        pairs = map(frozenset, target.parties) if self._head.is_unordered else target.parties
        return target.fields.get(next(iter(self._head.fields), "")), frozenset(pairs)

    def _log_chance(self, target: Target, choices: Tensor) -> Tensor:
        """For each node, that it gives this fact's status and parties."""
        total = torch.zeros(len(self._kinds))
        first = next(iter(self._head.fields), None)
        if first in target.fields:
            total = total + self._field(first)[:, target.fields[first]]
        if target.parties:
            total = total + self._of_parties(target, choices).logsumexp(-1)
        return total

    def _of_parties(self, target: Target, choices: Tensor) -> Tensor:
        pairs = [sorted(pair) if self._head.is_unordered else pair for pair in target.parties]
        return torch.stack([choices[(slice(None), *pair)] for pair in pairs], -1)

    def _choices(self) -> Tensor:
        """For each node, the log of the chance of each party, or of each pair."""
        scores = [self._parties[heads.POINTERS.index(name), : len(self._kinds)] for name in self._head.pointers]
        if len(scores) < 2:
            return scores[0].log_softmax(-1) if scores else torch.zeros(())
        between = self._pairs[heads.PAIRED.index(self._head)]
        between = between + between.T if self._head.is_unordered else between
        possible = torch.from_numpy(self._head.possible_pairs(len(between)))
        joint = scores[0][:, :, None] + scores[1][:, None, :] + between.masked_fill(~possible, _NEVER)
        return joint.flatten(1).log_softmax(-1).reshape(joint.shape)

    def _field(self, name: str) -> Tensor:
        return self._classes[: len(self._kinds), heads.COLUMNS[self._head.name, name]].log_softmax(-1)

    def _mask(self, rows: list[int]) -> Tensor:
        mask = torch.zeros(len(self._kinds), dtype=torch.bool)
        mask[rows] = True
        return mask
