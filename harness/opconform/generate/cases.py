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
from opconform.errors import HarnessFault, InvalidCase
from opconform.generate import ranges, scales, values
from opconform.generate.template import CaseTemplate, Distribution
from opconform.ops import stated_rescale
from opconform.ops.aiming import Drawn
from opconform.ops.base import Operand, Operator, Quantized
from opconform.ops.operands import with_shared_quantization
from opconform.registry import our_fault
from opconform.spec.kinds import value_range

_AIMED = ("steps", "fine_steps")


def generate_case(template: CaseTemplate) -> Case:
    """Draw a case, and check that it is valid: no backend may get the blame for one that is not."""
    with our_fault(f"generate {template.id}"):
        if template.case.reject:
            return _generate_invalid(template.case)
        case = _generate(template)
        try:
            ops.check(case)
        except InvalidCase as error:
            advice = f"the signature of {case.op} must say how its inputs are quantized, and which values they may hold"
            raise HarnessFault(f"{case.id} is invalid once its values are drawn: {error}\n{advice}") from None
    return case


def _generate_invalid(case: Case) -> Case:
    """The operator can say nothing of an invalid case, so an input with a range of values gets zeros."""
    rng, inputs = RandomGenerator(case.id), []
    for operand, x in zip(ops.operator(case.op).operands(case), case.inputs, strict=True):
        inputs.append(_with_values(x, "random", 1.0, 0 if operand.values else 100, x.bounds, rng))
    return replace(case, inputs=tuple(inputs))


def _generate(template: CaseTemplate) -> Case:
    case, rng = template.case, RandomGenerator(template.id)
    op = ops.operator(case.op)
    operands, main = op.operands(case), op.main_position(case)
    rngs = [
        rng if position == main or operand.shares_draws else RandomGenerator(f"{case.id} {operand.name}")
        for position, operand in enumerate(operands)
    ]
    real_ranges = ranges.real_ranges(case, op, rng)
    multiplier = _chosen_multiplier(template, op, rng)
    case = _with_quantization(template, op, real_ranges, ranges.stored_spreads(case, op, multiplier), rngs)
    if (position := _requantized_output(case, op)) is not None and not _of_output(template, position).scale:
        multiplier = op.accumulator_scale(case) / float(case.outputs[position].scales[0])
    is_aimed = template.inputs[main].values in _AIMED and case.inputs[main].is_quantized
    inputs, spreads = [], ranges.stored_spreads(case, op, multiplier)
    for i, (operand, x) in enumerate(zip(operands, case.inputs, strict=True)):
        is_aimed_bias = is_aimed and operand.quantized is Quantized.AS_BIAS
        spread = (
            ranges.aimed_bias_spread(case, multiplier) if is_aimed_bias else 2**63 if operand.values else spreads[i]
        )
        bounds = _bounds(operand, x, case, spread)
        drawn = _with_values(x, template.inputs[i].values, real_ranges[i], spread, bounds, rngs[i])
        if operand.values and x.data is None:  # the zero point is drawn too, and may lie outside the range
            drawn = drawn.with_values(np.asarray(np.nan_to_num(drawn.wide).clip(*bounds), x.dtype))
        inputs.append(drawn)
    case = op.conditioned(_redrawn(replace(case, inputs=tuple(inputs)), template, operands), _drawn(template))
    case = _with_outputs(case, template, op, multiplier, rng)
    case = _onto_ties(case, template, main, rng)
    return op.aim(case, _drawn(template), rng, fine=template.inputs[main].values == "fine_steps") if is_aimed else case


def _redrawn(case: Case, template: CaseTemplate, operands: Sequence[Operand]) -> Case:
    for position, (operand, x) in enumerate(zip(operands, case.inputs, strict=True)):
        if operand.redraw and template.case.inputs[position].data is None:
            with np.errstate(all="ignore"):
                case = case.with_input(position, x.with_values(np.asarray(operand.redraw(case), x.dtype)))
    return case


def _of_output(template: CaseTemplate, position: int) -> Distribution:
    return template.outputs[position] if template.outputs else Distribution()


def _requantized_output(case: Case, op: Operator) -> int | None:
    """Find the first output that has a scale of its own."""
    pairs = enumerate(zip(op.results(case), case.outputs, strict=True))
    return next((i for i, (output, y) in pairs if output.quantized is Quantized.OWN and y.is_quantized), None)


def _drawn(template: CaseTemplate) -> Drawn:
    drawn_values = tuple(x.data is None for x in template.case.inputs)
    return Drawn(drawn_values, tuple(bool(each.scale) for each in template.inputs), bool(_of_output(template, 0).scale))


