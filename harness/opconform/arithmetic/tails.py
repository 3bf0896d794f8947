"""Where a SIMD kernel's scalar tail lies: the elements that are left over once whole vectors are done."""

import math
from dataclasses import dataclass

import numpy as np

from opconform.core.tensor import Array, Shape


@dataclass(frozen=True)
class Leftover:
    """The last `run % width` elements of each run of `run` neighbours in the output."""

    width: int
    run: int

    def mask(self, shape: Shape) -> Array:
        return np.reshape(np.arange(math.prod(shape)) % self.run >= self.run - self.run % self.width, shape)
