"""The training loop. It is made for two cores: each thread takes whole examples."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch

from kg.extract.readers.model.base import Base
from kg.extract.readers.model.hints import FAMILIES
from kg.extract.readers.model.pieces import Arrays
from training.examples import Example, Lesson
from training.loss import loss
from training.network import INPUTS, Network

_GUISES = {"listed": 0.45, "listed, renamed": 0.2, "unlisted": 0.15, "unlisted, renamed": 0.2}
# The rules were fitted on some sets, and are right there more often than they will be in use.
_HINTS_HIDDEN = {"train": 0.65, "topical": 0.65}
_HINTS_HIDDEN_ELSEWHERE = 0.4
_WORDS_MASKED, _MASK = 0.04, 103
_PIECES_IN_A_BATCH = 2_000
_ENCODER_RATE, _LAYER_DECAY, _HEADS_RATE = 2e-4, 0.85, 8e-4
_WARM_UP = 0.04
_RAREST_FEATURE = 20


@dataclass(frozen=True)
class Vocabulary:
    features: list[str]
    relations: list[str]

    @classmethod
    def of(cls, lessons: list[Lesson]) -> "Vocabulary":
        examples = [example for lesson in lessons for example in lesson.guises["unlisted"]]
        counts = Counter(name for example in examples for row in example.inputs.rows for name in row)
        features = sorted(str(name) for name, count in counts.items() if count >= _RAREST_FEATURE)
        return cls(features, examples[0].inputs.relation_names)


@dataclass(frozen=True)
class _Showing:
    example: Example
    hidden: tuple[str, ...]
    """The beginnings of the names of the features and relations that are left out."""
    seed: int

    def __len__(self) -> int:
        return len(self.example.inputs.pieces["ids"])


class Trainer:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)
        self.vocabulary = vocabulary
        self.network = Network(folder, len(vocabulary.features), len(vocabulary.relations))
        self._table = Base(folder).table
        self._columns = {name: column for column, name in enumerate(vocabulary.features)}
        self.optimiser = torch.optim.AdamW(self._groups(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        self._rates = [group["lr"] for group in self.optimiser.param_groups]

    def epoch(self, lessons: list[Lesson], number: int, epochs: int) -> None:
        batches = list(_batches(lessons, random.Random(number)))
        started, total, pieces = time.monotonic(), 0.0, 0
        with ThreadPoolExecutor(2) as threads:
            for step, batch in enumerate(batches, 1):
                done = (number + step / len(batches)) / epochs
                for group, rate in zip(self.optimiser.param_groups, self._rates, strict=True):
                    group["lr"] = rate * min(done / _WARM_UP, 1, 1.5 * (1 - done))
                total += sum(threads.map(self._learn, sorted(batch, key=len, reverse=True)))
                pieces += sum(map(len, batch))
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
                self.optimiser.step()
                self.optimiser.zero_grad()
                if step % 50 == 0 or step == len(batches):
                    speed = pieces / (time.monotonic() - started)
                    print(f"{done:.1%}: loss {1000 * total / pieces:.1f}, {speed:.0f} pieces a second", flush=True)
                    started, total, pieces = time.monotonic(), 0.0, 0

    def arrays(self, example: Example) -> Arrays:
        return example.inputs.arrays(self._table, self._columns)

    def _learn(self, showing: _Showing) -> float:
        tensors = {name: torch.from_numpy(array) for name, array in self.arrays(showing.example).items()}
        for name, names in (("features", self.vocabulary.features), ("relations", self.vocabulary.relations)):
            tensors[name][..., [number for number, each in enumerate(names) if each.startswith(showing.hidden)]] = 0
        masked = torch.rand(len(showing), generator=torch.Generator().manual_seed(showing.seed)) < _WORDS_MASKED
        tensors["words"][masked] = torch.from_numpy(self._table[_MASK])
        error = loss(showing.example, self.network(*(tensors[name] for name in INPUTS)))
        (error / 20).backward()
        return float(error.detach())

    def _groups(self) -> list[dict[str, object]]:
        encoder = self.network.encoder
        groups = [
            {"params": list(layer.parameters()), "lr": _ENCODER_RATE * _LAYER_DECAY**depth}
            for depth, layer in enumerate(reversed(encoder.layers))
        ]
        groups.append({"params": [encoder.positions, encoder.tags, *encoder.norm.parameters()], "lr": _ENCODER_RATE})
        ours = [each for name, each in self.network.named_parameters() if not name.startswith("encoder.")]
        return [*groups, {"params": ours, "lr": _HEADS_RATE}]


def _batches(lessons: list[Lesson], chance: random.Random) -> Iterator[list[_Showing]]:
    chosen = [lesson for lesson in lessons for _ in range(int(_worth(lesson) + chance.random()))]
    showings = [showing for lesson in chosen for showing in _showings(lesson, chance)]
    chance.shuffle(showings)
    batch: list[_Showing] = []
    for showing in showings:
        batch.append(showing)
        if sum(map(len, batch)) >= _PIECES_IN_A_BATCH:
            yield batch
            batch = []


def _worth(lesson: Lesson) -> float:
    """How often it is shown in an epoch. Releases are the hardest to learn, and time is short."""
    examples = lesson.guises["listed"]
    facts = [target.head for each in examples for target in each.targets if target.quoted is not None]
    pieces = sum(len(each.inputs.pieces["ids"]) for each in examples)
    density = (len(facts) + 2 * facts.count("release")) / (pieces + 50)
    return min(2, 0.4 + 50 * density)


def _showings(lesson: Lesson, chance: random.Random) -> Iterator[_Showing]:
    (guise,) = chance.choices(list(_GUISES), list(_GUISES.values()))
    share = _HINTS_HIDDEN.get(lesson.source, _HINTS_HIDDEN_ELSEWHERE)
    for example in lesson.guises[guise]:
        hidden = [f"rules {family}" for family in FAMILIES if chance.random() < share]
        if guise != "listed" and chance.random() < 0.5:
            hidden += ("opponents", "allies", "main")
        yield _Showing(example, tuple(hidden), chance.getrandbits(32))
