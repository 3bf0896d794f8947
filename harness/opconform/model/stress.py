"""Inputs that a layer rarely meets in the model: the ends of the range, and results near a rounding tie."""

from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Floats
from opconform.errors import InvalidCase
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate, Distribution

_DRAWS = 16
_NEAR = 1 / 64  # of an LSB


def stress_cases(case: Case) -> dict[str, Case]:
    """Draw other values for the inputs of a layer's case that are not constants. Invalid draws are left out."""
    blank = replace(case, inputs=tuple(x if x.constant else replace(x, data=None) for x in case.inputs))
    try:
        return {"extremes": _drawn(blank, "extremes"), "ties": _near_ties(blank)}
    except InvalidCase:
        return {}


def _drawn(blank: Case, kind: str, draw: int = 0) -> Case:
    return generate_case(
        CaseTemplate(replace(blank, id=f"{blank.id} {draw}"), (Distribution(kind),) * len(blank.inputs))
    )


def _near_ties(blank: Case) -> Case:
    """The layer's scales are given, so ties can only be searched for: element by element where that is possible."""
    first, fed = _drawn(blank, "ties"), [place for place, x in enumerate(blank.inputs) if x.data is None]
    if first.inputs[0].is_float or not first.output.is_quantized or not fed:
        return first
    draws = [first, *(_drawn(blank, "ties", draw) for draw in range(1, _DRAWS))]
    gaps = np.stack([_gaps(case) for case in draws])
    best_draw = draws[int((gaps < _NEAR).reshape(_DRAWS, -1).sum(axis=1).argmax())]
    if any(first.inputs[place].shape != gaps.shape[1:] for place in fed):
        return best_draw
    mixed = first
    for place in fed:
        best = np.choose(gaps.argmin(axis=0), [case.inputs[place].values for case in draws])
        mixed = mixed.with_input(place, first.inputs[place].with_values(np.asarray(best)))
    is_elementwise = np.array_equal(_gaps(mixed), gaps.min(axis=0))
    return mixed if is_elementwise else best_draw


def _gaps(case: Case) -> Floats:
    """From each real result to the nearest tie, in LSB. A result that saturates is far from all."""
    y = case.output
    steps = ops.operator(case.op).real(case) / y.scales[0] + y.zero_points[0]
    return np.where((y.bounds[0] < steps) & (steps < y.bounds[1]), np.abs(steps % 1 - 0.5), 1.0)
