"""onert's `cpu` kernels on x86-64. They derive from TFLite's optimized ones, but use SIMD only on Arm."""

import re
from dataclasses import replace
from itertools import zip_longest

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.limits import overflow_to_largest
from opconform.arithmetic.pooling.maximum import maximum_without_nan
from opconform.arithmetic.scaling.multiplier import float32_multiplier
from opconform.arithmetic.softmax.tables import float_table_softmax, float_table_softmax_plus_half
from opconform.core.case import Case


def x86(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    match case.op, case.output.dtype:
        case "mul", "int8" | "uint8":
            return replace(arithmetic, multiplier=float32_multiplier)
        case "mul" | "add" | "sub", "float32" if not _has_fast_broadcast(case):
            return replace(arithmetic, overflow=overflow_to_largest)
        case "max_pool", "float32":
            return replace(arithmetic, maximum=maximum_without_nan, overflow=overflow_to_largest)
        case "avg_pool" | "conv" | "depthwise_conv" | "fully_connected", "float32":
            return replace(arithmetic, overflow=overflow_to_largest)
        case "softmax", "int8":
            return replace(arithmetic, softmax=float_table_softmax)
        case "softmax", "uint8":
            return replace(arithmetic, softmax=float_table_softmax_plus_half)
    return arithmetic


def _has_fast_broadcast(case: Case) -> bool:
    """Each operand is broadcast along at most one run of axes. Only the slow kernel clamps without an activation."""
    a, b = case.inputs
    pairs = zip_longest(a.shape[::-1], b.shape[::-1], fillvalue=1)
    kinds = "".join("=" if m == n else "a" if m == 1 else "b" for m, n in pairs if (m, n) != (1, 1))
    return re.fullmatch("=*(a*=*b*|b*=*a*)=*", kinds) is not None


PROFILES = {"onert": {"": x86}}
