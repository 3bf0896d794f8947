"""Resizes that divide by the ratio of the sizes in float32, as ONNX Runtime does, where TFLite multiplies."""

import numpy as np

from opconform.arithmetic.profiles.rules import integers, rule
from opconform.arithmetic.resampling import BILINEAR, NEAREST, Grid, blend
from opconform.core.tensor import Array, Ints

_BITS = 10  # fractional bits of a fixed-point position
_NEAR_TIE = 1e-6  # a position this far short of a tie still counts as one


def divided_nearest(grid: Grid) -> Ints:
    """Rounded down, or to the nearest with ties upward where corners or centres are aligned."""
    offset = 0.5 + _NEAR_TIE if grid.align_corners or grid.half_pixel_centers else 0
    pixels: Ints = np.floor(_positions(grid).astype(np.float64) + offset).astype(np.int64)
    return pixels


def truncated_bilinear(image: Ints, rows: Grid, columns: Grid) -> Ints:
    """Float32 positions cut to 10 fractional bits, an exact blend, and a result that is rounded toward zero."""
    for axis, grid in ((1, rows), (2, columns)):
        image = blend(image, axis, (_positions(grid) * 2**_BITS).astype(np.int64), 2**_BITS)
    truncated: Ints = np.sign(image) * (np.abs(image) >> 2 * _BITS)
    return truncated


def truncated_float32_bilinear(image: Ints, rows: Grid, columns: Grid) -> Ints:
    """For an image that keeps its height: a blend in float32 along the width, rounded toward zero.

    The kernel takes the channels for a second axis to blend along, so it adds the last one's terms in halves.
    """
    positions = _positions(columns)
    before = positions.astype(np.int64)
    weight = np.where(before == columns.size - 1, 0.5, positions - before).astype(np.float32)[:, None]
    pixels = image.astype(np.float32)
    first, second = pixels.take(before, 2) * (1 - weight), pixels.take(before + 1, 2, mode="clip") * weight
    is_last = np.arange(image.shape[-1]) == image.shape[-1] - 1
    return np.where(is_last, first + second / 2 + second / 2, first + second).astype(np.int64)


def _positions(grid: Grid) -> Array:
    """In float32, and clipped to the input."""
    pixels, centre = np.arange(grid.outputs, dtype=np.float32), np.float32(grid.centre)
    if grid.align_corners:
        positions = pixels * np.float32(grid.size - 1) / np.float32(max(grid.outputs - 1, 1))
    else:
        positions = (pixels + centre) / (np.float32(grid.outputs) / np.float32(grid.size)) - centre
    clipped: Array = np.clip(pixels if grid.size == grid.outputs else positions, 0, grid.size - 1)
    return clipped


_BILINEAR = BILINEAR.by(
    lambda case: truncated_float32_bilinear if case.inputs[0].shape[1] == case.output.shape[1] else truncated_bilinear
)

PROFILE_RULES = [
    (("onnxruntime",), rule("resize_nearest", NEAREST.to(divided_nearest))),
    (("onnxruntime",), rule("resize_bilinear", _BILINEAR).when(integers)),
]
