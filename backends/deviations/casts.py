"""Conversions and clamps that come in the wrong order, have the wrong ends, or are left out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.limits import CLAMP, wraparound
from opconform.arithmetic.scaling.dequantize import dequantized
from opconform.arithmetic.scaling.quantize import ACTIVATION_END, QUANTIZE
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints
from opconform.judge.deviations.faults import NARROW, Prediction, cast_to_int32, kernel


def quotient_cast_to_int32(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A quantized float is cast to int32, and gets its zero point there, before the clamp."""

    def quantize(x: Array, s: Floats, z: Ints) -> Ints:
        whole = np.where(np.isnan(x), np.nan, arithmetic[QUANTIZE](x, s, NO_OFFSET))
        return wraparound(cast_to_int32(whole) + z)

    return arithmetic.using(QUANTIZE, quantize)


def product_cast_to_int32(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """An accumulator times its multiplier is a float, which is cast to int32 and gets its zero point there."""
    return arithmetic.using(
        RESCALE, lambda acc, m, z: wraparound(cast_to_int32(arithmetic[RESCALE](acc, m, NO_OFFSET)) + z)
    )


def result_cast_to_int32(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A result that is worked out as a float, with its zero point, is cast to int32 before the clamp."""
    return arithmetic.using(CLAMP, lambda x, low, high: arithmetic[CLAMP](cast_to_int32(x), low, high))


def activation_end_cast_to_int32(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """An activation's finite ends are cast to int32, and get the zero point there."""

    def end(x: Array, s: Floats, z: Ints) -> Ints:
        cast = wraparound(cast_to_int32(arithmetic[ACTIVATION_END](x, s, NO_OFFSET)) + z)
        return np.where(np.isfinite(x), cast, arithmetic[ACTIVATION_END](x, s, z))

    return arithmetic.using(ACTIVATION_END, end)


def clamp_as_uint8(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The clamp is that of uint8, whatever the output's type."""
    return arithmetic.using(CLAMP, lambda x, low, high: arithmetic[CLAMP](x, 0, 255))


@kernel("dequantize", "quantize", dtypes=("int32",))
def input_through_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The stored input is rounded to float32 and cast back. Its zero point is then taken off in 32 bits, or in 64."""
    x = case.inputs[0]
    read = cast_to_int32(x.values.astype(np.float32))
    for minus_zero in (read - x.zero_points[0], wraparound(read - x.zero_points[0])):
        yield Prediction.of(replace(case, inputs=(replace(x, data=minus_zero, zero_point=0),)), arithmetic)


@kernel(
    "add",
    "sub",
    "mul",
    "conv",
    "depthwise_conv",
    "fully_connected",
    "avg_pool",
    "max_pool",
    "l2_pool",
    "transpose_conv",
)
def no_activation(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The fused activation is ignored."""
    yield Prediction.of(case.with_attrs(activation="none"), arithmetic)


@kernel("relu6", dtypes=NARROW)
def stored_input_clamped(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The stored input is clamped to its own 0 and 6. The 6 is cast to int32 first, and is tested first."""
    x = case.inputs[0]
    six = cast_to_int32(arithmetic[QUANTIZE](np.array([6.0]), x.scales, x.zero_points))
    upper = np.clip(six[0], *x.bounds)
    yield Prediction(case, np.where(x.wide > upper, upper, np.maximum(x.wide, x.zero_points[0])))


@kernel("add", "sub", dtypes=NARROW)
def nan_from_infinite_operands(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Operands are dequantized to float32, and may overflow. A NaN that comes of it gives the type's least value."""
    a, b = (dequantized(x.minus_zero_point, x) for x in case.inputs)
    yield Prediction(
        case, np.where(np.isinf(a) & np.isinf(b), case.output.bounds[0], ops.wide_reference(case, arithmetic))
    )


FAULTY_STEPS = (
    quotient_cast_to_int32,
    product_cast_to_int32,
    result_cast_to_int32,
    activation_end_cast_to_int32,
    clamp_as_uint8,
)
FAULTY_KERNELS = (input_through_float32, no_activation, stored_input_clamped, nan_from_infinite_operands)
