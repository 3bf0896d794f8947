"""Moving a bias or the weights' scales, so that results lie right at a rounding boundary."""

from dataclasses import replace

import numpy as np

from opconform.arithmetic.scaling.rescale import Rescale
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Floats, Ints
from opconform.ops.aiming import scales_at_ties, start_of_step


def with_aimed_bias(case: Case, sums: Ints, m: Floats, rescale: Rescale, rng: RandomGenerator) -> Case:
    """In each channel, make one accumulator the first of its output value, or the last of the one below."""
    bias, zero = case.inputs[2], case.output.zero_points
    drawn = sums[rng.integers(0, len(sums) - 1, bias.shape), np.arange(bias.size)]
    aimed = start_of_step(drawn, m, lambda acc: rescale(acc, m, zero)) - rng.integers(0, 1, bias.shape)
    moved = np.clip(bias.wide + aimed - drawn, *bias.bounds).astype(bias.dtype)
    return case.with_input(2, replace(bias, data=moved))


def with_tied_weights(case: Case, rng: RandomGenerator) -> Case:
    """Put each channel's multiplier on a tie of its rounding to 16 bits, or just below one."""
    x, weights = case.inputs[:2]
    s, s_out = x.scales[0], case.output.scales[0]
    scales = tuple(
        float(scales_at_ties(s * scale / s_out, lambda m: m * s_out / s, lambda w: s * w / s_out, rng)[0])
        for scale in weights.scales
    )
    return case.with_input(1, replace(weights, scale=scales if isinstance(weights.scale, tuple) else scales[0]))
