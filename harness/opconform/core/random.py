"""Random numbers that depend on a seed alone: not on the platform, nor on numpy's version."""

import hashlib
import math
from collections.abc import Sequence

import numpy as np

from opconform.core.tensor import Array, Floats, Ints, Shape


class RandomGenerator:
    """Each draw is a SHAKE-128 stream of its own, shaped only by steps that IEEE 754 fixes exactly."""

    def __init__(self, seed: str) -> None:
        self._seed = seed.encode(errors="backslashreplace")
        self._draws = 0

    def fraction(self) -> float:
        """From 0 to below 1."""
        return int.from_bytes(self._bytes(4), "little") / 2**32

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def fractions(self, shape: Shape) -> Floats:
        return np.asarray(np.frombuffer(self._bytes(4 * math.prod(shape)), "<u4").reshape(shape) / 2**32)

    def integers(self, low: int, high: int, shape: Shape) -> Ints:
        return np.asarray(self.fractions(shape) * (high - low + 1)).astype(np.int64) + low

    def wide_integers(self, low: int, high: int, shape: Shape) -> Ints:
        """Draw from a range of more than 2^32 values, which a fraction cannot tell apart."""
        words = np.frombuffer(self._bytes(8 * math.prod(shape)), "<u8")
        offsets = words % np.uint64(high - low + 1) if high - low + 1 < 2**64 else words
        return (offsets.astype(np.int64) + low).reshape(shape)

    def pick(self, choices: Sequence[float], shape: Shape) -> Array:
        picked: Array = np.array(choices)[self.integers(0, len(choices) - 1, shape)]
        return picked

    def _bytes(self, count: int) -> bytes:
        self._draws += 1
        return hashlib.shake_128(b"%d:%s" % (self._draws, self._seed)).digest(count)
