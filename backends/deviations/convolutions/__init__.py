"""Faults of transposed convolutions, and of layers with int4 weights or a dynamic range."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints
from opconform.judge.deviations.faults import FLOAT, INT16, Prediction, kernel, low_bits


def _short_multiplier_in_64_bits(acc: Ints, m: Floats, z: Ints) -> Ints:
    """`short_multiplier`, where the product wraps in 64 bits and the result in 32."""
    q, e = quantize_multiplier(m)
    product = acc * np.minimum((q + 2**15) >> 16, 2**15 - 1) + (np.int64(1) << ((14 - e) % 64))
    return z + wraparound(product >> ((15 - e) % 64))


@kernel("transpose_conv", dtypes=INT16)
def bias_read_as_int64(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each channel takes two int32 values as one. The later half of the channels read past the end."""
    bias = case.inputs[-1]
    if bias.dtype == "int32":
        pairs = np.pad(bias.values, (0, bias.size)).astype("<i4").view("<i8")
        wide = case.with_input(2, replace(bias, dtype="int64", data=pairs))
        values = ops.wide_reference(wide, arithmetic.using(RESCALE, _short_multiplier_in_64_bits))
        yield Prediction(wide, values, np.arange(bias.size) >= bias.size // 2)


@kernel("fully_connected", dtypes=FLOAT)
def first_weight_scale_for_all(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Every output channel takes the first one's scale, and the output is `[rows, out]`."""
    weights = case.inputs[1]
    if isinstance(weights.scale, tuple):
        misread = case.with_input(1, replace(weights, scale=weights.scale[0]))
        yield Prediction(misread, ops.wide_reference(misread, arithmetic).reshape(-1, weights.shape[0]))


def accumulator_in_28_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The sum is kept 16 times as large, in 32 bits."""
    rescale = arithmetic[RESCALE]
    return arithmetic.using(RESCALE, lambda acc, m, z: rescale(low_bits(acc, 28), m, z))


FAULTY_STEPS = (accumulator_in_28_bits,)
FAULTY_KERNELS = (bias_read_as_int64, first_weight_scale_for_all)
