"""XNNPACK, as LiteRT's delegate. None of its kernels has a tail that rounds differently."""

from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.curves import float_table_to_even
from opconform.arithmetic.activations.leak import signed_slope
from opconform.arithmetic.addition.direct import direct_sum_half_up
from opconform.arithmetic.limits import (
    flush_negative_subnormals,
    flush_subnormals,
    saturation_nan_highest,
    saturation_nan_lowest,
)
from opconform.arithmetic.pooling.mean import float32_mean, fused_mean
from opconform.arithmetic.resampling import eleven_bit_bilinear, fused_eleven_bit_bilinear
from opconform.arithmetic.scaling.multiplier import float32_multiplier
from opconform.arithmetic.scaling.quantize import (
    offset_quotient_to_even,
    reciprocal_to_even,
    reciprocal_to_even_nan_highest,
)
from opconform.arithmetic.scaling.rescale import eight_bit_multiplier, float32_rescale, single_rounding
from opconform.core.case import Case


def avx2(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op == "quantize" and case.inputs[0].is_float:
        return replace(arithmetic, quantize=reciprocal_to_even_nan_highest)
    if case.op == "avg_pool" and case.output.is_float:
        return replace(_on_any_cpu(case, arithmetic), clamp=saturation_nan_lowest)
    return _on_any_cpu(case, arithmetic)


def sse4(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op in ("conv", "depthwise_conv", "fully_connected") and case.output.is_float:
        clamp = saturation_nan_lowest if _takes_depthwise_kernel(case) else saturation_nan_highest
        return replace(avx2(case, arithmetic), clamp=clamp)
    return avx2(case, arithmetic)


def arm64(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op == "mul" and case.output.is_quantized:
        return replace(_on_any_cpu(case, arithmetic), rescale=single_rounding)
    if case.op == "mean" and case.output.is_quantized:
        return replace(arithmetic, mean=fused_mean)
    if case.op == "resize_bilinear" and not case.output.is_float:
        return replace(arithmetic, bilinear=fused_eleven_bit_bilinear)
    return _on_any_cpu(case, arithmetic)


def emulated_sse4(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """QEMU's maximum hands a subnormal operand on, where a real CPU flushes it."""
    return arithmetic if case.op in ("max_pool", "relu", "relu6") and case.output.is_float else sse4(case, arithmetic)


def _on_any_cpu(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op in ("pad", "reshape", "concatenation", "transpose", "strided_slice"):  # they copy bytes
        return arithmetic
    if case.op == "max_pool" and max(case.attrs["kernel"]) == 1 and case.attrs["activation"] == "none":  # so does this
        return arithmetic
    if case.output.is_float:
        return replace(
            arithmetic, subnormals=flush_negative_subnormals if case.op == "leaky_relu" else flush_subnormals
        )
    if case.attrs.get("activation", "none") != "none":
        arithmetic = replace(arithmetic, activation_end=offset_quotient_to_even)
    match case.op:
        case "add" | "sub":
            return replace(arithmetic, add=direct_sum_half_up)
        case "mul" | "conv" | "depthwise_conv" | "fully_connected":
            return replace(arithmetic, multiplier=float32_multiplier, rescale=float32_rescale)
        case "quantize" if case.inputs[0].is_float:
            return replace(arithmetic, quantize=reciprocal_to_even)
        case "quantize":
            return replace(arithmetic, multiplier=float32_multiplier, rescale=eight_bit_multiplier)
        case "logistic" | "tanh":
            return replace(arithmetic, curve=float_table_to_even)
        case "mean":
            return replace(arithmetic, mean=float32_mean)
        case "resize_bilinear":
            return replace(arithmetic, bilinear=eleven_bit_bilinear)
        case "leaky_relu":
            return replace(arithmetic, rescale=eight_bit_multiplier, leak=signed_slope)
    return arithmetic


def _takes_depthwise_kernel(case: Case) -> bool:
    """One filter of at most 25 taps for each input channel. Everything else is a matrix product."""
    if case.op == "fully_connected":
        return False
    x, weights = case.inputs[:2]
    taps = weights.extent("H") * weights.extent("W")
    return taps <= 25 and case.output.channels == x.channels and weights.size == taps * x.channels


# AVX-512 has the arithmetic of AVX2, and other known deviations.
PROFILES = {"xnnpack": {"avx2": avx2, "avx512": avx2, "sse4": sse4, "arm64": arm64, "sse4-qemu": emulated_sse4}}
