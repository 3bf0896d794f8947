"""What TFLite Micro's prepare step works out for the quantized layers with state."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.gates import GATE_BITS, variance_guard
from opconform.core.case import Case
from opconform.core.tensor import Floats
from opconform.formats.c.form import CForm
from opconform.formats.c.params import precomputed, stated
from opconform.ops.recurrent.lstm_integers import IntegerLayer, cell_bits
from opconform.ops.recurrent.lstm_steps import GATES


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
        **_rescale("input", _of_gates(layer, "x", "weights")),
        **_rescale("recurrent", _of_gates(layer, "hidden", "recurrent")),
        **_rescale("forget_to_cell", np.array([2.0**-GATE_BITS])),
        **_rescale("input_to_cell", np.array([2.0 ** (bits - 2 * GATE_BITS)])),
        **_rescale("output", layer.hidden_multiplier),
        "cell_scale_power": -bits,
        "quantized_cell_clip": layer.stored_clip("cell_clip", "cell"),
        **_optional_parts(layer),
    }


def _of_gates(layer: IntegerLayer, source: str, part: str) -> Floats:
    """A multiplier for each gate; 0 for one that lacks this part."""
    return np.array([layer.multiplier(g, source, part)[0] if f"{g}_{part}" in layer.given else 0 for g in GATES])


def _optional_parts(layer: IntegerLayer) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if "forget_peephole" in layer.given:
        values |= _rescale("peephole", _of_gates(layer, "cell", "peephole"))
    if "forget_norm" in layer.given:
        norms = [layer.given.get(f"{gate}_norm") for gate in GATES]
        values |= _rescale("norm", np.array([norm.scales[0] if norm else 0 for norm in norms]))
        values["variance_guards"] = [variance_guard(norm) if norm else 0 for norm in norms]
    if "projection_weights" in layer.given:
        values |= _rescale("projection", layer.projection_multiplier)
        values["quantized_projection_clip"] = layer.stored_clip("projection_clip", "hidden")
    return values


def _svdf(case: Case) -> Mapping[str, Any]:
    if case.output.is_float:
        return {}
    op = ops.operator(case.op)
    multipliers, (low, high) = op.multipliers(case, op.arithmetic(case)), op.output_range(case, op.arithmetic(case))
    ends = {"output_min": int(low), "output_max": int(high)}
    return {**_rescale("state", multipliers[:1]), **_rescale("output", multipliers[1:]), **ends}


C_FORMS = {"lstm": CForm(_lstm), "svdf": CForm(_svdf, (stated.ACTIVATION,), (precomputed.output_range,))}
