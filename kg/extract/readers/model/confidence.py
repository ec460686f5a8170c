"""Makes the network's chances into confidences, by curves that `benchmarks/calibrate.py` fits on labelled articles."""

import json
from functools import cache
from math import exp, log
from pathlib import Path

from kg.extract.candidates import Candidate

CURVES = Path(__file__).with_suffix(".json")
# A claim that is less likely than this is left out.
LEAST = 0.55


def calibrated(candidate: Candidate) -> float:
    assert candidate.confidence is not None
    slope, shift = _curves().get(signature(candidate), (1, 0))
    return round(min(0.99, 1 / (1 + exp(-slope * log_odds(candidate.confidence) - shift))), 2)


def signature(candidate: Candidate) -> str:
    """What sort of claim it is."""
    values = candidate.values
    signs = {"counted": values.get("quantity"), "named": values.get("named"), "sought": values.get("stage") == "sought"}
    return ", ".join((candidate.rule, *filter(signs.get, signs)))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return log(chance / (1 - chance))


@cache
def _curves() -> dict[str, tuple[float, float]]:
    curves: dict[str, tuple[float, float]] = json.loads(CURVES.read_text("utf-8"))
    return curves
