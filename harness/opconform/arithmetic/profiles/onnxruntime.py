"""ONNX Runtime's CPU kernels, on the graphs of `formats.onnx`. Only 8-bit add and mul depend on the CPU."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.direct_addition import direct_sum_half_away
from opconform.arithmetic.float_addition import (
    contracted_round_trip_sum,
    fused_float_sum,
    ratios,
    round_trip_sum,
    unfused_float_sum,
)
from opconform.arithmetic.float_average import float_mean_with_offset, rescaled_sum, round_trip_mean
from opconform.arithmetic.float_softmax import float_table_softmax
from opconform.arithmetic.multiplier import float32_multiplier
from opconform.arithmetic.rescale import Rescale, float32_rescale, float32_rescale_with_offset, fused_rescale
from opconform.arithmetic.round_trip import quotient_to_even_nan_lowest, rescale_between, round_trip_leak
from opconform.case import Case
from opconform.tensor import Array, Ints, Tensor

Add = Callable[[Case, int, Arithmetic], Ints]


def _pick(case: Case, arithmetic: Arithmetic, *, add: Callable[[Case], Add], mul: Rescale) -> Arithmetic:
    x, y = case.inputs[0], case.output
    if case.op == "avg_pool" and not y.is_float:
        return replace(arithmetic, average=_average(case))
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
            return replace(arithmetic, softmax=float_table_softmax)
    return arithmetic


def _average(case: Case) -> Callable[[Ints, Array, Tensor], Ints]:
    if max(case.attrs["dilation"]) > 1:
        return round_trip_mean
    return rescaled_sum if _is_global(case) else float_mean_with_offset


def _is_global(case: Case) -> bool:
    """Whether the one window is the pooling node's whole input. Padding that counts is part of that input."""
    if max(case.output.spatial) > 1:
        return False
    padding = case.attrs["padding"]
    for axis, (size, kernel) in enumerate(zip(case.inputs[0].spatial, case.attrs["kernel"], strict=True)):
        if isinstance(padding, str):  # with one window, the side of `same` makes no difference
            before, after = 0, 0 if padding == "valid" else max(kernel - size, 0)
        else:
            before, after = padding[axis]
        if not 0 <= kernel - before - size <= after or (case.attrs["pad_mode"] == "clipped" and (before or after)):
            return False
    return True


def _neon_add(case: Case) -> Add:
    """Fixed point where both ratios fit its multipliers; else a scalar loop."""
    fits = all(2**-14 <= ratio < 2**8 for ratio in ratios(case)) and ratios(case).max() >= 2**-10
    return direct_sum_half_away if fits else contracted_round_trip_sum


PROFILES = {
    "onnxruntime": {
        "avx2": partial(_pick, add=lambda case: fused_float_sum, mul=float32_rescale_with_offset),
        "sse4": partial(_pick, add=lambda case: unfused_float_sum, mul=float32_rescale_with_offset),
        "arm64": partial(_pick, add=_neon_add, mul=fused_rescale),
    }
}
