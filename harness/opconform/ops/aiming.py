"""The value kinds `steps` and `fine_steps`: results at a rounding boundary, where a multiplier's last bits decide.

An error of 2⁻²⁴ in a multiplier changes about one random 8-bit output in a million. `fine_steps` also aims at the
rounding of a mean, and at that of a multiplier to 16 bits. `steps` cannot take them on, since a given id must keep
its values.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Ints

if TYPE_CHECKING:
    from opconform.ops.base import Operator

LARGEST_BIAS = 2**30  # one unit of so large an accumulator weighs as much as the multiplier's last bit
_TIES = np.arange(-512, 512) + 0.5  # a float32 scale hits about one in 128 of them to all 31 bits
_TRIES = 64


@dataclass(frozen=True)
class Drawn:
    """What a spec left open, and so what aiming may move."""

    values: tuple[bool, ...]  # of each input
    scales: tuple[bool, ...]
    output_scale: bool


def with_aimed_scale(op: "Operator", case: Case) -> Case:
    """Move the output's scale until a multiplier computed in float32 changes the output."""
    if MULTIPLIER not in op.steps(case) or len(case.outputs) > 1:
        return case
    golden = op.arithmetic(case)
    in_float32 = golden.using(MULTIPLIER, float32_multiplier)
    for aimed in aimed_cases(op, case, op.multipliers(case, golden)):
        if not np.array_equal(op.reference(aimed, golden), op.reference(aimed, in_float32)):
            return aimed
    return case


def start_of_step(sums: Ints, m: Floats, rescale: Callable[[Ints], Ints]) -> Ints:
    """Bisect for the least accumulators that requantize to the same values as these. `rescale` multiplies by m."""
    wanted = rescale(sums)
    below, start = sums - np.minimum(2 / m + 2, LARGEST_BIAS // 2).astype(np.int64), sums
    while (start - below > 1).any():
        middle = (below + start + 1) // 2
        reached = rescale(middle) >= wanted
        below, start = np.where(reached, below, middle), np.where(reached, middle, start)
    return start


def aimed_cases(op: "Operator", case: Case, multipliers: Floats) -> Iterator[Case]:
    """Yield the case under output scales that each put one result at a boundary, those that float32 hits best first."""
    y = case.output
    real, elements = np.unique(op.real(case), return_index=True)
    low, high = op.output_range(case, op.arithmetic(case))
    results = real / y.scales
    usable = (results + y.zero_points > low + 1) & (results + y.zero_points < high - 1)
    usable &= np.abs(results) >= max(np.abs(results[usable]).max(initial=0) / 4, 1)  # so the scale moves little
    boundaries = np.floor(np.abs(results[usable])) + _boundary_fractions(multipliers)[:, np.newaxis]
    ideal = (np.abs(real[usable]) / boundaries).ravel()
    scales = ideal.astype(np.float32)
    for i in np.argsort(np.abs(scales / ideal - 1), kind="stable")[:_TRIES]:
        aimed = case.with_output(replace(y, scale=float(scales[i])))
        yield _repeated(op, aimed, int(elements[usable][i % usable.sum()]))


def _repeated(op: "Operator", case: Case, element: int) -> Case:
    """Copy an element's operands to every fifth place from the end, to reach both a vector loop and its tail."""
    if any(operand.constant for operand in op.inputs) or any(x.shape != case.output.shape for x in case.inputs):
        return case

    def spread(values: Array) -> Array:
        copy = values.copy()
        copy.reshape(-1)[::-5] = values.flat[element]
        return copy

    return replace(case, inputs=tuple(replace(x, data=spread(x.values)) for x in case.inputs))


def _boundary_fractions(multipliers: Floats) -> Floats:
    """Where between two integers the output steps. Before a right shift, the first rounding brings that forward."""
    exponents = np.unique(np.minimum(np.frexp(multipliers)[1], 0))
    return np.where(exponents < 0, 0.5 - np.ldexp(0.5, exponents), 0.5)


def scales_at_ties(
    near: float, scale_of: Callable[[Floats], Floats], multiplier_of: Callable[[Floats], Floats], rng: RandomGenerator
) -> Array:
    """Find float32 scales whose 31-bit multipliers lie on a tie of 16 bits, or one unit below. The best first."""
    fraction, exponent = np.frexp(near)
    scales = scale_of(np.ldexp(np.floor(fraction * 2**15) + _TIES, exponent - 15))
    scales = np.clip(scales, 2.0**-125, 2.0**127).astype(np.float32)  # its neighbours must be valid scales too
    q, _ = quantize_multiplier(multiplier_of(scales.astype(np.float64)))
    misses = np.abs(q % 2**16 - (2**15 - rng.integer(0, 1)))
    return scales[np.lexsort((np.abs(_TIES), misses))[:_TRIES]]


def with_scales(case: Case, scale: float, output_scale: float) -> Case:
    return case.with_input(0, replace(case.inputs[0], scale=scale)).with_output(
        replace(case.output, scale=output_scale)
    )


def differ(op: "Operator", one: Case, other: Case) -> bool:
    golden = op.arithmetic(one)
    return not np.array_equal(op.reference(one, golden), op.reference(other, golden))
