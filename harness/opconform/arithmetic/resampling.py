"""Where a resized image's pixels lie in the input, and ways to blend the four pixels around them."""

from dataclasses import dataclass

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import shift_half_away, shift_half_up
from opconform.arithmetic.floats import fused_multiply_add
from opconform.core.tensor import Array, Floats, Ints

_BITS = 10  # fractional bits of a fixed-point position


@dataclass(frozen=True)
class Grid:
    """One axis of a resize. Output pixel `i` lies at `(i + centre) · span / steps - centre` in the input."""

    size: int
    outputs: int
    align_corners: bool = False
    half_pixel_centers: bool = False

    @property
    def ratio(self) -> tuple[int, int]:
        """`span` and `steps`."""
        aligned = self.align_corners and self.outputs > 1
        return self.size - aligned, self.outputs - aligned

    @property
    def centre(self) -> float:
        return 0.5 if self.half_pixel_centers else 0.0

    def positions(self) -> Floats:
        """Those beyond an edge take the edge's."""
        span, steps = self.ratio
        return np.clip((np.arange(self.outputs) + self.centre) * span / steps - self.centre, 0, self.size - 1)

    def fixed_positions(self) -> Ints:
        """In 1024ths, not clipped. The step is rounded first, ties upward, so its error grows along the axis."""
        span, steps = self.ratio
        step = ((span << _BITS) + steps // 2) // steps
        start = step // 2 - 2 ** (_BITS - 1) if self.half_pixel_centers else 0
        return start + step * np.arange(self.outputs, dtype=np.int64)

    def float32_positions(self, fused: bool) -> Array:
        """As a multiple of the ratio plus the first position, and clipped."""
        span, steps = map(np.float32, self.ratio)
        step, centre, pixels = span / steps, np.float32(self.centre), np.arange(self.outputs, dtype=np.float32)
        start = np.asarray(centre * step - centre)
        positions = fused_multiply_add(pixels, np.asarray(step), start) if fused else pixels * step + start
        clipped: Array = np.clip(positions, 0, self.size - 1)
        return clipped

    @property
    def starts_before_edge(self) -> bool:
        return self.size > 1 and bool(self.fixed_positions()[0] < 0)

    @property
    def drifts_past_edge(self) -> bool:
        """The fixed-point step's error carries the last position a whole pixel beyond the input."""
        return bool(self.fixed_positions()[-1] >> _BITS >= self.size)


def float32_nearest(grid: Grid) -> Ints:
    """Rounded down, or with `align_corners` to the nearest, ties upward.

    In float32 a position that should be whole may fall short, and so take the pixel before.
    """
    span, steps = map(np.float32, grid.ratio)
    scaled = ((np.arange(grid.outputs) + grid.centre).astype(np.float32) * (span / steps)).astype(np.float64)
    pixels: Ints = np.minimum(np.floor(scaled + 0.5 * grid.align_corners).astype(np.int64), grid.size - 1)
    return pixels


def sixteen_bit_nearest(grid: Grid) -> Ints:
    """Rounded down, with a step of 16 fractional bits that is always a little too long. It knows no other placement."""
    step = (grid.size << 16) // grid.outputs + 1
    pixels: Ints = np.minimum(step * np.arange(grid.outputs, dtype=np.int64) >> 16, grid.size - 1)
    return pixels


def blend(image: Array, axis: int, positions: Array, unit: int = 1) -> Array:
    """Interpolate along an axis, at positions within it that count in `1 / unit`. The result does so too."""
    before, after = (positions // unit).astype(np.int64), (-(-positions // unit)).astype(np.int64)
    weight = (positions - before * unit).reshape(-1, *[1] * (image.ndim - axis - 1))
    second = np.where(weight > 0, image.take(after, axis) * weight, 0)  # 0 times an infinity would be NaN
    blended: Array = image.take(before, axis) * (unit - weight) + second
    return blended


def ten_bit_bilinear(image: Ints, rows: Grid, columns: Grid) -> Ints:
    """Positions with 10 fractional bits, an exact blend, and one rounding with ties away from zero."""
    for axis, grid in ((1, rows), (2, columns)):
        image = blend(image, axis, np.clip(grid.fixed_positions(), 0, (grid.size - 1) << _BITS), 2**_BITS)
    return shift_half_away(image, 2 * _BITS)


def eleven_bit_bilinear(image: Ints, rows: Grid, columns: Grid) -> Ints:
    """Float32 positions cut to 11 fractional bits with ties to even, an exact blend, and ties upward."""
    return _from_float32_positions(image, rows.float32_positions(False), columns.float32_positions(False))


def fused_eleven_bit_bilinear(image: Ints, rows: Grid, columns: Grid) -> Ints:
    """The same, with each position from a fused multiply-add."""
    return _from_float32_positions(image, rows.float32_positions(True), columns.float32_positions(True))


def _from_float32_positions(image: Ints, rows: Array, columns: Array) -> Ints:
    for axis, positions in ((1, rows), (2, columns)):
        image = blend(image, axis, np.rint(positions * 2**11).astype(np.int64), 2**11)
    return shift_half_up(image, 22)


NEAREST = Step("nearest", float32_nearest, elementwise=False)
BILINEAR = Step("bilinear", ten_bit_bilinear, on_stored_values=True)
