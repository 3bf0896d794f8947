"""What TFLite's prepare step works out for the quantized operators that work along axes."""

from collections.abc import Callable

import numpy as np

from opconform import ops
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.reduction.log_softmax import least_difference
from opconform.arithmetic.reduction.totals import RUNNING_SUM_BITS
from opconform.core.case import Case
from opconform.formats.c.form import CForm

Values = dict[str, int]


def _fixed_point(real: float) -> tuple[int, int]:
    q, e = quantize_multiplier(np.array(real))
    return int(q), int(e)


def _own_multiplier(case: Case) -> tuple[int, int]:
    op = ops.operator(case.op)
    return _fixed_point(op.multipliers(case, op.arithmetic(case))[0])


def _total(case: Case) -> Values:
    multiplier, shift = _own_multiplier(case)
    return {"multiplier": multiplier, "shift": shift}


def _cumsum(case: Case) -> Values:
    """As in a sum of two operands, a term is shifted left and then halved."""
    multiplier, shift = _own_multiplier(case)
    halving = {"left_shift": RUNNING_SUM_BITS + 1, "input_multiplier": 2**30, "input_shift": 0}
    return {**halving, "output_multiplier": multiplier, "output_shift": shift}


def _log_softmax(case: Case) -> Values:
    multiplier, shift = _own_multiplier(case)
    divisor, reverse_shift = _fixed_point(2.0 ** (31 - shift) / multiplier if multiplier else 0)
    return {
        "input_multiplier": multiplier,
        "input_left_shift": shift,
        "reverse_scaling_divisor": divisor,
        "reverse_scaling_right_shift": -reverse_shift,
        "diff_min": least_difference(case.inputs[0]),
    }


def _if_quantized(precompute: Callable[[Case], Values]) -> CForm:
    return CForm(lambda case: precompute(case) if case.output.is_quantized else {})


C_FORMS = {
    "sum": _if_quantized(_total),
    "reduce_prod": _if_quantized(_total),
    "cumsum": _if_quantized(_cumsum),
    "log_softmax": _if_quantized(_log_softmax),
}
