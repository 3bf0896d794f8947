"""The value kind `fine_steps`: `steps`, and the roundings that it passes over.

Those are the rounding of a mean, and that of a multiplier to 16 bits. `steps` cannot take them on, since a given id
must keep its values.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.scaling.rescale import short_multiplier
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.generate import steps
from opconform.generate.template import CaseTemplate, Distribution
from opconform.ops.base import Operator
from opconform.ops.hard_swish import HardSwish
from opconform.ops.mean import Mean, groups

_TIES = np.arange(-512, 512) + 0.5  # a float32 scale hits about one in 128 of them to all 31 bits
_TRIES = 64


def aim(case: Case, template: CaseTemplate, op: Operator, rng: RandomGenerator) -> Case:
    """Only what was drawn is moved."""
    if isinstance(op, Mean):
        case = _with_aimed_mean(case, op) if template.output.scale else case
        return _with_aimed_sums(case, op) if template.case.inputs[0].data is None else case
    if isinstance(op, HardSwish):
        gate = template.inputs[0].scale and (not template.output.scale or rng.integer(0, 1))
        if gate or template.output.scale:
            return (_with_tied_gate if gate else _with_tied_output)(case, op, rng)
    elif op.arithmetic(case).rescale is short_multiplier and template.inputs[1].scale:
        case, template = (
            _with_tied_weights(case, rng),
            replace(template, output=Distribution()),
        )  # its scale must now stay
    return steps.aim(case, template, op, rng)


def _with_aimed_mean(case: Case, op: Mean) -> Case:
    """An output scale under which a multiplier computed in float32 changes a mean."""
    golden = op.arithmetic(case)

    def shows_float32(aimed: Case) -> bool:
        slipped = _scaled(aimed, float32(op.multipliers(aimed, golden)[0]), 1.0)
        return _differ(aimed, slipped, op)

    shifted = op.multipliers(case, golden) / 2 ** (op.terms(case).bit_length() - 1)  # the shift's part of the count
    return next(filter(shows_float32, steps.aimed_cases(case, op, shifted)), case)


def _with_aimed_sums(case: Case, op: Mean) -> Case:
    """Each sum becomes the first or the last that gives its mean, whichever is nearer. So no output changes."""
    (x,), count, golden = case.inputs, op.terms(case), op.arithmetic(case)
    places = groups(np.arange(x.size).reshape(x.shape), case)
    terms = x.wide.ravel()[places]
    sums, m = terms.sum(axis=1), op.multipliers(case, golden) / count
    down = steps.start_of_step(sums, m, lambda total: golden.mean(total, count, x, case.output)) - sums
    up = -steps.start_of_step(-sums, m, lambda total: -golden.mean(-total, count, x, case.output)) - sums
    data = np.empty(x.size, x.dtype)
    data[places] = _moved(terms, np.where(-down <= up, down, up)[:, np.newaxis], x)
    return replace(case, inputs=(replace(x, data=data.reshape(x.shape)),))


def _moved(terms: Ints, change: Ints, x: Tensor) -> Ints:
    """Change each row's sum. The first terms take as much of that as the dtype has room for."""
    low, high = map(int, x.bounds)
    room = np.where(change > 0, high - terms, terms - low)
    moved: Ints = terms + np.sign(change) * np.clip(np.abs(change) - (room.cumsum(axis=1) - room), 0, room)
    return moved


def _with_tied_weights(case: Case, rng: RandomGenerator) -> Case:
    """Each channel's multiplier comes to lie on a tie of its rounding to 16 bits, or just below one."""
    x, weights, *bias = case.inputs
    s, s_out = x.scales[0], case.output.scales[0]
    scales = tuple(
        float(_scales_at_ties(s * scale / s_out, lambda m: m * s_out / s, lambda w: s * w / s_out, rng)[0])
        for scale in weights.scales
    )
    weights = replace(weights, scale=scales if isinstance(weights.scale, tuple) else scales[0])
    return replace(case, inputs=(x, weights, *bias))


def _with_tied_gate(case: Case, op: Operator, rng: RandomGenerator) -> Case:
    """hard_swish's gate multiplies by a third of the input's scale, and a power of two."""
    scales = _scales_at_ties(case.inputs[0].scales[0] / 3, lambda m: 3 * m, lambda s: s / 3, rng)
    return next(_showing(scales, lambda s: _scaled(case, s, float(case.output.scales[0])), op), case)


def _with_tied_output(case: Case, op: Operator, rng: RandomGenerator) -> Case:
    s = float(case.inputs[0].scales[0])
    scales = _scales_at_ties(s / case.output.scales[0], lambda m: s / m, lambda s_out: s / s_out, rng)
    return next(_showing(scales, lambda s_out: _scaled(case, s, s_out), op), case)


def _scales_at_ties(
    near: float, scale_of: Callable[[Floats], Floats], multiplier_of: Callable[[Floats], Floats], rng: RandomGenerator
) -> Array:
    """float32 scales whose 31-bit multipliers lie halfway between two of 16 bits, or one unit below. The best first."""
    fraction, exponent = np.frexp(near)
    scales = scale_of(np.ldexp(np.floor(fraction * 2**15) + _TIES, exponent - 15))
    scales = np.clip(scales, 2.0**-125, 2.0**127).astype(np.float32)  # its neighbours must be valid scales too
    q, _ = quantize_multiplier(multiplier_of(scales.astype(np.float64)))
    misses = np.abs(q % 2**16 - (2**15 - rng.integer(0, 1)))
    return scales[np.lexsort((np.abs(_TIES), misses))[:_TRIES]]


def _showing(scales: Array, case_at: Callable[[float], Case], op: Operator) -> Iterator[Case]:
    """The cases whose output tells which way the tie went, as the float32 scales to either side show."""
    for scale in scales:
        below, above = np.nextafter(scale, np.array([0, np.inf], np.float32)).tolist()
        if _differ(case_at(below), case_at(above), op):
            yield case_at(float(scale))


def _scaled(case: Case, scale: float, output_scale: float) -> Case:
    (x,) = case.inputs
    return replace(case, inputs=(replace(x, scale=scale),), outputs=(replace(case.output, scale=output_scale),))


def _differ(one: Case, other: Case, op: Operator) -> bool:
    golden = op.arithmetic(one)
    return not np.array_equal(op.reference(one, golden), op.reference(other, golden))
