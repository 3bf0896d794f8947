"""Each rounding step, on numbers worked out from its definition."""

import numpy as np
import pytest

from opconform.arithmetic.fixed_point import divide_half_away, quantize_multiplier, round_half_away
from opconform.arithmetic.scaling.multiplier import float32_multiplier, float64_multiplier
from opconform.arithmetic.scaling.quantize import quotient_half_away
from opconform.arithmetic.scaling.rescale import double_rounding, float64_rescale, short_multiplier


def rescaled(rescale, accumulators, multiplier, zero_point=0):
    return rescale(np.array(accumulators), np.array([multiplier]), np.array([zero_point])).tolist()


def test_floats_round_ties_away():
    assert round_half_away(np.array([2.5, -2.5, 0.5 - 2.0**-54, 2.0**52 + 1])).tolist() == [
        3,  # ties to even give 2
        -3,  # ties upward give -2
        0,  # floor(x + 0.5) gives 1, because the sum rounds
        2**52 + 1,  # and here it gives the next even number
    ]


def test_division_rounds_ties_away():
    assert divide_half_away(np.array([5, -5, 4, -5]), np.array([2, 2, 3, 3])).tolist() == [
        3,  # 2.5; ties to even give 2
        -3,  # -2.5; ties upward give -2
        1,  # 1.33; adding half the divisor rounded up gives 2
        -2,  # -1.67; truncation gives -1
    ]


@pytest.mark.parametrize(
    ("real", "q", "e"),
    [
        (1.0, 2**30, 1),  # 0.5 · 2^1
        (0.1, 1717986918, -3),  # 0.8 · 2^-3, and 0.8 · 2^31 = 1717986918.4
        (0.5 + 2.0**-32, 2**30 + 1, 0),  # 2^30 + 0.5; ties to even give 2^30
        (1 - 2.0**-33, 2**30, 1),  # 2^31 - 0.25 rounds to 2^31, which int32 cannot hold
        (2.0**-32, 2**30, -31),  # the least multiplier
        (2.0**-33, 0, 0),
    ],
)
def test_a_multiplier_becomes_a_fraction_and_an_exponent(real, q, e):
    assert [part.item() for part in quantize_multiplier(np.array([real]))] == [q, e]


def test_double_rounding_rounds_twice():
    assert rescaled(double_rounding, [1, 5, 10, -2, -3, -1], 0.25) == [
        1,  # 0.5 → 1, then 0.5 → 1; one rounding of 0.25 gives 0
        2,  # 2.5 → 3, then 1.5 → 2; one rounding of 1.25 gives 1
        3,  # 5, then 2.5 → 3; ties to even give 2
        -1,  # -1, then -0.5 → -1; ties upward give 0
        -1,  # -1.5 → -1, then -0.5 → -1
        0,  # -0.5 → 0; ties away in the first step give -1
    ]


def test_double_rounding_shifts_left_before_it_multiplies():
    assert rescaled(double_rounding, [1, -1, 2**30], 2.5) == [
        3,  # 4 · 0.625 = 2.5; shifting afterwards gives 4
        -2,  # -2.5, and the only rounding is upward
        5 * 2**29,  # the shift would wrap in int32
    ]


def test_the_zero_point_is_added_after_rounding():
    assert rescaled(double_rounding, [-2], 0.25, 10) == [9]  # -0.5 → -1; rounding 9.5 gives 10


def test_the_short_multiplier_has_16_bits_and_rounds_once():
    assert rescaled(short_multiplier, [5, -2], 0.25) == [1, 0]  # 1.25 and -0.5; double rounding gives 2 and -1
    assert rescaled(short_multiplier, [2**18], 0.1) == [26214]  # 0.8 · 2^15 = 26214.4
    assert rescaled(short_multiplier, [2**20], 0.1) == [104856]  # 4 · 26214; the full multiplier gives 104858
    assert rescaled(short_multiplier, [2**15], 1 - 2.0**-20) == [32767]  # 2^15 does not fit int16


def test_float64_rescale_rounds_once_with_ties_away():
    assert rescaled(float64_rescale, [1, 5, 10, -2], 0.25) == [0, 1, 3, -1]  # 0.25, 1.25, 2.5, -0.5


def test_a_float32_multiplier_loses_the_products_low_bits():
    scale, one = np.array([1 + 2.0**-13]), np.ones(1)
    assert float64_multiplier(scale, scale, one).item() == 1 + 2.0**-12 + 2.0**-26
    assert float32_multiplier(scale, scale, one).item() == 1 + 2.0**-12


def test_quantizing_divides_in_float32():
    scale = np.array([np.float32(0.1)], np.float64)  # a little above 0.1
    assert quotient_half_away(np.float32([0.25, -0.25, np.nan]), scale, np.array([10])).tolist() == [
        13,  # 2.49999996 is 2.5 in float32; a float64 quotient gives 12
        7,  # -2.5 → -3; adding the zero point first gives 8
        10,
    ]
