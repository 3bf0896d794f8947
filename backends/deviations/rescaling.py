"""Integer sums and their requantization, in registers that are too narrow or with shifts that are out of range."""

from collections.abc import Callable, Iterator

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.addition.common_scale import OPERAND_RESCALE, headroom
from opconform.arithmetic.fixed_point import (
    multiply_shift_half_up,
    quantize_multiplier,
    round_half_away,
    shift_half_away,
)
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.pooling.mean import MEAN, multiplier_over_count
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE, Rescale
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Floats, Ints, Tensor
from opconform.judge.deviations.faults import (
    INT8,
    NARROW,
    Prediction,
    kernel,
    low_bits,
    shift_left,
    shift_right,
)
from opconform.ops.reduction import groups, row_terms


def wrapped_accumulator(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """What is requantized keeps its low 32 bits."""
    return arithmetic.using(RESCALE, lambda acc, m, z: arithmetic[RESCALE](wraparound(acc), m, z))


def wrapped_result(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The result keeps its low 32 bits, before the clamp."""
    return arithmetic.using(RESCALE, lambda acc, m, z: wraparound(arithmetic[RESCALE](acc, m, z)))


def wrapped_left_shift(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The left shift of a multiplier from 1 up is done in 32 bits."""
    return arithmetic.using(RESCALE, with_wrapped_left_shift(arithmetic[RESCALE]))


def with_wrapped_left_shift(rescale: Rescale) -> Rescale:
    def wrapping(acc: Ints, m: Floats, z: Ints) -> Ints:
        left = np.maximum(quantize_multiplier(m)[1], 0)
        return wraparound(rescale(shift_left(acc, left), np.ldexp(m, -left), z))

    return wrapping


def emptied_left_shift(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A left shift by 32 or more gives 0, as vector instructions have it."""
    return arithmetic.using(
        RESCALE, lambda acc, m, z: arithmetic[RESCALE](acc * (quantize_multiplier(m)[1] < 32), m, z)
    )


def negative_shift_in_64_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """From a multiplier of 2^14, `short_multiplier` shifts by counts below 0, of which the low six bits count."""

    def rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
        q, e = quantize_multiplier(m)
        product = acc * np.minimum((q + 2**15) >> 16, 2**15 - 1) + (np.int64(1) << (14 - e) % 64)
        return np.where(e > 14, wraparound(z + (product >> (15 - e) % 64)), arithmetic[RESCALE](acc, m, z))

    return arithmetic.using(RESCALE, rescale)


def right_shift_only(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A multiplier from 1 up is a right shift by a negative count."""

    def rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
        q, e = quantize_multiplier(m)
        return np.where(e > 0, z + shift_right(_high_word(acc, q), -e), arithmetic[RESCALE](acc, m, z))

    return arithmetic.using(RESCALE, rescale)


def vector_right_shift_only(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The same in vector instructions, which take that count for a huge one and leave the sign and the rounding."""

    def rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
        q, e = quantize_multiplier(m)
        high = _high_word(acc, q)
        rounding = shift_right(high, -e) - (high >> (-e % 32))
        return np.where(e > 0, z + (high >> 31) + rounding, arithmetic[RESCALE](acc, m, z))

    return arithmetic.using(RESCALE, rescale)


@kernel("sub", dtypes=NARROW)
def difference_shifted_out(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Vector instructions take a negative count for a huge one, which leaves only the sign and the rounding."""
    for left in (-1, 0, 1):
        yield Prediction(
            case,
            ops.operator(case.op).activate(
                np.full(case.output.shape, case.output.zero_points[0] + left), case, arithmetic
            ),
        )


def long_right_shift(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A multiplier below 2^-32 is not taken as 0, and so is a right shift by 32 or more."""

    def unchecked(usual: Rescale) -> Rescale:
        def rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
            fraction, e = np.frexp(m)
            high = _high_word(acc, round_half_away(fraction * 2.0**31).astype(np.int64))
            return np.where(e < -31, z + shift_right(high, -e.astype(np.int64)), usual(acc, m, z))

        return rescale

    return arithmetic.using(RESCALE, unchecked(arithmetic[RESCALE])).using(
        OPERAND_RESCALE, unchecked(arithmetic[OPERAND_RESCALE])
    )


def _high_word(acc: Ints, q: Ints) -> Ints:
    return multiply_shift_half_up(wraparound(acc), q, np.array([31]))


def zero_sum_multiplier(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """Where the output's scale times a sum's headroom overflows float32, the last multiplier is 0."""
    overflows = case.output.scales[0] * 2 ** headroom(case.output.dtype) > FLOAT32_MAX
    return arithmetic.using(RESCALE, lambda acc, m, z: z + 0 * acc) if overflows else arithmetic


def offset_in_16_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The result is saturated to 16 bits, where adding the zero point wraps."""
    return arithmetic.using(RESCALE, _with_narrow_offset(16, arithmetic[RESCALE]))


def offset_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The same in 32 bits."""
    return arithmetic.using(RESCALE, _with_narrow_offset(32, arithmetic[RESCALE]))


def _with_narrow_offset(bits: int, usual: Rescale) -> Rescale:
    return lambda acc, m, z: low_bits(
        np.clip(usual(acc, m, NO_OFFSET), -(2 ** (bits - 1)), 2 ** (bits - 1) - 1) + z, bits
    )


def result_in_16_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The result keeps its low 16 bits, before the clamp."""
    return arithmetic.using(RESCALE, lambda acc, m, z: low_bits(arithmetic[RESCALE](acc, m, z), 16))


def mean_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The sum of a mean and its left shift keep their low 32 bits."""

    def mean(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
        q, e = multiplier_over_count(count, x, y)
        high = _high_word(shift_left(total - count * x.zero_points, np.maximum(e, 0)), q)
        return wraparound(y.zero_points + shift_half_away(high, np.maximum(-e, 0)))

    return arithmetic.using(MEAN, mean)


def reduced_in_16_bit_lanes(case: Case, finish: Callable[[Ints, int, Tensor, Tensor], Ints]) -> Prediction:
    """Sum each group in lanes that wrap, and make the output of the totals with `finish`."""
    x, y, length = case.inputs[0], case.output, row_terms(case)
    rows = groups(x.wide, case).reshape(y.size, -1, length)
    body, rest = np.split(rows, [length - length % 64], axis=2)
    blocks = np.pad(body, [(0, 0), (0, 0), (0, -body.shape[2] % 2**14)])
    lanes = blocks.reshape(*rows.shape[:2], blocks.shape[2] // 2**14, 256, 32, 2).sum(axis=(3, 5))
    total = low_bits(lanes, 16).sum(axis=(1, 2, 3)) + rest.sum(axis=(1, 2))
    return Prediction(case, np.clip(finish(total, rows[0].size, x, y), *y.bounds).reshape(y.shape))


@kernel("mean", dtypes=INT8)
def mean_in_16_bit_lanes(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Pairs of neighbours go to 32 lanes of 16 bits, in blocks of 16,384 values. The last values of a row do not."""
    yield reduced_in_16_bit_lanes(case, arithmetic[MEAN])


FAULTY_STEPS = (
    wrapped_accumulator,
    wrapped_result,
    wrapped_left_shift,
    emptied_left_shift,
    negative_shift_in_64_bits,
    right_shift_only,
    long_right_shift,
    zero_sum_multiplier,
    offset_in_16_bits,
    offset_in_32_bits,
    result_in_16_bits,
    mean_in_32_bits,
)
FAULTY_KERNELS = (difference_shifted_out, mean_in_16_bit_lanes)
