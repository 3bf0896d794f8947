"""Division of 8-bit values by their row's Euclidean norm, in integers."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import shift_half_away
from opconform.arithmetic.series import WORD32
from opconform.core.tensor import Ints

_OUTPUT_BITS = 7  # the output counts in 128ths
_ONE = 2**28  # with 3 integer bits
_ROOT_OF_HALF = round(0.5**0.5 * 2**31)


def reciprocal_root(squares: Ints) -> tuple[Ints, Ints]:
    """`(q, r)` with `1 / √squares ≈ q · 2^(-31 - r)` and `r ≥ 0`, from five Newton steps. 0 counts as 1."""
    pairs = (29 - np.frexp(np.maximum(squares, 1))[1].astype(np.int64)) // 2
    scaled = squares << np.maximum(2 * pairs, 0) >> np.maximum(-2 * pairs, 0)  # from 2^27 to 2^29
    half = shift_half_away(scaled >> 1, 1)
    root = np.full_like(half, _ONE)
    for _ in range(5):
        cube = WORD32.times(WORD32.times(root, root), root) << 6
        root = (WORD32.times(root, 3 * _ONE // 2) - WORD32.times(half, cube)) << 3
    q = WORD32.times(root, _ROOT_OF_HALF) << np.maximum(pairs - 11, 0)
    return np.where(squares > 1, q, WORD32.one), np.maximum(11 - pairs, 0)


def gain_in_shift(centred: Ints, squares: Ints) -> Ints:
    """The factor 128 shortens the last shift, as far as that goes. TFLite's int8 kernel does so."""
    q, right = reciprocal_root(squares)
    high = WORD32.times(centred << np.maximum(_OUTPUT_BITS - right, 0), q)
    return shift_half_away(high, np.maximum(right - _OUTPUT_BITS, 0))


def gain_first(centred: Ints, squares: Ints) -> Ints:
    """The factor 128 comes before both roundings. TFLite's uint8 kernel does so."""
    q, right = reciprocal_root(squares)
    return shift_half_away(WORD32.times(centred << _OUTPUT_BITS, q), right)


NORMALIZE: Step[Callable[[Ints, Ints], Ints]] = Step("normalize", gain_in_shift)
