"""Ways to take quantized values through any function, by a table that is filled in float32.

A step here gives the output before its clamp.
"""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import round_half_away, round_half_even, shift_half_up, to_ints
from opconform.arithmetic.profiles.rules import quantized, rule
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Tensor

Function = Callable[[Array], Array]  # from float32 to float32
Table = Callable[[Case, Function], Ints]

_SEGMENTS = 512
_INT16_ENDS = np.array([-32768, 32767], np.float32)


def table_half_away(case: Case, function: Function) -> Ints:
    """An entry for each value: the function times the output scale's reciprocal, ties away from zero. TFLite's."""
    y = case.output
    return y.zero_points + _whole(round_half_away(function(real_in_float32(case.inputs[0])) * (1 / _scale(y))))


def table_to_even(case: Case, function: Function) -> Ints:
    """The same product, plus the zero point in float32, ties to even. XNNPACK's."""
    y = case.output
    steps = function(real_in_float32(case.inputs[0])) * (1 / _scale(y))
    return _whole(round_half_even(steps + y.zero_points.astype(np.float32)))


def interpolated_table(case: Case, function: Function) -> Ints:
    """513 entries over the range of int16, read with linear interpolation, ties upward. TFLite's for int16."""
    table = int16_table(case, function)
    return interpolate(table, np.diff(table), case.inputs[0].wide)


def int16_table(case: Case, function: Function) -> Ints:
    """The knots within int16. A sample stays as it is where float32 overflows and leaves its correction NaN."""
    samples, corrected = knots(case, function)
    return _whole(np.clip(np.where(np.isnan(corrected), samples, corrected), *_INT16_ENDS))


def knots(case: Case, function: Function) -> tuple[Array, Array]:
    """Sample the function at the segments' ends, in steps of the output.

    The second result has each sample moved by half of the error that interpolation makes at the next midpoint.
    """
    (first, last), (low, high) = (_scale(x) * _INT16_ENDS for x in (case.inputs[0], case.output))
    width, gain = (last - first) / np.float32(_SEGMENTS), np.float32(65536) / (high - low)
    points = first + np.arange(_SEGMENTS + 1, dtype=np.float32) * width
    samples = round_half_away(function(np.append(points[:-1], last)) * gain)
    chords = round_half_away((function(points[1:]) * gain + samples[:-1]) / 2)
    middles = round_half_away(function(points[:-1] + width / 2) * gain)
    return samples, np.append(samples[:-1] - round_half_away((chords - middles) / 2), samples[-1])


def interpolate(table: Ints, slopes: Ints, x: Ints) -> Ints:
    """Read a table of 513 entries at int16 values."""
    index, offset = np.divmod(x + 32768, 128)
    value: Ints = table[index] + shift_half_up(slopes[index] * offset, 7)
    return value


def real_in_float32(x: Tensor) -> Array:
    return np.atleast_1d(x.minus_zero_point).astype(np.float32) * _scale(x)


def _whole(x: Array) -> Ints:
    """NaN counts as 0. It takes a scale at which real values overflow float32."""
    return to_ints(np.nan_to_num(x))


def _scale(x: Tensor) -> np.float32:
    return np.float32(x.scales[0])


TABLE: Step[Table] = Step("table", table_half_away)

PROFILE_RULES = [(("xnnpack",), rule("elu", TABLE.to(table_to_even)).when(quantized))]
