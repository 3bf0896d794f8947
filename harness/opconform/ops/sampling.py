"""The random choices from which the fuzzer builds one row of an operator's matrix."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from opconform.core.random import RandomGenerator
from opconform.core.tensor import Shape

Item = TypeVar("Item")

RANKS = (0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6)


@dataclass(frozen=True)
class Sampler:
    rng: RandomGenerator
    shape: Shape  # of the main input
    boldness: float  # the chance that a parameter leaves its default. Most runtimes support only timid rows.
    row: dict[str, Any] = field(default_factory=dict)  # what is drawn so far

    def pick(self, choices: Sequence[Item]) -> Item:
        return choices[self.rng.integer(0, len(choices) - 1)]

    def chance(self, probability: float) -> bool:
        return self.rng.fraction() < probability

    def length(self) -> int:
        """Draw an axis's length: mostly short; now and then about a vector's width, or long."""
        if self.chance(0.1):
            return self.pick((8, 16, 32, 64, 128, 256)) + self.rng.integer(-1, 1)
        return self.rng.integer(1, self.pick((2, 4, 4, 6, 6, 9, 9, 12, 20, 40, 40, 300)))

    def axis(self) -> int:
        return self.rng.integer(-len(self.shape), max(len(self.shape) - 1, 0))

    def some_axes(self) -> tuple[int, ...]:
        return tuple(axis for axis in range(len(self.shape)) if self.chance(self.boldness / 2))

    def real(self, exponent: int, span: int) -> float:
        """Draw a number around `2**exponent`, mostly within a narrow span. One in four is a power of two."""
        span = self.pick((span // 4, span // 2, span, 2 * span))
        mantissa = 1 if self.chance(0.25) else 1 + self.rng.fraction()
        return math.ldexp(mantissa, exponent + self.rng.integer(-span, span)) * self.pick((1, 1, -1))

    def divisor(self, number: int) -> int:
        return self.pick([n for n in range(1, number + 1) if number % n == 0])

    def shuffled(self, items: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(items, key=lambda _: self.rng.fraction()))
