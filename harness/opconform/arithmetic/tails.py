"""Where a SIMD kernel's scalar tail lies: the elements that are left over once whole vectors are done."""

from dataclasses import dataclass

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array


@dataclass(frozen=True)
class Leftover:
    """The last `run % width` elements of each run of `run` neighbours in the output."""

    width: int
    run: int

    def mask(self, case: Case) -> Array:
        y = case.output
        return np.reshape(np.arange(y.size) % self.run >= self.run - self.run % self.width, y.shape)
