"""What the instrumented kernels report of a case. backends/c/instruments/feedback.c writes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from opconform.core.tensor import Array
from opconform.generate.mutate import Goal

_OUTCOME_BITS, _WITH_CONSTANT = 3, 4


class Outcome(IntEnum):
    EDGE = 0  # between two basic blocks; no comparison
    LESS = 1
    EQUAL = 2
    GREATER = 3


class Comparison(NamedTuple):
    site: int  # with an outcome added, it is a feature's key
    left: float
    right: float

    def goals(self, outcome: Outcome) -> list[Goal]:
        """List the changes of one operand that would give this outcome."""
        is_whole = self.left.is_integer() and self.right.is_integer()
        step = (outcome - Outcome.EQUAL) * (1 if is_whole else max(abs(self.right), 2**-10) / 8)
        by_left, by_right = Goal(self.left, self.right + step), Goal(self.right, self.left - step)
        return [by_left] if self.site & _WITH_CONSTANT else [by_left, by_right]


@dataclass(frozen=True, eq=False)
class Features:
    """The edges that a case took, and the outcomes of its comparisons, each with its first operands."""

    keys: Array
    operands: Array

    @classmethod
    def read(cls, payload: bytes) -> Self:
        rows = np.frombuffer(payload, "<f8").reshape(-1, 3)
        return cls(rows[:, 0].astype(np.int64), rows[:, 1:])

    @property
    def edges(self) -> list[int]:
        edges: list[int] = self.keys[self.keys & _OUTCOME_BITS == Outcome.EDGE].tolist()
        return edges

    def comparisons(self) -> Iterator[Comparison]:
        chosen = (self.keys & _OUTCOME_BITS != Outcome.EDGE) & np.isfinite(self.operands).all(axis=1)
        for key, (left, right) in zip(self.keys[chosen].tolist(), self.operands[chosen].tolist(), strict=True):
            yield Comparison(key & ~_OUTCOME_BITS, left, right)
