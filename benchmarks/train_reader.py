"""Trains the network of the reader `model`, and writes its weights. It takes about 90 minutes on two cores.

It needs what Parley does not: `uv pip install torch onnx`. Run `calibrate.py` afterwards.
"""

import argparse

from held_out import is_for_tuning, is_held_out
from torch.optim.swa_utils import AveragedModel
from training.examples import SETS, answered, lesson
from training.export import export
from training.fitting import Trainer, Vocabulary

from kg.extract.readers.model.base import Base
from kg.extract.readers.model.fetching import base_folder
from kg.extract.readers.model.network import WEIGHTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=6)
    epochs = parser.parse_args().epochs
    base = Base(base_folder())
    lessons = [
        lesson(name, article, answer, base)
        for name in SETS
        for article, answer in answered(name)
        if not is_held_out(article) and not is_for_tuning(name, article)
    ]
    trainer = Trainer(base_folder(), Vocabulary.of(lessons))
    mean = AveragedModel(trainer.network)
    for number in range(epochs):
        trainer.epoch(lessons, number, epochs)
        # The mean of the later epochs' weights reads names better than the last epoch's do.
        if number >= epochs // 3:
            mean.update_parameters(trainer.network)
    sample = next(example for each in lessons for example in each.guises["listed"])
    export(mean.module, trainer.vocabulary, trainer.arrays(sample), WEIGHTS)


if __name__ == "__main__":
    main()
