"""What TFLite Micro's prepare step works out for abs, rsqrt, prelu and the functions that read a table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic.activations.tables import int16_table
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.core.case import Case
from opconform.formats.c.form import CForm
from opconform.ops.elementwise.functions import Tabulated

Precomputed = Mapping[str, Any]


def _rescales(*prefixes: str) -> Callable[[Case], Precomputed]:
    """Give each of the operator's multipliers, and its shift, under a prefix."""

    def precompute(case: Case) -> Precomputed:
        if not case.output.is_quantized:
            return {}
        op = ops.operator(case.op)
        with np.errstate(all="ignore"):
            multipliers, shifts = quantize_multiplier(op.multipliers(case, op.arithmetic(case)))
        return {
            f"{prefix}{name}": int(value)
            for name, values in (("multiplier", multipliers), ("shift", shifts))
            for prefix, value in zip(prefixes, values, strict=True)
        }

    return precompute


def _table(case: Case) -> Precomputed:
    """Give the 513 knots for int16, or the output for each 8-bit value, in the order of their bytes."""
    op, x, y = ops.operator(case.op), case.inputs[0], case.output
    if not (y.is_quantized and isinstance(op, Tabulated)):
        return {}
    if y.dtype == "int16":
        with np.errstate(all="ignore"):
            return {"table": int16_table(case, partial(op.entry, case, op.arithmetic(case))).tolist()}
    every_byte = x.with_values(np.arange(256, dtype=np.uint8).view(x.dtype))
    whole = case.with_input(0, every_byte).with_output(replace(y, shape=(256,), data=None))
    return {"table": ops.reference(whole).tolist()}


C_FORMS = {
    "abs": CForm(_rescales("")),
    "prelu": CForm(_rescales("", "alpha_")),
    "rsqrt": CForm(_rescales("")),
    **dict.fromkeys(("exp", "log", "elu", "gelu"), CForm(_table)),
}
