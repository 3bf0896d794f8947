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


@kernel("fully_connected", dtypes=FLOAT)
def least_int4_spills(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Weights k and k + 16 of a block of 32 share a byte. A -8 sets its own half, and the next half above it."""
    weights = case.inputs[1]
    if weights.dtype != "int4":
        return
    units, depth = weights.shape
    least = np.pad(weights.wide == -8, [(0, 0), (0, -depth % 32)]).reshape(units, -1, 2, 4, 4)
    spoilt = least.copy()
    spoilt[:, :, 0] |= least[:, :, 1]
    spoilt[:, : depth // 32, 1, :, 2:] |= least[:, : depth // 32, 0, :, :2]  # vector code shifts 16 bits at a time
    values = np.where(spoilt.reshape(units, -1)[:, :depth], 8, weights.wide)
    yield Prediction.of(case.with_input(1, replace(weights, data=values)), arithmetic)


def accumulator_in_28_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The sum is kept 16 times as large, in 32 bits."""
    rescale = arithmetic[RESCALE]
    return arithmetic.using(RESCALE, lambda acc, m, z: rescale(low_bits(acc, 28), m, z))


FAULTY_STEPS = (accumulator_in_28_bits,)
FAULTY_KERNELS = (bias_read_as_int64, first_weight_scale_for_all, least_int4_spills)
