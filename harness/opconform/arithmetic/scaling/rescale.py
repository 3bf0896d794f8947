"""Ways to turn an accumulator into an output value: `z + acc · m`, rounded."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import (
    high_multiply,
    multiply_shift_half_up,
    quantize_multiplier,
    round_half_away,
    round_half_even,
    shift_down,
    shift_half_away,
    shift_half_up,
    to_ints,
)
from opconform.arithmetic.floats import fused_multiply_add
from opconform.arithmetic.scaling.quantize import quotient_to_even
from opconform.core.tensor import Floats, Ints

Rescale = Callable[[Ints, Floats, Ints], Ints]
NO_OFFSET = np.zeros(1, np.int64)


def double_rounding(acc: Ints, m: Floats, z: Ints) -> Ints:
    """A high multiply with ties upward, then a shift with ties away from zero. TFLite Micro rounds this way."""
    return z + shift_half_away(*high_multiply(acc, m))


def short_multiplier(acc: Ints, m: Floats, z: Ints) -> Ints:
    """One rounding, ties upward, with the multiplier cut to 16 bits. TFLite's 64-bit accumulators take it."""
    q, e = quantize_multiplier(m)
    return z + multiply_shift_half_up(acc, np.minimum((q + 2**15) >> 16, 2**15 - 1), 15 - e)


def float64_rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The product in float64, ties away from zero."""
    return z + to_ints(round_half_away(acc * np.asarray(m, np.float64)))


def double_rounding_up(acc: Ints, m: Floats, z: Ints) -> Ints:
    """A high multiply and then a shift, both with ties upward, as Arm's SIMD instructions round."""
    return z + shift_half_up(*high_multiply(acc, m))


def round_then_floor(acc: Ints, m: Floats, z: Ints) -> Ints:
    """A high multiply with ties upward, then a shift that floors."""
    return z + shift_down(*high_multiply(acc, m))


def single_rounding(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The whole 64-bit product, rounded once with ties upward."""
    q, e = quantize_multiplier(m)
    return z + multiply_shift_half_up(acc, q, 31 - e)


def float32_rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The product in float32, ties to even."""
    return z + to_ints(round_half_even(acc.astype(np.float32) * m.astype(np.float32)))


def float32_rescale_with_offset(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The product in float32, plus the zero point in float32, ties to even."""
    return to_ints(round_half_even(acc.astype(np.float32) * m.astype(np.float32) + z.astype(np.float32)))


def fused_rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
    """One fused multiply-add in float32, ties to even."""
    return to_ints(round_half_even(fused_multiply_add(acc, m, z)))


def eight_bit_multiplier(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The multiplier rounded to 8 fractional bits, then one rounding with ties upward."""
    return z + shift_half_up(acc * to_ints(round_half_even(256 * m.astype(np.float32))), 8)


def single_rounding_of_float32(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The accumulator rounded to float32, ties to even, and then `single_rounding`. TensorFlow reads qint32 so."""
    return single_rounding(to_ints(acc.astype(np.float32)), m, z)


def floor_then_round(acc: Ints, m: Floats, z: Ints) -> Ints:
    """A shift that floors, then a high multiply with ties upward.

    While the shift drops only the zeros of an operand's headroom, this is `single_rounding`.
    """
    q, e = quantize_multiplier(m)
    return z + multiply_shift_half_up(acc >> np.maximum(-e, 0), q, 31 - np.maximum(e, 0))


@lru_cache(maxsize=64)
def rescale_between(source: float, target: float) -> Rescale:
    """Dequantize to float32 and quantize again, ties to even. Each rounds, so `m` alone does not determine it."""

    def round_trip(acc: Ints, m: Floats, z: Ints) -> Ints:
        return quotient_to_even(acc.astype(np.float32) * np.float32(source), np.array([target]), z)

    return round_trip


RESCALE: Step[Rescale] = Step("rescale", double_rounding)
