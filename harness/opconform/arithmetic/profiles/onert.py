"""onert's `cpu` kernels on x86-64. They derive from TFLite's optimized ones, but use SIMD only on Arm."""

from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.limits import maximum_without_nan, overflow_to_largest
from opconform.arithmetic.multiplier import float32_multiplier
from opconform.arithmetic.table_softmax import float_table_softmax, float_table_softmax_plus_half
from opconform.case import Case


def x86(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    match case.op, case.output.dtype:
        case "mul", "int8" | "uint8":
            return replace(arithmetic, multiplier=float32_multiplier)
        case "max_pool", "float32":
            return replace(arithmetic, maximum=maximum_without_nan, overflow=overflow_to_largest)
        case "avg_pool" | "conv" | "depthwise_conv", "float32":
            return replace(arithmetic, overflow=overflow_to_largest)
        case "softmax", "int8":
            return replace(arithmetic, softmax=float_table_softmax)
        case "softmax", "uint8":
            return replace(arithmetic, softmax=float_table_softmax_plus_half)
    return arithmetic


PROFILES = {"onert": {"": x86}}
