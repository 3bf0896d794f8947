"""The faults of OpenVINO's TFLite front end, which writes each quantization as a FakeQuantize over a real range."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Tensor
from opconform.judge.deviations.faults import (
    BYTES,
    FLOAT,
    NARROW,
    Prediction,
    kernel,
    low_bits,
    rounded_both_ways,
    through_floats,
    truncations,
)
from opconform.ops.activation import REAL_RANGES


@kernel()
def int16_result_cast(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The result is cut toward zero, and keeps its low 16 bits."""
    if case.output.dtype == "int16" and (floats := ops.in_floats(case)):
        for whole, unknown in truncations(floats, 1):
            yield Prediction(case, low_bits(whole.clip(-(2**31), 2**31).astype(np.int64), 16), unknown)


@kernel("relu6", "avg_pool", "max_pool", dtypes=BYTES)
def clamp_one_step_off(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The stored input or result is clamped to ends that are cut off, from a little to either side."""
    is_fused, activation = "activation" in case.attrs, case.attrs.get("activation", "relu6")
    if activation == "none" or not isinstance(activation, str) or not case.output.is_quantized:
        return
    x = case.output if is_fused else case.inputs[0]
    low, high = (np.array(REAL_RANGES[activation]) / x.scales[0] + x.zero_points[0]).clip(*x.bounds)
    lows = {math.floor(low), math.ceil(low + 1e-4), max(math.ceil(low) - 1, int(x.bounds[0]))}
    for ends in product(lows, {math.floor(high - 1e-4), math.ceil(high)}):
        if is_fused:
            yield Prediction.of(case.with_attrs(activation=ends), arithmetic)
        else:
            yield from rounded_both_ways(case, (x.wide.clip(*ends) - x.zero_points[0]) * x.scales[0])


@kernel(dtypes=BYTES)
def input_zero_point_lost(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The middle of the input's type stands for 0."""
    if (x := case.inputs[0]).is_quantized and x.zero_points.size == 1:
        yield Prediction.of(case.with_input(0, replace(x, zero_point=int(x.bounds[0]) + 128)), arithmetic)


def _quantized(real: Array, x: Tensor, tie: float) -> Ints:
    return np.asarray(np.rint(real / x.scales[0] + x.zero_points[0] + tie).clip(*x.bounds), np.int64)


@kernel("cumsum", dtypes=NARROW)
def stored_values_quantized_again(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The stored input is quantized as if it were real, added up in its own type, and the sums are quantized."""
    x, y = case.inputs[0], case.output
    for tie in (-1e-4, 1e-4) if x.is_quantized else ():
        plain = Tensor("int32", x.shape, _quantized(x.wide, x, tie).astype(np.int32))
        sums = ops.wide_reference(replace(case, inputs=(plain,), outputs=(Tensor("int32", y.shape),)))
        yield Prediction(case, _quantized(low_bits(sums, x.type.bits), y, tie))


@kernel("l2_normalization", dtypes=FLOAT)
def least_norm_of_a_thousandth(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The floor of 1e-6 is on the sum of squares, and not on its root."""
    x = case.inputs[0].wide
    yield Prediction(case, x / np.sqrt(np.maximum(np.square(x).sum(axis=-1, keepdims=True), 1e-6)))


@kernel("div", dtypes=("int32",))
def quotient_rounded_down(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """It divides as Python's `//` does, in float32."""
    a, b = (x.values.astype(np.float32) for x in case.inputs)
    whole = np.nan_to_num(np.floor(a / b).astype(np.float64)).clip(*case.output.bounds).astype(np.int64)
    yield Prediction(case, ops.operator(case.op).activate(whole, case, arithmetic))


@kernel("resize_nearest")
def half_pixel_centers_ignored(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Pixels are placed by their corners."""
    yield Prediction.of(case.with_attrs(half_pixel_centers=False), arithmetic)


@kernel("fully_connected", "depthwise_conv", dtypes=BYTES)
def products_scaled_twice(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The sum of the products is multiplied by the scales of the input and of the weights once more, or is lost."""
    x, weights = case.inputs[:2]
    if floats := ops.in_floats(case):
        real = floats.inputs[0]
        for factor in (x.scales[0] * weights.scales.max(), 0):
            yield from through_floats(case, floats.with_input(0, replace(real, data=real.values * factor)))


@kernel("transpose_conv", dtypes=("uint8",))
def centred_weights_wrap(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The weights less their zero point stay uint8."""
    weights = case.inputs[1]
    wrapped = replace(weights, data=(weights.wide - weights.zero_points[0]).astype(np.uint8), zero_point=0)
    if weights.zero_points[0] != 128:  # those become int8
        yield Prediction.of(case.with_input(1, wrapped).with_attrs(activation="none"), arithmetic)


@kernel("sqrt", "rsqrt", "log", dtypes=NARROW)
def zero_a_little_negative(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The input's zero point may give NaN or an infinity, which is cast to the least value or to 0."""
    x, right = case.inputs[0], ops.wide_reference(case, arithmetic)
    for value in (right, int(case.output.bounds[0]), 0):
        yield Prediction(case, np.where(x.values == x.zero_points[0], value, right))


@kernel("prelu", dtypes=FLOAT)
def slopes_along_axis_1(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A vector of slopes that is as long as axis 1 lies along that, and not along the last."""
    x, alpha = case.inputs
    if len(x.shape) > 2 and alpha.shape == x.shape[1:2]:
        along = alpha.with_values(alpha.values.reshape(-1, *[1] * (len(x.shape) - 2)))
        yield Prediction.of(case.with_input(1, along), arithmetic)


@kernel("quantize", dtypes=("int32",))
def int32_input_as_its_sign(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A positive input is one step below 0, and a negative one is 0. What 0 gives is cast from NaN."""
    x, y = case.inputs[0], case.output
    real = np.where(x.wide > 0, -x.scales[0], 0)
    is_cast = y.dtype == "int16" and y.scales[0] == 1  # as in `int16_result_cast`
    for each in rounded_both_ways(case, np.trunc(real) if is_cast else real):
        for value in (each.values, int(y.bounds[0]), 0):
            yield Prediction(case, np.where(x.wide == 0, value, each.values))


@kernel("conv", dtypes=FLOAT)
def every_pixel_kept(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The stride of a 1×1 convolution is 1."""
    if max(case.inputs[1].spatial) == 1 and (floats := ops.in_floats(case)):
        unstrided = floats.with_attrs(**case.attrs).with_attrs(stride=(1,) * len(case.output.spatial))
        yield Prediction.of(ops.shaped(unstrided), ops.operator(case.op).arithmetic(floats))


@kernel("space_to_batch_nd")
def short_axis_read_on(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An axis that ends within its first block goes on into what follows it, as far as the input's end."""
    x, pads = case.inputs[0], case.attrs["pads"]
    axes = zip(x.shape[1:-1], pads, case.attrs["block_shape"], strict=True)
    more = [max(block - before - length, 0) for length, (before, _), block in axes]
    shape = np.add(x.shape, [0, *more, 0])
    places = sum(index * math.prod(x.shape[axis + 1 :]) for axis, index in enumerate(np.indices(tuple(shape))))
    longer = np.append(x.values, x.zero_points[:1].astype(x.values.dtype)).take(places, mode="clip")
    rest = tuple((before, after - each) for (before, after), each in zip(pads, more, strict=True))
    yield Prediction.of(case.with_input(0, x.with_values(longer)).with_attrs(pads=rest), arithmetic)


@kernel("softmax", dtypes=("float16",))
def beta_in_float16(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Beta has the input's type."""
    yield Prediction.of(case.with_attrs(beta=float(np.float16(case.attrs["beta"]))), arithmetic)


@kernel("softmax", dtypes=FLOAT)
def beta_before_the_maximum(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The products with beta are rounded to float32, and only then is their maximum taken off."""
    x = case.inputs[0]
    products = x.with_values(x.values * np.float32(case.attrs["beta"]))
    yield Prediction.of(case.with_input(0, products).with_attrs(beta=1.0), arithmetic)


@kernel("fully_connected", dtypes=FLOAT)
def odd_weight_from_the_first_block(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """With five rows or more, each unit's last weight is read at its index modulo 8 on AVX2, or 16 on AVX-512."""
    weights = case.inputs[1]
    units, terms = weights.shape
    for lanes in (8, 16) if case.output.size > 4 * units else ():
        read = weights.values[:, [*range(terms - 1), (terms - 1) % lanes]]
        if floats := ops.in_floats(case.with_input(1, replace(weights, data=read))):
            yield from through_floats(case, floats)


@kernel("pad", dtypes=BYTES)
def least_value_along_one_axis(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Where only one axis is padded, the padding is the least stored value."""
    x, pads = case.inputs[0], case.attrs["pads"]
    if sum(map(any, pads)) == 1:
        yield Prediction(case, np.pad(x.wide, pads, constant_values=int(x.bounds[0])))


FAULTY_KERNELS = (
    odd_weight_from_the_first_block,
    least_value_along_one_axis,
    beta_in_float16,
    beta_before_the_maximum,
    int32_input_as_its_sign,
    every_pixel_kept,
    short_axis_read_on,
    slopes_along_axis_1,
    int16_result_cast,
    clamp_one_step_off,
    input_zero_point_lost,
    stored_values_quantized_again,
    least_norm_of_a_thousandth,
    quotient_rounded_down,
    half_pixel_centers_ignored,
    products_scaled_twice,
    centred_weights_wrap,
    zero_a_little_negative,
)
