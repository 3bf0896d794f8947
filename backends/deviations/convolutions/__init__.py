"""Faults of transposed convolutions, and of layers with int4 weights or a dynamic range."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER, asymmetric_grid
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.judge.deviations.faults import FLOAT, INT16, Prediction, kernel, low_bits, short_multiplier_in_64_bits
from opconform.ops.weighted.conv import depthwise_filter
from opconform.ops.weighted.dynamic import is_asymmetric


@kernel("transpose_conv", dtypes=INT16)
def bias_read_as_int64(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each channel takes two int32 values as one. The later half of the channels read past the end."""
    bias = case.inputs[-1]
    if bias.dtype == "int32":
        pairs = np.pad(bias.values, (0, bias.size)).astype("<i4").view("<i8")
        wide = case.with_input(2, replace(bias, dtype="int64", data=pairs))
        values = ops.wide_reference(wide, arithmetic.using(RESCALE, short_multiplier_in_64_bits))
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


@kernel("fully_connected", dtypes=FLOAT)
def unactivated(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The fused activation is ignored."""
    yield Prediction.of(case.with_attrs(activation="none"), arithmetic)


@kernel("fully_connected", dtypes=FLOAT)
def bias_alone(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The weights count as 0."""
    weights = case.inputs[1]
    yield Prediction.of(case.with_input(1, weights.with_values(np.zeros_like(weights.values))), arithmetic)


@kernel("depthwise_conv", dtypes=INT16)
def packed_weights_read_as_int8(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each byte of two weights is taken for one. Channels with a tap in the later half read past the end."""
    weights = case.inputs[1]
    if weights.dtype != "int4":
        return
    stored = depthwise_filter(case).values("1HWO").astype(np.int64)
    nibbles = np.pad(stored.ravel() & 0xF, (0, stored.size % 2))
    packed = low_bits(nibbles[0::2] | nibbles[1::2] << 4, 8)
    misread = np.pad(packed, (0, stored.size - packed.size)).reshape(stored.shape).astype(np.int8)
    past_end = (np.arange(stored.size) >= packed.size).reshape(-1, stored.shape[-1]).any(axis=0)
    wrong = case.with_input(1, replace(weights.with_values(misread), dtype="int8", layout="1HWO"))
    yield Prediction(wrong, ops.wide_reference(wrong, arithmetic), np.asarray(past_end))


@kernel("batch_matmul", dtypes=FLOAT)
def batch_indices_added(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A matrix's scales, zero points and sums of weights are those of the matrix whose number is its indices' sum."""
    a, b = case.inputs
    if b.is_float:
        return
    rows = a.values.swapaxes(-1, -2) if case.attrs["transpose_a"] else a.values
    columns = b.wide.swapaxes(-1, -2) if case.attrs["transpose_b"] else b.wide
    items = rows.reshape(-1, rows.shape[-1])
    whole, scales = arithmetic[INPUT_QUANTIZER](items)
    zero_points = asymmetric_grid(items)[1] if is_asymmetric(case) else np.zeros_like(scales)
    stored = (whole + zero_points).reshape(rows.shape)
    scales, zero_points = (_by_index_sum(each.reshape(*rows.shape[:-1], 1)) for each in (scales, zero_points))
    total = stored @ columns - zero_points * _by_index_sum(columns.sum(axis=-2, keepdims=True))
    values = total * scales * b.scales
    yield Prediction(case, values, leeway=8 * EPSILON * float(np.abs(values).max()))


def _by_index_sum(matrices: Array) -> Array:
    batches = matrices.shape[:-2]
    return matrices.reshape(-1, *matrices.shape[-2:])[np.indices(batches).sum(axis=0)] if batches else matrices


def accumulator_in_28_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The sum is kept 16 times as large, in 32 bits."""
    rescale = arithmetic[RESCALE]
    return arithmetic.using(RESCALE, lambda acc, m, z: rescale(low_bits(acc, 28), m, z))


FAULTY_STEPS = (accumulator_in_28_bits,)
FAULTY_KERNELS = (
    bias_read_as_int64,
    first_weight_scale_for_all,
    least_int4_spills,
    unactivated,
    bias_alone,
    packed_weights_read_as_int8,
    batch_indices_added,
)
