"""From a draft to a case: draw the values and the quantization that the spec left open.

Users' goldens hold digests of what is drawn here, so a given id must keep its values in every release.
"""

from collections.abc import Sequence

import numpy as np

from opconform import ops
from opconform.case import Case
from opconform.frozen import replace
from opconform.ops.base import Operator
from opconform.spec import fine_steps, ranges, scales, steps, values
from opconform.spec.dice import Dice
from opconform.spec.draft import Draft
from opconform.tensor import Tensor

_AIMS = {"steps": steps.aim, "fine_steps": fine_steps.aim}


def fill(draft: Draft) -> Case:
    case, dice = draft.case, Dice(draft.id)
    op = ops.operator(case.op)
    if case.reject:  # the operator can say nothing of an invalid case
        return replace(case, inputs=tuple(_with_values(x, "random", 1.0, 100, False, dice) for x in case.inputs))
    reaches = ranges.real_reaches(case, op, dice)
    multiplier = _chosen_multiplier(draft, op, dice)
    inputs = _with_quantization(draft, reaches, ranges.stored_spreads(case, op, multiplier), dice)
    if op.variadic:
        inputs = tuple(replace(x, scale=inputs[0].scale, zero_point=inputs[0].zero_point) for x in inputs)
    if op.combines and case.output.is_quantized and not draft.output.scale:
        multiplier = op.unit(inputs) / float(case.output.scales[0])
    spreads = ranges.stored_spreads(case, op, multiplier)
    aim = _AIMS.get(draft.inputs[0].values) if case.inputs[0].is_quantized else None
    if aim and op.has_weights:
        spreads[2] = steps.bias_spread(case, multiplier)
    inputs = tuple(
        _with_values(x, recipe.values, reaches[i], spreads[i], op.has_weights and i > 0, dice)
        for i, (x, recipe) in enumerate(zip(inputs, draft.inputs, strict=True))
    )
    case = _with_output(replace(case, inputs=inputs), draft, op, multiplier, dice)
    return aim(case, draft, op, dice) if aim else case


def _chosen_multiplier(draft: Draft, op: Operator, dice: Dice) -> float | None:
    """None where the output's scale is stated, or is to be fitted."""
    kind, x = draft.multiplier, draft.case.inputs[0]
    if not draft.output.scale or x.is_float:
        return None
    if not isinstance(kind, str):
        return kind
    if kind == "fit" and draft.inputs[0].values != "ties":
        return None
    full = ranges.full_multiplier(draft.case, op)
    return scales.draw_multiplier("ties" if kind == "fit" else kind, full, draft.case.output, dice)


def _with_quantization(
    draft: Draft, reaches: Sequence[float], spreads: Sequence[int], dice: Dice
) -> tuple[Tensor, ...]:
    inputs = list(draft.case.inputs)
    for i, recipe in enumerate(draft.inputs):
        if kind := recipe.scale:
            if i == 1 and kind == "random" and draft.multiplier in ("one", "power_of_two"):
                kind = "power_of_two"  # so that a float32 output scale can hit the multiplier exactly
            inputs[i] = scales.draw_scale(
                inputs[i], kind, reaches[i] / min(spreads[i], ranges.half_range(inputs[i])), dice
            )
        if recipe.zero_point:
            inputs[i] = scales.draw_zero_point(inputs[i], dice)
    return tuple(inputs)


def _with_values(x: Tensor, kind: str, reach: float, spread: int, is_weight: bool, dice: Dice) -> Tensor:
    if x.data is not None:
        return x
    if x.is_float:
        return replace(x, data=values.draw_floats(x, kind, reach, dice))
    low, high = map(int, x.ends)
    if is_weight:  # TFLite's weights leave out -128, and a bias is of the size of the sum that it joins
        low, high = (-high, high) if x.dtype == "int8" else (-spread, spread)
    return replace(x, data=values.draw_integers(x, kind, (low, high), spread, dice))


def _with_output(case: Case, draft: Draft, op: Operator, multiplier: float | None, dice: Dice) -> Case:
    x, y, sketch, recipe = case.inputs[0], case.output, draft.case.inputs[0], draft.output
    if recipe.scale or recipe.zero_point:
        stated = None if recipe.scale else float(y.scales[0])
        with np.errstate(all="ignore"):
            real = op.real(case)
        y = scales.fit_output(y, recipe, real, stated or (multiplier and op.unit(case.inputs) / multiplier), dice)
    elif not op.combines and y.dtype == x.dtype:  # the output follows what was drawn for the input
        usual = op.default_output(x)
        y = replace(y, scale=usual.scale, zero_point=usual.zero_point)
    if x.is_float and y.is_quantized and draft.inputs[0].values == "ties" and sketch.data is None:
        spread = values.draw_floats(x, "random", float(np.abs(x.values).max()) or 1.0, dice)
        return replace(case, inputs=(replace(x, data=values.onto_ties(spread, y.scales[0], dice)),), output=y)
    return replace(case, output=y)
