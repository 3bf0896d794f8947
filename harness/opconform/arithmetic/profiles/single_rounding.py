"""Kernels that are built to round once, as with TFLITE_SINGLE_ROUNDING or CMSIS_NN_USE_SINGLE_ROUNDING."""

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.addition.common_scale import OPERAND_RESCALE
from opconform.arithmetic.pooling.mean import MEAN, count_in_multiplier_once
from opconform.arithmetic.profiles.rules import EVERY_OPERATOR, Rules, from_type, rule
from opconform.arithmetic.reduction.totals import TOTAL, total_rounded_once
from opconform.arithmetic.scaling.rescale import RESCALE, double_rounding, single_rounding
from opconform.arithmetic.softmax.integers import SOFTMAX, interpolated_softmax_once
from opconform.core.case import Case

_ONCE = RESCALE.to(single_rounding)


def _where_twice(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A 64-bit accumulator is rounded once in any build."""
    return _ONCE(case, arithmetic) if arithmetic[RESCALE] is double_rounding else arithmetic


PROFILES = {
    "single-rounding": Rules(
        rule(EVERY_OPERATOR, _where_twice, OPERAND_RESCALE.to(single_rounding)),
        rule("mean", MEAN.to(count_in_multiplier_once)),
        rule("sum", TOTAL.to(total_rounded_once)),
        rule("softmax", SOFTMAX.to(interpolated_softmax_once)).when(from_type("int16")),
    )
}
