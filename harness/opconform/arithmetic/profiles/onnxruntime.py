"""ONNX Runtime's CPU kernels, on the graphs of `formats.onnx`. 8-bit add and mul, and NaN in a maximum, vary by CPU."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.leak import round_trip_leak
from opconform.arithmetic.addition.direct import direct_sum_half_away
from opconform.arithmetic.addition.float32 import (
    contracted_round_trip_sum,
    fused_float_sum,
    ratios,
    round_trip_sum,
    unfused_float_sum,
)
from opconform.arithmetic.pooling.float_average import float_mean_with_offset, rescaled_sum, round_trip_mean
from opconform.arithmetic.pooling.maximum import (
    Larger,
    Maximum,
    by_columns,
    by_lanes,
    maximum_from_first,
    maximum_without_nan,
    second_if_nan,
)
from opconform.arithmetic.scaling.multiplier import float32_multiplier
from opconform.arithmetic.scaling.quantize import quotient_to_even_nan_lowest
from opconform.arithmetic.scaling.rescale import (
    Rescale,
    float32_rescale,
    float32_rescale_with_offset,
    fused_rescale,
    rescale_between,
)
from opconform.arithmetic.softmax.tables import raised_table_softmax
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Tensor

Add = Callable[[Case, int, Arithmetic], Ints]


def _pick(
    case: Case, arithmetic: Arithmetic, *, add: Callable[[Case], Add], mul: Rescale, larger: Larger
) -> Arithmetic:
    x, y = case.inputs[0], case.output
    if case.op == "avg_pool" and not y.is_float:
        return replace(arithmetic, average=_average(case))
    if case.op == "max_pool" and y.is_float and not (x.values > -np.inf).all():  # else all maxima agree
        return replace(arithmetic, maximum=_maximum(case, larger))
    if not y.is_quantized:
        return arithmetic
    match case.op:
        case "mul":
            return replace(arithmetic, multiplier=float32_multiplier, rescale=mul)
        case "add" if x.dtype != "int16":
            return replace(arithmetic, add=add(case))
        case "add" | "sub":
            return replace(arithmetic, add=round_trip_sum)
        case "conv" | "depthwise_conv" | "fully_connected":
            return replace(arithmetic, multiplier=float32_multiplier, rescale=float32_rescale)
        case "quantize" if x.is_float:
            return replace(arithmetic, quantize=quotient_to_even_nan_lowest)
        case "quantize":
            return replace(arithmetic, rescale=rescale_between(x.scales[0], y.scales[0]))
        case "leaky_relu":
            return replace(arithmetic, leak=round_trip_leak)
        case "softmax" if y.dtype != "int16":
            return replace(arithmetic, softmax=raised_table_softmax)
    return arithmetic


def _average(case: Case) -> Callable[[Ints, Array, Tensor], Ints]:
    if max(case.attrs["dilation"]) > 1:
        return round_trip_mean
    return rescaled_sum if _is_global(case) else float_mean_with_offset


def _maximum(case: Case, larger: Larger) -> Maximum:
    kernel, stride = case.attrs["kernel"], case.attrs["stride"]
    if max(case.attrs["dilation"]) > 1:
        return maximum_from_first
    if _is_global(case) and max(stride) == 1:
        return by_lanes(larger)
    before, width, after = _pooled_axes(case)[-1]
    row_fits_buffer = before + width + after <= 2045
    if len(kernel) > 1 and stride[-1] <= 2 and max(kernel) <= 32 and row_fits_buffer:
        return by_columns(kernel[-1], stride[-1], before + width - width % 4, larger, from_first=len(kernel) == 2)
    return maximum_without_nan


def _is_global(case: Case) -> bool:
    return _pooled_axes(case) == [(0, kernel, 0) for kernel in case.attrs["kernel"]]


def _pooled_axes(case: Case) -> list[tuple[int, int, int]]:
    """Padding, length and padding, as an undilated pooling node sees them. Padding that counts is part of its input."""
    attrs, axes = case.attrs, []
    for axis, size in enumerate(case.inputs[0].spatial):
        reach = (case.output.spatial[axis] - 1) * attrs["stride"][axis] + attrs["kernel"][axis]
        less, more = max(reach - size, 0) // 2, max(reach - size + 1, 0) // 2
        named = {"valid": (0, 0), "same": (less, more), "same_lower": (more, less)}
        before, after = named.get(attrs["padding"]) or attrs["padding"][axis]
        padded = before + size + min(after, max(reach - before - size, 0))
        axes.append((before, size, after) if attrs["pad_mode"] == "clipped" else (0, padded, 0))
    return axes


def _neon_add(case: Case) -> Add:
    """Fixed point where both ratios fit its multipliers; else a scalar loop."""
    fits = all(2**-14 <= ratio < 2**8 for ratio in ratios(case)) and ratios(case).max() >= 2**-10
    return direct_sum_half_away if fits else contracted_round_trip_sum


PROFILES = {
    "onnxruntime": {
        "avx2": partial(_pick, add=lambda case: fused_float_sum, mul=float32_rescale_with_offset, larger=second_if_nan),
        "sse4": partial(
            _pick, add=lambda case: unfused_float_sum, mul=float32_rescale_with_offset, larger=second_if_nan
        ),
        "arm64": partial(_pick, add=_neon_add, mul=fused_rescale, larger=np.maximum),
    }
}
