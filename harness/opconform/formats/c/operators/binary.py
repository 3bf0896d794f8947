"""What Micro's prepare step works out for comparisons, quotients and sums. Multipliers are Q31, with a left shift."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.addition.common_scale import headroom
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.core.case import Case
from opconform.core.tensor import Floats
from opconform.formats.c.form import CForm
from opconform.formats.c.params import precomputed, stated
from opconform.ops.elementwise.sums import difference_headroom

Values = Mapping[str, Any]


def _rescales(names: Sequence[str], multipliers: Floats) -> Values:
    values: dict[str, int] = {}
    for name, q, e in zip(names, *quantize_multiplier(multipliers), strict=True):
        values |= {f"{name}_multiplier": int(q), f"{name}_shift": int(e)}
    return values


def _output_range(case: Case) -> Values:
    low, high = ops.operator(case.op).output_range(case, USUAL)
    return {"output_min": low, "output_max": high}


def _multipliers(case: Case) -> Floats:
    return ops.operator(case.op).multipliers(case, USUAL)


def _comparison(case: Case) -> Values:
    if not case.inputs[0].is_quantized:
        return {}
    return {"left_shift": 8, **_rescales(("a", "b"), np.concatenate([x.scales for x in case.inputs]))}


def _div(case: Case) -> Values:
    if case.output.is_float:
        return {}
    return {**_output_range(case), **(_rescales(["output"], _multipliers(case)) if case.output.is_quantized else {})}


def _squared_difference(case: Case) -> Values:
    if not case.output.is_quantized:
        return {}
    rescales = _rescales(("a", "b", "output"), _multipliers(case))
    return {"left_shift": difference_headroom(case.output.dtype), **rescales, **_output_range(case)}


def _add_n(case: Case) -> Values:
    if not case.output.is_quantized:
        return {}
    rescales = _rescales(("input", "output"), np.append(0.5, _multipliers(case)))
    return {"left_shift": headroom(case.output.dtype), **rescales, **_output_range(case)}


C_FORMS = {
    **dict.fromkeys(("less", "less_equal", "greater", "greater_equal", "equal", "not_equal"), CForm(_comparison)),
    "div": CForm(_div, (stated.ACTIVATION,), (precomputed.output_range,)),
    "squared_difference": CForm(_squared_difference),
    "add_n": CForm(_add_n),
}
