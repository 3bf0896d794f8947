"""What TFLite Micro's prepare step works out for the quantized layers with state."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.gates import GATE_BITS
from opconform.core.case import Case
from opconform.core.tensor import Floats
from opconform.formats.c.form import CForm
from opconform.ops.recurrent.lstm_steps import GATES, IntegerLayer, cell_bits


def _rescale(name: str, real: Floats) -> dict[str, Any]:
    """A multiplier and its shift, or a list of each."""
    multipliers, shifts = (part.tolist() for part in quantize_multiplier(real))
    if len(real) == 1:
        return {f"{name}_multiplier": multipliers[0], f"{name}_shift": shifts[0]}
    return {f"{name}_multipliers": multipliers, f"{name}_shifts": shifts}


def _lstm(case: Case) -> Mapping[str, Any]:
    if case.output.is_float:
        return {}
    layer = IntegerLayer(dict(ops.named_inputs(case)), case.attrs, ops.operator(case.op).arithmetic(case))
    bits = cell_bits(layer.given["cell"])
    return {
        **_rescale("input", np.concatenate([layer.multiplier("x", f"{gate}_weights") for gate in GATES])),
        **_rescale("recurrent", np.concatenate([layer.multiplier("hidden", f"{gate}_recurrent") for gate in GATES])),
        **_rescale("forget_to_cell", np.array([2.0**-GATE_BITS])),
        **_rescale("input_to_cell", np.array([2.0 ** (bits - 2 * GATE_BITS)])),
        **_rescale("output", layer.hidden_multiplier),
        "cell_scale_power": -bits,
        "quantized_cell_clip": layer.stored_clip,
    }


def _svdf(case: Case) -> Mapping[str, Any]:
    if case.output.is_float:
        return {}
    op = ops.operator(case.op)
    multipliers, (low, high) = op.multipliers(case, op.arithmetic(case)), op.output_range(case, op.arithmetic(case))
    ends = {"output_min": int(low), "output_max": int(high)}
    return {**_rescale("state", multipliers[:1]), **_rescale("output", multipliers[1:]), **ends}


C_FORMS = {"lstm": CForm(_lstm), "svdf": CForm(_svdf)}
