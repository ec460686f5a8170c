"""Files in, normalised articles out."""

from kg.read.normalise import normalise
from kg.read.paths import read
from kg.read.problem import Problem

__all__ = ["Problem", "normalise", "read"]
