"""pow: a base to an exponent, which broadcast."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import EPSILON, TINY, exp
from opconform.arithmetic.limits import OVERFLOW, SUBNORMALS, WRAP
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints
from opconform.errors import InvalidCase
from opconform.ops.elementwise import Binary, operands_swapped
from opconform.ops.features import FLAG, Features, measure
from opconform.ops.misreadings import Edit
from opconform.ops.signature import Operand

_MOST_PRODUCTS = 64  # of a whole exponent that a kernel may work off by multiplying


def _bases(case: Case) -> Array:
    """Leave few bases negative where an exponent is not whole, since those give NaN."""
    a, b = (x.wide for x in case.inputs)
    is_kept = np.arange(a.size).reshape(a.shape) % 8 == 7
    return a if (b == np.floor(b)).all() else np.where(is_kept, a, np.abs(a))


def _exponents(case: Case) -> Array:
    """Mirror negative integers."""
    b = case.inputs[1]
    return b.wide if b.is_float else np.where(b.wide < 0, ~b.wide, b.wide)


class Pow(Binary):
    name = "pow"
    summary = "a to the power b"
    inputs = (Operand("a", redraw=_bases), Operand("b", redraw=_exponents))
    types = ("float32", "int32")
    real_range = 8.0
    is_approximated = True

    def check(self, case: Case) -> None:
        b = case.inputs[1]
        if not b.is_float and b.data is not None and (least := b.values.min()) < 0:
            raise InvalidCase(f"b holds {least}; give integer exponents from 0, or use float32", "inputs", 1, "data")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = (x.wide for x in case.inputs)
        if case.output.is_float:
            return arithmetic[OVERFLOW](_real_power(a, b))
        return arithmetic[WRAP](_low_word_of_power(a, b))

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (OVERFLOW, SUBNORMALS) if case.output.is_float else (WRAP,)

    def bound(self, case: Case) -> Floats:
        """Allow for `exp(b · ln a)` in float32, and for repeated multiplication."""
        a, b = (x.wide for x in case.inputs)
        with np.errstate(all="ignore"):
            roundings = 4 + 2 * np.abs(b * _logarithm(np.abs(a))) + np.minimum(np.abs(b), _MOST_PRODUCTS) / 2
            bound = np.minimum(roundings, 256) * EPSILON * np.abs(_real_power(a, b)) + TINY
        return np.where(np.isfinite(bound), bound, 0)

    def features(self) -> Sequence[Features]:
        return [*super().features(), measure("power_overflows", FLAG, lambda case: bool(overflows_int32(case).any()))]

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "the operands are swapped": operands_swapped}


def overflows_int32(case: Case) -> Array:
    """Mark the integer powers that do not fit. The reference's error is far below the margin of a half."""
    with np.errstate(all="ignore"):
        power = _real_power(*(x.wide.astype(np.float64) for x in case.inputs))
    return np.asarray((np.abs(power + 0.5) > 2**31) & (not case.output.is_float))


def _real_power(a: Floats, b: Floats) -> Floats:
    """`a^b` to about 12 digits, with the special cases of C's `pow`."""
    exponent = np.where((b == 0) | ((np.abs(a) == 1) & ~np.isnan(b)) | (a == 1), 0, b * _logarithm(np.abs(a)))
    is_odd = np.abs(np.fmod(b, 2)) == 1
    power = np.where(is_odd, np.copysign(exp(exponent), a), exp(exponent))
    return np.where((a < 0) & np.isfinite(a) & (b != np.floor(b)), np.nan, power)


def _logarithm(x: Floats) -> Floats:
    """`ln x` with the same bits on every CPU: whole powers of two, and the series of artanh for the rest."""
    fraction, twos = np.frexp(x)
    is_low = fraction < 0.7071067811865476
    fraction, twos = np.where(is_low, 2 * fraction, fraction), twos - is_low
    z = (fraction - 1) / (fraction + 1)
    series = np.zeros_like(z)
    for n in range(23, 0, -2):
        series = series * z * z + 1 / n
    return np.select([x == 0, x == np.inf], [-np.inf, np.inf], twos * 0.6931471805599453 + 2 * z * series)


def _low_word_of_power(a: Ints, b: Ints) -> Ints:
    """`a^b` modulo 2^64, by squaring."""
    power = np.ones(np.broadcast_shapes(a.shape, b.shape), np.int64)
    for bit in reversed(range(int(b.max()).bit_length())):
        power = power * power * np.where(b >> bit & 1, a, 1)
    return power


OPERATORS = (Pow(),)
