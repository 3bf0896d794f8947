"""Where a resized image's pixels lie in the input, and ways to blend the four pixels around them."""

from dataclasses import dataclass

import numpy as np

from opconform.arithmetic.fixed_point import shift_half_away
from opconform.tensor import Array, Floats, Ints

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

    def nearest(self) -> Ints:
        """In float32, as TFLite has it: a position that should be whole can fall just short, and take the pixel before."""
        span, steps = map(np.float32, self.ratio)
        scaled = ((np.arange(self.outputs) + self.centre).astype(np.float32) * (span / steps)).astype(np.float64)
        return np.minimum(np.floor(scaled + 0.5 * self.align_corners).astype(np.int64), self.size - 1)


def blend(image: Array, axis: int, positions: Array, unit: int = 1) -> Array:
    """Interpolate along an axis, at positions within it that count in `1 / unit`. The result does so too."""
    before, after = (positions // unit).astype(np.int64), (-(-positions // unit)).astype(np.int64)
    weight = (positions - before * unit).reshape(-1, *[1] * (image.ndim - axis - 1))
    blended: Array = image.take(before, axis) * (unit - weight) + image.take(after, axis) * weight
    return blended


def ten_bit_bilinear(image: Ints, rows: Grid, columns: Grid) -> Ints:
    """Positions with 10 fractional bits, an exact blend, and one rounding with ties away from zero."""
    for axis, grid in ((1, rows), (2, columns)):
        image = blend(image, axis, np.clip(grid.fixed_positions(), 0, (grid.size - 1) << _BITS), 2**_BITS)
    return shift_half_away(image, 2 * _BITS)
