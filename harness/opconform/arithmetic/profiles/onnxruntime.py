"""ONNX Runtime's CPU kernels, on the graphs of `formats.onnx`. 8-bit add and mul, and NaN in a maximum, vary by CPU."""

from collections.abc import Callable
from functools import partial

import numpy as np

from opconform.arithmetic.activations.leak import LEAK, round_trip_leak
from opconform.arithmetic.addition.common_scale import ADD, Add
from opconform.arithmetic.addition.direct import direct_sum_half_away
from opconform.arithmetic.addition.float32 import (
    contracted_round_trip_sum,
    fused_float_sum,
    ratios,
    round_trip_sum,
    unfused_float_sum,
)
from opconform.arithmetic.comparison import COMPARED_VALUE, float32_value
from opconform.arithmetic.pooling.average import AVERAGE
from opconform.arithmetic.pooling.float_average import float_mean_with_offset, rescaled_sum, round_trip_mean
from opconform.arithmetic.pooling.maximum import (
    MAXIMUM,
    Larger,
    Maximum,
    by_columns,
    by_lanes,
    maximum_from_first,
    maximum_without_nan,
    second_if_nan,
)
from opconform.arithmetic.profiles.rules import (
    EVERY_OPERATOR,
    WEIGHTED,
    Rules,
    from_type,
    integers,
    quantized,
    rule,
    to_type,
)
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.arithmetic.scaling.quantize import QUANTIZE, quotient_to_even_nan_lowest
from opconform.arithmetic.scaling.rescale import (
    RESCALE,
    Rescale,
    float32_rescale,
    float32_rescale_with_offset,
    fused_rescale,
    rescale_between,
)
from opconform.arithmetic.softmax.integers import SOFTMAX
from opconform.arithmetic.softmax.tables import raised_table_softmax
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Tensor


def _rules(*, add: Callable[[Case], Add], mul: Rescale, larger: Larger) -> Rules:
    return Rules(
        rule("avg_pool", AVERAGE.by(_average)).when(integers),
        rule("max_pool", MAXIMUM.by(partial(_maximum, larger=larger))).when(
            to_type("float32", "float16"), _maxima_can_differ
        ),
        rule("mul", MULTIPLIER.to(float32_multiplier), RESCALE.to(mul)).when(quantized),
        rule(("add", "sub"), ADD.to(round_trip_sum)).when(quantized),
        rule("add", ADD.by(add)).when(quantized, from_type("int8", "uint8")),
        rule((*WEIGHTED, "batch_matmul"), MULTIPLIER.to(float32_multiplier), RESCALE.to(float32_rescale)).when(
            quantized
        ),
        rule("quantize", QUANTIZE.to(quotient_to_even_nan_lowest)).when(from_type("float32")),
        rule("quantize", RESCALE.by(_round_trip)).when(lambda case: case.inputs[0].is_quantized),
        rule(EVERY_OPERATOR, COMPARED_VALUE.to(float32_value)).when(to_type("bool")),
        rule("leaky_relu", LEAK.to(round_trip_leak)).when(quantized),
        rule("softmax", SOFTMAX.to(raised_table_softmax)).when(to_type("int8", "uint8")),
    )


def _maxima_can_differ(case: Case) -> bool:
    return not (case.inputs[0].values > -np.inf).all()


def _round_trip(case: Case) -> Rescale:
    return rescale_between(case.inputs[0].scales[0], case.output.scales[0])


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
        extent = (case.output.spatial[axis] - 1) * attrs["stride"][axis] + attrs["kernel"][axis]
        less, more = max(extent - size, 0) // 2, max(extent - size + 1, 0) // 2
        named = {"valid": (0, 0), "same": (less, more), "same_lower": (more, less)}
        before, after = named.get(attrs["padding"]) or attrs["padding"][axis]
        padded = before + size + min(after, max(extent - before - size, 0))
        axes.append((before, size, after) if attrs["pad_mode"] == "clipped" else (0, padded, 0))
    return axes


def _neon_add(case: Case) -> Add:
    """Fixed point where both ratios fit its multipliers; else a scalar loop."""
    fits = all(2**-14 <= ratio < 2**8 for ratio in ratios(case)) and ratios(case).max() >= 2**-10
    return direct_sum_half_away if fits else contracted_round_trip_sum


PROFILES = {
    "onnxruntime": {
        "avx2": _rules(add=lambda case: fused_float_sum, mul=float32_rescale_with_offset, larger=second_if_nan),
        "sse4": _rules(add=lambda case: unfused_float_sum, mul=float32_rescale_with_offset, larger=second_if_nan),
        "arm64": _rules(add=_neon_add, mul=fused_rescale, larger=np.maximum),
    }
}