def _chosen_multiplier(template: CaseTemplate, op: Operator, rng: RandomGenerator) -> float | None:
    """Draw the multiplier. None where the output's scale is stated, or is to be fitted."""
    case, kind = template.case, template.multiplier
    position, main = _requantized_output(case, op), op.main_position(case)
    if position is None or not _of_output(template, position).scale or case.inputs[main].is_float:
        return None
    if not isinstance(kind, str):
        return kind
    if kind == "fit" and op.factors and (stated := stated_rescale.largest(case)):
        return stated
    if kind == "fit" and template.inputs[main].values != "ties":
        return None
    full = ranges.full_multiplier(case, op)
    return scales.draw_multiplier("ties" if kind == "fit" else kind, full, case.outputs[position], rng)


def _with_quantization(
    template: CaseTemplate,
    op: Operator,
    real_ranges: Sequence[float],
    spreads: Sequence[int],
    rngs: Sequence[RandomGenerator],
) -> Case:
    case, inputs = template.case, []
    for i, (x, distribution) in enumerate(zip(case.inputs, template.inputs, strict=True)):
        if kind := distribution.scale:
            if i != op.main_position(case) and kind == "random" and template.multiplier in ("one", "power_of_two"):
                kind = "power_of_two"  # so that a float32 output scale can hit the multiplier exactly
            x = scales.draw_scale(x, kind, real_ranges[i] / min(spreads[i], ranges.half_range(x)), rngs[i])
        inputs.append(scales.draw_zero_point(x, rngs[i]) if distribution.zero_point else x)
    return with_shared_quantization(op, replace(case, inputs=tuple(inputs)))


def _bounds(operand: Operand, x: Tensor, case: Case, spread: int) -> tuple[float, float]:
    """The least and the greatest value to draw."""
    if operand.values:
        low, high = operand.values(case)
        return max(low, x.bounds[0]), min(high, x.bounds[1])
    if operand.quantized is Quantized.AS_BIAS and not x.is_float:  # it is of the size of the sum that it joins
        return -spread, spread
    if operand.quantized is Quantized.AS_WEIGHTS and x.bounds[0] < -8:  # TFLite's leave out -128; int4 has all
        return -x.bounds[1], x.bounds[1]
    return x.bounds


def _with_values(
    x: Tensor, kind: str, real_range: float, spread: int, bounds: tuple[float, float], rng: RandomGenerator
) -> Tensor:
    if x.data is not None:
        return x
    if wanted := value_range(kind):
        return replace(x, data=values.draw_within(x, wanted, rng))
    if x.is_float:
        return replace(x, data=values.draw_floats(x, kind, real_range, rng, bounds))
    return replace(x, data=values.draw_integers(x, kind, (int(bounds[0]), int(bounds[1])), spread, rng))


def _with_outputs(
    case: Case, template: CaseTemplate, op: Operator, multiplier: float | None, rng: RandomGenerator
) -> Case:
    """Fit the outputs' own quantization to the results, and let a fixed one follow what was drawn for the input."""
    x, outputs = op.main_input(case), []
    for position, (output, y) in enumerate(zip(op.results(case), case.outputs, strict=True)):
        distribution = _of_output(template, position)
        if distribution.scale or distribution.zero_point:
            with np.errstate(all="ignore"):
                real = op.real_of(case, position)
            stated = None if distribution.scale else float(y.scales[0])
            scale = stated or (multiplier and op.accumulator_scale(case) / multiplier)
            own_rng = RandomGenerator(f"{case.id} {output.name}") if position else rng
            y = scales.fit_output(y, distribution, real, scale, own_rng)
        elif output.quantized is Quantized.FIXED and y.dtype == x.dtype:
            y = y.with_quantization(op.default_output(x).quantization)
        outputs.append(y)
    return replace(case, outputs=tuple(outputs))


def _onto_ties(case: Case, template: CaseTemplate, main: int, rng: RandomGenerator) -> Case:
    """Where floats are quantized, `ties` can be drawn only once the output's scale is known."""
    x, y = case.inputs[main], case.output
    is_open = template.inputs[main].values == "ties" and template.case.inputs[main].data is None
    if not (is_open and x.dtype == "float32" and y.is_quantized):
        return case
    spread = values.draw_floats(x, "random", float(np.abs(x.values).max()) or 1.0, rng, x.bounds)
    return case.with_input(main, replace(x, data=values.onto_ties(spread, y.scales[0], rng)))
