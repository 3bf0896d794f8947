"""From a template to a case: draw the values and the quantization that the spec left open.

Users' goldens hold digests of what is drawn here, so a given id must keep its values in every release.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Tensor
from opconform.generate import fine_steps, ranges, scales, steps, values
from opconform.generate.template import CaseTemplate
from opconform.ops.base import Operator

_AIMS = {"steps": steps.aim, "fine_steps": fine_steps.aim}


def generate_case(template: CaseTemplate) -> Case:
    case, rng = template.case, RandomGenerator(template.id)
    op = ops.operator(case.op)
    if case.reject:  # the operator can say nothing of an invalid case
        return replace(case, inputs=tuple(_with_values(x, "random", 1.0, 100, False, rng) for x in case.inputs))
    reaches = ranges.real_reaches(case, op, rng)
    multiplier = _chosen_multiplier(template, op, rng)
    inputs = _with_quantization(template, reaches, ranges.stored_spreads(case, op, multiplier), rng)
    if op.variadic:
        inputs = tuple(replace(x, scale=inputs[0].scale, zero_point=inputs[0].zero_point) for x in inputs)
    if op.combines and case.output.is_quantized and not template.output.scale:
        multiplier = op.unit(inputs) / float(case.output.scales[0])
    spreads = ranges.stored_spreads(case, op, multiplier)
    aim = _AIMS.get(template.inputs[0].values) if case.inputs[0].is_quantized else None
    if aim and op.has_weights:
        spreads[2] = steps.bias_spread(case, multiplier)
    inputs = tuple(
        _with_values(x, distribution.values, reaches[i], spreads[i], op.has_weights and i > 0, rng)
        for i, (x, distribution) in enumerate(zip(inputs, template.inputs, strict=True))
    )
    case = _with_output(replace(case, inputs=inputs), template, op, multiplier, rng)
    return aim(case, template, op, rng) if aim else case


def _chosen_multiplier(template: CaseTemplate, op: Operator, rng: RandomGenerator) -> float | None:
    """None where the output's scale is stated, or is to be fitted."""
    kind, x = template.multiplier, template.case.inputs[0]
    if not template.output.scale or x.is_float:
        return None
    if not isinstance(kind, str):
        return kind
    if kind == "fit" and template.inputs[0].values != "ties":
        return None
    full = ranges.full_multiplier(template.case, op)
    return scales.draw_multiplier("ties" if kind == "fit" else kind, full, template.case.output, rng)


def _with_quantization(
    template: CaseTemplate, reaches: Sequence[float], spreads: Sequence[int], rng: RandomGenerator
) -> tuple[Tensor, ...]:
    inputs = list(template.case.inputs)
    for i, distribution in enumerate(template.inputs):
        if kind := distribution.scale:
            if i == 1 and kind == "random" and template.multiplier in ("one", "power_of_two"):
                kind = "power_of_two"  # so that a float32 output scale can hit the multiplier exactly
            inputs[i] = scales.draw_scale(
                inputs[i], kind, reaches[i] / min(spreads[i], ranges.half_range(inputs[i])), rng
            )
        if distribution.zero_point:
            inputs[i] = scales.draw_zero_point(inputs[i], rng)
    return tuple(inputs)


def _with_values(x: Tensor, kind: str, reach: float, spread: int, is_weight: bool, rng: RandomGenerator) -> Tensor:
    if x.data is not None:
        return x
    if x.is_float:
        return replace(x, data=values.draw_floats(x, kind, reach, rng))
    low, high = map(int, x.bounds)
    if is_weight:  # TFLite's weights leave out -128, and a bias is of the size of the sum that it joins
        low, high = (-high, high) if x.dtype == "int8" else (-spread, spread)
    return replace(x, data=values.draw_integers(x, kind, (low, high), spread, rng))


def _with_output(
    case: Case, template: CaseTemplate, op: Operator, multiplier: float | None, rng: RandomGenerator
) -> Case:
    x, y, sketch, distribution = case.inputs[0], case.output, template.case.inputs[0], template.output
    if distribution.scale or distribution.zero_point:
        stated = None if distribution.scale else float(y.scales[0])
        with np.errstate(all="ignore"):
            real = op.real(case)
        y = scales.fit_output(y, distribution, real, stated or (multiplier and op.unit(case.inputs) / multiplier), rng)
    elif not op.combines and y.dtype == x.dtype:  # the output follows what was drawn for the input
        usual = op.default_output(x)
        y = replace(y, scale=usual.scale, zero_point=usual.zero_point)
    if x.is_float and y.is_quantized and template.inputs[0].values == "ties" and sketch.data is None:
        spread = values.draw_floats(x, "random", float(np.abs(x.values).max()) or 1.0, rng)
        return replace(case, inputs=(replace(x, data=values.onto_ties(spread, y.scales[0], rng)),), outputs=(y,))
    return replace(case, outputs=(y,))
