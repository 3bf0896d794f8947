"""Elementary functions in float64 that give the same bits on every platform, to about 13 digits.

They use only the operations that IEEE 754 fixes. A C library's or numpy's own would change a golden's digest.
"""

import math
from collections.abc import Sequence

import numpy as np

from opconform.arithmetic.floats import exp
from opconform.core.tensor import Floats

_LN2 = 0.6931471805599453
_TWO_OVER_PI = 0xA2F9836E4E441529FC2757D1F534DDC0DB6295993C439041FE5163ABDEBBC561  # its first 256 bits
# In pieces of 16 bits, so that a product with a float32 is exact.
_TWO_OVER_PI_PIECES = [math.ldexp(_TWO_OVER_PI >> (256 - end) & 0xFFFF, -end) for end in range(16, 257, 16)]


def sqrt(x: Floats) -> Floats:
    """IEEE 754 fixes this one."""
    return np.sqrt(x)


def rsqrt(x: Floats) -> Floats:
    return 1 / np.sqrt(x)


def expm1(x: Floats) -> Floats:
    """`e^x - 1`, by its series near 0, where the difference would cancel."""
    series = x * _polynomial(np.clip(x, -1, 1), [1 / math.factorial(n + 1) for n in range(14)])
    return np.where(np.abs(x) < 1 / 4, series, exp(x) - 1)


def log(x: Floats) -> Floats:
    """The natural logarithm: that of a power of two, plus a series in `(m - 1) / (m + 1)` for the rest `m`."""
    fraction, twos = np.frexp(x)
    is_low = fraction < math.sqrt(1 / 2)
    m = np.where(is_low, 2 * fraction, fraction)
    t = (m - 1) / (m + 1)
    finite = (twos - is_low) * _LN2 + 2 * t * _polynomial(t * t, [1 / (2 * n + 1) for n in range(12)])
    return np.select([x < 0, x == 0, x == np.inf], [np.nan, -np.inf, np.inf], finite)


def sin(x: Floats) -> Floats:
    """The sine of float32 values, however large."""
    return _sine(*_quarter_turns(x))


def cos(x: Floats) -> Floats:
    """The cosine of float32 values, however large."""
    quarters, rest = _quarter_turns(x)
    return _sine(quarters + 1, rest)


def erfc(x: Floats) -> Floats:
    """`1 - erf(x)`: a series below a magnitude of 2, and a continued fraction from there on."""
    size = np.minimum(np.abs(x), 30)
    bell = exp(-size * size) / math.sqrt(math.pi)
    series = _polynomial(2 * size * size, [1 / math.prod(range(1, 2 * n + 2, 2)) for n in range(36)])
    fraction = size
    for n in range(60, 0, -1):
        fraction = size + n / 2 / np.maximum(fraction, 1)
    tail = np.where(size < 2, 1 - 2 * size * bell * series, bell / fraction)
    return np.where(x < 0, 2 - tail, tail)


def erf(x: Floats) -> Floats:
    """By its series near 0, where `1 - erfc(x)` would cancel."""
    near = np.clip(x, -1 / 4, 1 / 4)
    series = _polynomial(-near * near, [1 / (math.factorial(n) * (2 * n + 1)) for n in range(10)])
    return np.where(np.abs(x) < 1 / 4, 2 / math.sqrt(math.pi) * near * series, np.sign(x) * (1 - erfc(np.abs(x))))


def softplus(x: Floats) -> Floats:
    """`log(1 + e^x)`, in a form that neither overflows nor loses a small power."""
    power = exp(-np.abs(x))
    return np.maximum(x, 0) + np.where(power < 2**-16, power - power * power / 2, log(1 + power))


def _quarter_turns(x: Floats) -> tuple[Floats, Floats]:
    """Split an angle into whole quarter turns, right but for full turns, and a rest within ±π/4."""
    quarters, rest = np.zeros_like(x), np.zeros_like(x)
    for piece in _TWO_OVER_PI_PIECES:
        rest = rest + np.fmod(x * piece, 4)
        whole = np.rint(rest)
        quarters, rest = quarters + whole, rest - whole
    return quarters, rest * (math.pi / 2)


def _sine(quarters: Floats, rest: Floats) -> Floats:
    odd = rest * _polynomial(-rest * rest, [1 / math.factorial(2 * n + 1) for n in range(9)])
    even = _polynomial(-rest * rest, [1 / math.factorial(2 * n) for n in range(9)])
    return np.where(quarters % 2 == 0, odd, even) * np.where(quarters % 4 < 2, 1, -1)


def _polynomial(x: Floats, coefficients: Sequence[float]) -> Floats:
    """Evaluate by Horner's rule. The constant comes first."""
    total = np.zeros_like(x)
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total
