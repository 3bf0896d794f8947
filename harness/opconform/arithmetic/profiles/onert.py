"""onert's `cpu` kernels on x86-64. They derive from TFLite's optimized ones, but use SIMD only on Arm."""

import re
from itertools import zip_longest

from opconform.arithmetic.comparison import COMPARED_VALUE, parts_of_larger_scale
from opconform.arithmetic.limits import OVERFLOW, overflow_to_largest
from opconform.arithmetic.pooling.maximum import MAXIMUM, maximum_without_nan
from opconform.arithmetic.profiles.rules import (
    EVERY_OPERATOR,
    WEIGHTED,
    Rules,
    floats,
    rule,
    to_type,
    two_floats_with_nan,
)
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.arithmetic.selection import SELECTION, second_beside_nan
from opconform.arithmetic.softmax.integers import SOFTMAX
from opconform.arithmetic.softmax.tables import float_table_softmax, float_table_softmax_plus_half
from opconform.core.case import Case


def _has_slow_broadcast(case: Case) -> bool:
    """Whether an operand is broadcast along several runs of axes. Only that kernel clamps without an activation."""
    a, b = case.inputs
    pairs = zip_longest(a.shape[::-1], b.shape[::-1], fillvalue=1)
    kinds = "".join("=" if m == n else "a" if m == 1 else "b" for m, n in pairs if (m, n) != (1, 1))
    return re.fullmatch("=*(a*=*b*|b*=*a*)=*", kinds) is None


X86 = Rules(
    rule("mul", MULTIPLIER.to(float32_multiplier)).when(to_type("int8", "uint8")),
    rule(("mul", "add", "sub"), OVERFLOW.to(overflow_to_largest)).when(floats, _has_slow_broadcast),
    rule(("max_pool", "avg_pool", *WEIGHTED), OVERFLOW.to(overflow_to_largest)).when(floats),
    rule("max_pool", MAXIMUM.to(maximum_without_nan)).when(floats),
    rule(EVERY_OPERATOR, SELECTION.to(second_beside_nan)).when(two_floats_with_nan),
    rule(EVERY_OPERATOR, COMPARED_VALUE.to(parts_of_larger_scale)).when(to_type("bool")),
    rule("softmax", SOFTMAX.to(float_table_softmax)).when(to_type("int8")),
    rule("softmax", SOFTMAX.to(float_table_softmax_plus_half)).when(to_type("uint8")),
)

PROFILES = {"onert": X86}
