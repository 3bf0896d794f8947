"""Following float32's errors through a recurrence, by affine arithmetic.

Adding up magnitudes step by step would multiply a bound by Σ|weight| in every step, although the errors themselves die
away. Here each earlier error keeps its signed effect on each value, so what cancels in a kernel cancels in the bound.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from opconform.arithmetic.activations import curves
from opconform.arithmetic.floats import EPSILON, TINY, sum_bound
from opconform.arithmetic.scaling.dynamic import InputQuantizer
from opconform.core.tensor import Floats
from opconform.ops.weighted import dynamic

_MOST_EFFECTS = 2**18  # in one array; older errors then lose their signs


@dataclass(frozen=True)
class Affine:
    """A kernel's values are `value + Σ effects[..., k] · u[k] ± own`, for unknown `u[k]` from -1 to 1."""

    value: Floats  # [batch, unit]
    effects: Floats  # [batch, unit, earlier error]
    own: Floats

    @cached_property
    def radius(self) -> Floats:
        """How far each value may be off."""
        return np.asarray(np.abs(self.effects).sum(axis=-1) + self.own)

    @property
    def magnitude(self) -> Floats:
        return np.abs(self.value) + self.radius

    def exactly(self, value: Floats | float) -> "Affine":
        """Values without error, in this shape."""
        return Affine(value + np.zeros_like(self.value), np.zeros_like(self.effects), np.zeros_like(self.own))

    def __add__(self, other: "Affine") -> "Affine":
        rounding = EPSILON * (self.magnitude + other.magnitude) + TINY
        return Affine(self.value + other.value, self.effects + other.effects, self.own + other.own + rounding)

    def __neg__(self) -> "Affine":
        return Affine(-self.value, -self.effects, self.own)

    def __mul__(self, other: "Affine") -> "Affine":
        effects = self.value[..., None] * other.effects + other.value[..., None] * self.effects
        own = np.abs(self.value) * other.own + np.abs(other.value) * self.own + self.radius * other.radius
        return Affine(self.value * other.value, effects, own + EPSILON * self.magnitude * other.magnitude + TINY)


def exact(value: Floats) -> Affine:
    return Affine(value, np.zeros((*value.shape, 0)), np.zeros(value.shape))


def weighted_sum(x: Affine, matrix: Floats, rest: Floats, rest_magnitude: Floats, terms: int) -> Affine:
    """`x · matrixᵀ + rest`, where `rest` stands for further terms without error, and all are added in any order."""
    rounding = sum_bound(terms, x.magnitude @ np.abs(matrix).T + rest_magnitude)
    return Affine(x.value @ matrix.T + rest, matrix @ x.effects, x.own @ np.abs(matrix).T + rounding)


def quantized(x: Affine, quantizer: InputQuantizer) -> Affine:
    """Round each row to a grid of its own. A kernel's errors move its grid, and may turn a rounding."""
    whole, step = quantizer(dynamic.flushed(x.value))
    off = np.where(x.radius.any(axis=1, keepdims=True), x.radius + EPSILON * np.abs(x.value), 0)
    stretch = off.max(axis=1, keepdims=True) / 127  # how far the kernel's step may be from this one
    of_grid = np.abs(whole) * stretch
    to_tie = step / 2 - np.abs(x.value - whole * step)
    may_flip = (off > 0) & (to_tie <= off + of_grid + stretch + 4 * EPSILON * np.abs(x.value))
    # Such a value keeps its earlier errors, and each of the two roundings adds up to half a step.
    own = np.where(may_flip, x.own + step + stretch, of_grid)
    # Where the reciprocal of the scale overflows, a kernel may store anything on that tiny grid.
    own += (
        2
        * dynamic.LEAST
        * (dynamic.largest_magnitudes(x.value) < dynamic.LEAST)
        * x.magnitude.any(axis=1, keepdims=True)
    )
    return Affine(whole * step, x.effects * may_flip[..., None], own)


def normalized(x: Affine, least_variance: float) -> Affine:
    """`(x - mean) / √(variance + least_variance)` of each row, with the variance taken from the centred values."""
    centred = x + -_mean(x)
    variance = _mean(centred * centred)
    variance += variance.exactly(least_variance)
    least = np.maximum(variance.value - variance.radius, least_variance / 2)
    slope = -0.5 * variance.value**-1.5
    own = -slope * variance.own + 3 / 8 * least**-2.5 * variance.radius**2 + 2 * EPSILON * least**-0.5
    factor = Affine(variance.value**-0.5, variance.effects * slope[..., None], own)
    return _within(centred * factor, 2 * x.value.shape[1] ** 0.5)


def _mean(x: Affine) -> Affine:
    units = x.value.shape[1]
    return weighted_sum(x, np.full((1, units), 1 / units), np.zeros(()), np.zeros(()), units)


def clamp(x: Affine, low: float, high: float) -> Affine:
    """Clamp. What may cross an end adds to the error."""
    inside = (low < x.value) & (x.value < high)
    crossing = np.maximum(x.radius - np.minimum(np.abs(x.value - low), np.abs(x.value - high)), 0)
    clamped = Affine(x.value.clip(low, high), x.effects * inside[..., None], x.own * inside + crossing)
    return _within(clamped, high - low)


def logistic(x: Affine) -> Affine:
    y = _curve(x, curves.logistic, lambda at: curves.logistic(at) * curves.logistic(-at), bend=1)
    return _within(replace(y, own=y.own + EPSILON * (6 * np.minimum(y.magnitude, 1) + 0.75)), 1)


def tanh(x: Affine) -> Affine:
    y = _curve(x, curves.tanh, lambda at: 4 * curves.logistic(2 * at) * curves.logistic(-2 * at), bend=2)
    return _within(replace(y, own=y.own + 3 * EPSILON * (1 + np.minimum(y.magnitude, 1))), 2)


def _curve(x: Affine, curve: Callable[[Floats], Floats], slope: Callable[[Floats], Floats], bend: float) -> Affine:
    """Take the tangent and Taylor's remainder of a curve that is steepest at 0, and has `|f''| ≤ bend · f'`."""
    here, steepest = slope(x.value), slope(np.maximum(np.abs(x.value) - x.radius, 0))
    remainder = steepest * x.radius * np.minimum(bend * x.radius / 2, 1)
    return Affine(curve(x.value), x.effects * here[..., None], x.own * here + remainder)


def _within(x: Affine, span: float) -> Affine:
    """No error is larger than the span of the function's values."""
    lost = x.radius > span
    return Affine(x.value, x.effects * ~lost[..., None], np.where(lost, span, x.own)) if lost.any() else x


def carried(*states: Affine) -> list[Affine]:
    """Make each state's own errors into earlier errors, which all the states share from here on."""
    widths = [x.value.shape[1] for x in states]
    room = _MOST_EFFECTS // max(x.value.size for x in states) - sum(widths)
    if room < 0:
        return list(states)
    dropped = max(states[0].effects.shape[-1] - room, 0)
    result = []
    for position, x in enumerate(states):
        own = x.own + np.abs(x.effects[..., :dropped]).sum(axis=-1)
        new = own[..., None] * np.eye(widths[position], sum(widths), sum(widths[:position]))
        result.append(Affine(x.value, np.concatenate([x.effects[..., dropped:], new], axis=-1), np.zeros_like(own)))
    return result
