"""TFLite's fixed-point activations and softmax, at scales and lengths that their words cannot hold."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.sigmoids import (
    look_up_sigmoid,
    short_fixed_point_sigmoid,
    sigmoid_within,
    table_multiplier,
)
from opconform.arithmetic.activations.swish import saturating_left, shift_toward_zero, swish
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.scaling.rescale import double_rounding
from opconform.arithmetic.softmax.integers import input_multiplier, interpolate, normalized_powers
from opconform.backends.deviations.rescaling import with_wrapped_left_shift
from opconform.core.case import Case
from opconform.core.tensor import Ints
from opconform.judge.deviations.faults import (
    INT8,
    INT16,
    Prediction,
    cast_to_int32,
    kernel,
    shift_left,
    shift_right,
)


@kernel("logistic", "tanh", dtypes=INT8)
def sigmoid_radius_from_wrapped_shift(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The int8 cut-off is 15 · 2^27 over a 64-bit 1, shifted left by the low six bits of the multiplier's exponent."""
    exponent = math.frexp(case.inputs[0].scales[0])[1] + 27
    radius = -1 if exponent % 64 == 63 else 15 * 2**27 >> exponent % 64
    yield _clamped(case, sigmoid_within(radius, case, with_wrapped_left_shift(double_rounding)))


@kernel("logistic", "tanh", dtypes=INT16)
def sigmoid_argument_in_32_bits(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The int16 input times its factor wraps. A factor of 0 stands for 3, shifted left and not right."""
    factor, shift = table_multiplier(case)
    factor, shift = (cast_to_int32(factor), shift) if factor else (shift_left(np.array(3), shift), 0 * shift)
    yield _clamped(case, look_up_sigmoid(case, wraparound(case.inputs[0].wide * factor + (1 << shift >> 1)) >> shift))


@kernel("logistic", "tanh", dtypes=INT16)
def sigmoid_of_unscaled_input(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Where the int16 input's factor is 0 or overflows, its scale is taken to be 2^-12 or 2^-11."""
    for scale in (2.0**-12, 2.0**-11) if cast_to_int32(table_multiplier(case)[0]) <= 0 else ():
        rescaled = replace(case, inputs=(replace(case.inputs[0], scale=scale),))
        yield _clamped(case, short_fixed_point_sigmoid(rescaled, arithmetic))


@kernel("hard_swish", dtypes=("int8", "uint8"))
def swish_with_unchecked_shifts(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Right shifts build their rounding mask in 16 bits. The gate's left shift overflows, as the compiler has it."""
    for left in (_times_32_bit_power, _times_vector_power):
        yield _clamped(case, swish(case, arithmetic, shift_toward_zero, lambda x, n: shift_right(x, n, 16), left))


def _times_32_bit_power(x: Ints, shift: int) -> Ints:
    return saturating_left(x * shift_left(np.array(1), shift), 0)


def _times_vector_power(x: Ints, shift: int) -> Ints:
    return _times_32_bit_power(x, shift) * (shift < 32)


@kernel("softmax", dtypes=("int8", "uint8"))
def softmax_sum_in_32_bits(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The sum of a row's exponentials keeps its low 32 bits, without a sign."""
    yield _clamped(case, normalized_powers(case, lambda total: total % 2**32))


@kernel("softmax", dtypes=INT16)
def softmax_difference_in_32_bits(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The int16 difference from the maximum wraps in its left shift. The three runtimes sample their tables apart."""
    for scale, samples in (("float64", "float32"), ("float64", "float64"), ("float32", "float64")):
        rescale = with_wrapped_left_shift(double_rounding)
        yield _clamped(case, interpolate(case, input_multiplier(case, scale), samples, rescale))


def _clamped(case: Case, values: Ints) -> Prediction:
    return Prediction(case, np.clip(values, *case.output.bounds).reshape(case.output.shape))


FAULTY_KERNELS = (
    sigmoid_radius_from_wrapped_shift,
    sigmoid_argument_in_32_bits,
    sigmoid_of_unscaled_input,
    swish_with_unchecked_shifts,
    softmax_sum_in_32_bits,
    softmax_difference_in_32_bits,
)
