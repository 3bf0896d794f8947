"""Drawing scales, zero points and multipliers, and fitting an output's to the real results."""

import math
from dataclasses import replace

import numpy as np

from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Floats, Tensor
from opconform.generate.ranges import half_range
from opconform.generate.template import Distribution


def draw_multiplier(kind: str, full: float, output: Tensor, rng: RandomGenerator) -> float:
    """A multiplier of this regime. At `full`, inputs over their whole range fill the output's."""
    least = min(math.frexp(full)[1] - 1, -1)  # a smaller exponent would leave most of the output's range unused
    mantissa = 1 + rng.fraction()
    return {
        "below_one": math.ldexp(mantissa, rng.integer(max(least, -4), -1)),
        "near_one": 1.0,  # the output scale's rounding to float32 puts it a little to either side
        "one": 1.0,
        "above_one": math.ldexp(mantissa, rng.integer(0, 2)),
        "power_of_two": math.ldexp(1, rng.integer(least, 2)),
        "ties": math.ldexp(1, rng.integer(max(least - 1, -4), -1)),
        "tiny": full * mantissa * 4 / half_range(output),  # the output spans a few steps
    }[kind]


def draw_scale(x: Tensor, kind: str, typical: float, rng: RandomGenerator) -> Tensor:
    def one(factor: float) -> float:
        scale = typical * factor * (0.75 + rng.fraction() / 2)
        if kind == "power_of_two":
            scale = math.ldexp(1, math.frexp(scale * 1.4)[1] - 1)
        return as_scale(float(f"{scale:.0e}") if kind == "decimal" else scale)

    if isinstance(x.scale, tuple):
        return replace(x, scale=tuple(one(0.25 + 0.75 * rng.fraction()) for _ in x.scale))
    return replace(x, scale=one(0.5 + rng.fraction()))


def draw_zero_point(x: Tensor, rng: RandomGenerator) -> Tensor:
    """From the middle three quarters of the range, so that real values of both signs occur."""
    low, high = map(int, x.bounds)
    margin = (high - low) // 8
    if x.quantized_axis is not None:
        return replace(x, zero_point=tuple(rng.integer(low + margin, high - margin) for _ in x.scales))
    return replace(x, zero_point=rng.integer(low + margin, high - margin))


def fit_output(
    y: Tensor, distribution: Distribution, real: Floats, scale: float | None, rng: RandomGenerator
) -> Tensor:
    """Choose what the distribution leaves open so that the real results span the output's range."""
    finite = real[np.isfinite(real)]
    lowest, highest = float(finite.min(initial=0)), float(finite.max(initial=0))
    low, high = y.bounds
    if distribution.zero_point == "random":
        y = draw_zero_point(y, rng)
    if scale is None:
        zero = int(y.zero_points[0])
        if distribution.zero_point == "fit":
            scale = (highest - lowest) / (high - low)
        else:  # a side with no room saturates, whatever the scale
            scale = max(highest / (high - zero) if high > zero else 0, lowest / (low - zero) if low < zero else 0)
        # A large output can spare a few values to test the clamp; a small one would test nothing else.
        scale *= (0.85 if y.size >= 32 else 1.1) + 0.35 * rng.fraction()
    y = replace(y, scale=as_scale(scale or max(highest, -lowest, 1.0) / 100))
    if distribution.zero_point == "fit":
        centre = (low + high) / 2 - (lowest + highest) / 2 / y.scales[0]
        y = replace(y, zero_point=int(min(max(round(centre), low), high)))
    return y


def as_scale(scale: float) -> float:
    """The nearest number that a spec accepts as a scale: a normal, finite float32."""
    return float32(min(max(scale, 2.0**-126), FLOAT32_MAX))
