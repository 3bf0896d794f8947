"""Ways in which a dynamic-range layer quantizes its float input to int8, each batch item with a scale of its own.

Each takes finite float32 `[item, value]`, and gives the stored values less their zero point, and `[item, 1]` scales.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import round_half_away, round_half_even
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Floats

InputQuantizer = Callable[[Array], tuple[Floats, Floats]]


def symmetric_input(x: Array) -> tuple[Floats, Floats]:
    """The largest magnitude becomes 127, with ties away from zero."""
    largest = np.abs(x).max(axis=1, keepdims=True)
    largest = np.where(largest == 0, np.float32(127), largest)
    stored = round_half_away(_wide(x * (127 / largest))).clip(-127, 127)
    return stored, _wide(largest / 127)


def asymmetric_grid(x: Array) -> tuple[Floats, Floats]:
    """Each item's scale in float64, and its zero point."""
    low, high = _range(x)
    step = _wide(high - low) / 255
    from_low, from_high = -128 - low / step, 127 - high / step
    return step, round_half_away(np.where(128 - low / step < 127 + high / step, from_low, from_high)).clip(-128, 127)


def asymmetric_input(x: Array) -> tuple[Floats, Floats]:
    """The range fills int8. The zero point is found in float64, and ties go away from zero."""
    step, zero = asymmetric_grid(x)
    scale = step.astype(np.float32)
    stored = (zero + round_half_away(_wide(x * (1 / scale)))).clip(-128, 127)
    return stored - zero, _wide(scale)


def asymmetric_input_to_even(x: Array) -> tuple[Floats, Floats]:
    """The range fills int8, all in float32, and ties go to even. XNNPACK does so."""
    low, high = _range(x)
    factor = 255 / (high - low)
    low, high = low * factor, high * factor
    zero = round_half_even(_wide(np.where((low - 128) + (high + 127) > 0, -128 - low, 127 - high))).clip(-128, 127)
    stored = (zero + round_half_even(_wide(x * factor))).clip(-128, 127)
    return stored - zero, _wide(1 / factor)


@lru_cache(maxsize=64)
def by_pixels(channels: int) -> InputQuantizer:
    """`asymmetric_input_to_even`, with each pixel of a channels-last input as an item of its own."""

    def asymmetric_pixels_to_even(x: Array) -> tuple[Floats, Floats]:
        return asymmetric_input_to_even(x.reshape(-1, channels))

    return asymmetric_pixels_to_even


def stated_scales(scales: Floats) -> Floats:
    """The scales of the weights' blocks, as they are."""
    return scales


def bfloat16_scales(scales: Floats) -> Floats:
    """The same rounded to bfloat16, ties to even. XNNPACK stores them so."""
    return _wide(scales.astype(DTYPES["bfloat16"].storage))


def _range(x: Array) -> tuple[Array, Array]:
    """Each item's least and greatest value, widened to include 0. An item of zeros gets a range with a step of 1."""
    low, high = x.min(axis=1, keepdims=True, initial=0), x.max(axis=1, keepdims=True, initial=0)
    return low, np.where(low == high, np.float32(255), high)


def _wide(x: Array) -> Floats:
    return x.astype(np.float64)


INPUT_QUANTIZER: Step[InputQuantizer] = Step("input quantizer", symmetric_input, elementwise=False)
BLOCK_SCALES = Step("block scales", stated_scales, elementwise=False)


def range_divided(x: Array, low: Array, high: Array) -> tuple[Array, Array, Array]:
    """ONNX's DynamicQuantizeLinear, in float32: x in steps of the range, that step, and the zero point.

    Zeros get the step 1.
    """
    step = np.asarray((high - low) / np.float32(255) or np.float32(1))
    return np.asarray(x / step), step, np.asarray(-low / step)


def range_times_reciprocal(x: Array, low: Array, high: Array) -> tuple[Array, Array, Array]:
    """The same, with products in place of the divisions by 255 and by the step."""
    step = (high - low) * (1 / np.float32(255))
    return x * np.float32(255) * (1 / (high - low)), step, -low / step


RANGE_QUANTIZER = Step("range quantizer", range_divided, elementwise=False)
