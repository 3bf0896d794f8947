"""The exponential and the reciprocal in fixed point, as gemmlowp computes them in words of 32 or 16 bits."""

from dataclasses import dataclass

import numpy as np

from opconform.arithmetic import floats
from opconform.arithmetic.fixed_point import shift_half_away, shift_half_up
from opconform.core.tensor import Ints

_E_TO_THE = {power: float(floats.exp(np.array(power))) for power in (-(2.0**k) for k in range(-3, 5))}


@dataclass(frozen=True)
class Word:
    """Signed numbers of `bits` bits beside the sign. All of those are fractional unless stated."""

    bits: int

    @property
    def one(self) -> int:
        """As near as the word comes."""
        return (1 << self.bits) - 1

    def times(self, a: Ints, b: Ints | int) -> Ints:
        """Ties upward. The operands' integer bits add up."""
        return shift_half_up(a * b, self.bits)

    def exp(self, x: Ints, integer_bits: int) -> Ints:
        """`e^x` for `x ≤ 0` with up to 5 integer bits: a series for the last quarter, a factor for each higher bit."""
        point = self.bits - integer_bits
        rest = x % 2 ** (point - 2) - 2 ** (point - 2)
        d = (rest << integer_bits) + self._constant(1 / 8)  # the distance from -1/8, around which the series runs
        d2 = self.times(d, d)
        higher = self.times(shift_half_away(self.times(d2, d2), 2) + self.times(d2, d), self._constant(1 / 3))
        centre = self._constant(_E_TO_THE[-1 / 8])
        result = self._below_one(centre + self.times(d + shift_half_away(higher + d2, 1), centre))
        for k in range(-2, integer_bits):
            factor = self._constant(_E_TO_THE[-(2.0**k)])
            result = np.where((rest - x) >> (point + k) & 1, self.times(result, factor), result)
        return np.where(x == 0, self.one, result)

    def one_over_one_plus(self, x: Ints) -> Ints:
        """`1 / (1 + x)` for `0 ≤ x < 1`."""
        return self._below_one(self._two_over_one_plus(x) << 1)

    def one_minus_over_one_plus(self, x: Ints) -> Ints:
        """`(1 - x) / (1 + x)` for `0 ≤ x < 1`."""
        return self._below_one((self._two_over_one_plus(x) - self._constant(1, 2)) << 2)

    def _two_over_one_plus(self, x: Ints) -> Ints:
        """With 2 integer bits: three Newton steps on half the denominator."""
        half = (x + self.one + 1) >> 1
        estimate = self._constant(48 / 17, 2) + self.times(half, self._constant(-32 / 17, 2))
        for _ in range(3):
            estimate = estimate + (self.times(estimate, self._constant(1, 2) - self.times(half, estimate)) << 2)
        return estimate

    def _below_one(self, x: Ints) -> Ints:
        saturated: Ints = np.minimum(x, self.one)
        return saturated

    def _constant(self, value: float, integer_bits: int = 0) -> int:
        return round(value * 2.0 ** (self.bits - integer_bits))


WORD32, WORD16 = Word(31), Word(15)
