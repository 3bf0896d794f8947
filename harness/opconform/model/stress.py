"""Inputs that a layer rarely meets in the model: the ends of the range, and results near a rounding tie."""

from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate, Distribution
from opconform.model.layers import Layer

_DRAWS = 16
_NEAR = 1 / 64  # of an LSB


def stress_cases(layer: Layer) -> dict[str, Case]:
    return {"extremes": _drawn(layer, "extremes"), "ties": _near_ties(layer)}


def _drawn(layer: Layer, kind: str, draw: int = 0) -> Case:
    assert layer.case is not None
    return generate_case(
        CaseTemplate(replace(layer.case, id=f"{layer.case.id} {draw}"), (Distribution(kind),) * len(layer.case.inputs))
    )


def _near_ties(layer: Layer) -> Case:
    """The layer's scales are given, so ties can only be searched for: element by element where that is possible."""
    first = _drawn(layer, "ties")
    if first.inputs[0].is_float or not first.output.is_quantized or not layer.feeds:
        return first
    draws = [first, *(_drawn(layer, "ties", draw) for draw in range(1, _DRAWS))]
    gaps = np.stack([_gaps(case) for case in draws])
    best_draw = draws[int((gaps < _NEAR).reshape(_DRAWS, -1).sum(axis=1).argmax())]
    if any(first.inputs[place].shape != gaps.shape[1:] for place in layer.feeds):
        return best_draw

    def best(place: int) -> Array:
        return np.asarray(np.choose(gaps.argmin(axis=0), [case.inputs[place].values for case in draws]))

    mixed = layer.fed({index: best(place) for place, index in layer.feeds.items()})
    is_elementwise = np.array_equal(_gaps(mixed), gaps.min(axis=0))
    return mixed if is_elementwise else best_draw


def _gaps(case: Case) -> Floats:
    """From each real result to the nearest tie, in LSB. A result that saturates is far from all."""
    y = case.output
    steps = ops.operator(case.op).real(case) / y.scales[0] + y.zero_points[0]
    return np.where((y.bounds[0] < steps) & (steps < y.bounds[1]), np.abs(steps % 1 - 0.5), 1.0)
