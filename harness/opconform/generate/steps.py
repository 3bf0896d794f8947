"""The value kind `steps`: results that lie right at a step of the rounding, where a multiplier's last bits decide.

An error of 2⁻²⁴ in a multiplier changes about one random 8-bit output in a million.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from opconform.arithmetic.scaling.multiplier import float32_multiplier
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Ints
from opconform.generate.ranges import half_range
from opconform.generate.template import CaseTemplate
from opconform.ops.activation import activation_range
from opconform.ops.base import Operator
from opconform.ops.weighted import Weighted

_LARGEST_BIAS = 2**30  # one unit of so large an accumulator weighs as much as the multiplier's last bit
_TRIES = 64


def bias_spread(case: Case, multiplier: float | None) -> int:
    """As large as the output's range allows, since the steps of a large accumulator are the most sensitive."""
    return int(min(0.7 * half_range(case.output) / multiplier, _LARGEST_BIAS)) if multiplier else _LARGEST_BIAS


def aim(case: Case, template: CaseTemplate, op: Operator, rng: RandomGenerator) -> Case:
    """Move the bias if it was drawn, else the output's scale if that was."""
    if "multiplier" not in op.steps(case):
        return case
    if isinstance(op, Weighted) and len(case.inputs) == 3 and template.case.inputs[2].data is None:
        return _with_aimed_bias(case, op, rng)
    if not template.output.scale:
        return case
    candidates = aimed_cases(case, op, op.multipliers(case, op.arithmetic(case)))
    return next((aimed for aimed in candidates if _shows_float32(aimed, op)), case)


def _with_aimed_bias(case: Case, op: Weighted, rng: RandomGenerator) -> Case:
    """In each channel, one accumulator becomes the first of its output value, or the last of the one below."""
    x, weights, bias = case.inputs
    sums = op.accumulators(case)
    drawn = sums[rng.integers(0, len(sums) - 1, bias.shape), np.arange(bias.size)]
    arithmetic = op.arithmetic(case)
    m, zero = op.multipliers(case, arithmetic), case.output.zero_points
    aimed = start_of_step(drawn, m, lambda acc: arithmetic.rescale(acc, m, zero)) - rng.integers(0, 1, bias.shape)
    moved = np.clip(bias.wide + aimed - drawn, *bias.bounds).astype(bias.dtype)
    return replace(case, inputs=(x, weights, replace(bias, data=moved)))


def start_of_step(sums: Ints, m: Floats, rescale: Callable[[Ints], Ints]) -> Ints:
    """The least accumulators that are rescaled to the same values as these, by bisection. `rescale` multiplies by m."""
    wanted = rescale(sums)
    below, start = sums - np.minimum(2 / m + 2, _LARGEST_BIAS // 2).astype(np.int64), sums
    while (start - below > 1).any():
        middle = (below + start + 1) // 2
        reached = rescale(middle) >= wanted
        below, start = np.where(reached, below, middle), np.where(reached, middle, start)
    return start


def aimed_cases(case: Case, op: Operator, multipliers: Floats) -> Iterator[Case]:
    """The case under output scales that each put one result at a step, those that float32 hits best first."""
    y, arithmetic = case.output, op.arithmetic(case)
    real, elements = np.unique(op.real(case), return_index=True)
    low, high = activation_range(case, arithmetic)
    results = real / y.scales
    usable = (results + y.zero_points > low + 1) & (results + y.zero_points < high - 1)
    usable &= np.abs(results) >= max(np.abs(results[usable]).max(initial=0) / 4, 1)  # so the scale moves little
    steps = np.floor(np.abs(results[usable])) + _step_fractions(multipliers)[:, np.newaxis]
    ideal = (np.abs(real[usable]) / steps).ravel()
    scales = ideal.astype(np.float32)
    for i in np.argsort(np.abs(scales / ideal - 1), kind="stable")[:_TRIES]:
        aimed = replace(case, outputs=(replace(y, scale=float(scales[i])),))
        yield _repeated(aimed, op, int(elements[usable][i % usable.sum()]))


def _step_fractions(multipliers: Floats) -> Floats:
    """Where between two integers the output steps. Before a right shift, the first rounding brings that forward."""
    exponents = np.unique(np.minimum(np.frexp(multipliers)[1], 0))
    return np.where(exponents < 0, 0.5 - np.ldexp(0.5, exponents), 0.5)


def _repeated(case: Case, op: Operator, element: int) -> Case:
    """Copy an element's operands to every fifth place from the end, to reach both a vector loop and its tail."""
    if op.has_weights or any(x.shape != case.output.shape for x in case.inputs):
        return case

    def spread(values: Array) -> Array:
        copy = values.copy()
        copy.reshape(-1)[::-5] = values.flat[element]
        return copy

    return replace(case, inputs=tuple(replace(x, data=spread(x.values)) for x in case.inputs))


def _shows_float32(case: Case, op: Operator) -> bool:
    """Whether a multiplier computed in float32 changes the output."""
    golden = op.arithmetic(case)
    slipped = replace(golden, multiplier=float32_multiplier)
    return not np.array_equal(op.reference(case, golden), op.reference(case, slipped))
