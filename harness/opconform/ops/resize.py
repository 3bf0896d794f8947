"""resize_nearest and resize_bilinear: an NHWC image at another height and width."""

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON, TINY
from opconform.arithmetic.resampling import Grid, blend
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.parameters import Positive, flag


class Resize(Operator):
    attributes = {
        "output_size": Parameter(tuple[Positive, Positive], REQUIRED, "[height, width], as whole numbers from 1"),
        "align_corners": flag(False),
        "half_pixel_centers": flag(False),
    }

    def check(self, case: Case) -> None:
        rules.require_type(case, ("float32", "quantized int8", "quantized int16", "int8", "int16"))
        rules.require_rank(case, 4, 4)
        rules.require_same_quantization(case)
        if case.attrs["align_corners"] and case.attrs["half_pixel_centers"]:
            raise InvalidCase("align_corners and half_pixel_centers exclude each other; keep one", "attrs")

    def output_shape(self, case: Case) -> Shape:
        batch, _, _, channels = case.inputs[0].shape
        return (batch, *case.attrs["output_size"], channels)


class ResizeNearest(Resize):
    name = "resize_nearest"
    summary = "an NHWC image at another size, each pixel a copy of the nearest"
    aliases = ("resize_nearest_neighbor",)
    only_moves = True

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        rows, columns = map(arithmetic.nearest, grids(case))
        return case.inputs[0].wide[:, rows[:, None], columns]

    def steps(self, case: Case) -> tuple[str, ...]:
        return ("nearest",)


class ResizeBilinear(Resize):
    name = "resize_bilinear"
    summary = "an NHWC image at another size, each pixel a blend of the four around it"

    def check(self, case: Case) -> None:
        super().check(case)
        batch, _, width, channels = case.inputs[0].shape
        halfway = batch * case.attrs["output_size"][0] * width * channels
        rules.require_within(halfway, rules.MAX_ELEMENTS, "elements at the output's height", "attrs", "output_size")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, (rows, columns) = case.inputs[0], grids(case)
        if x.is_float:
            return blend(blend(x.wide, 1, rows.positions()), 2, columns.positions())
        return arithmetic.bilinear(x.wide, rows, columns)

    def steps(self, case: Case) -> tuple[str, ...]:
        return () if case.output.is_float else ("bilinear",)

    def bound(self, case: Case) -> Floats:
        """In terms of the largest pixel in reach, `M`.

        A term takes seven roundings, and at a corner, where a kernel may extrapolate, the weights add up to 4 in
        magnitude: 14 epsilons of `M`. A position that is off by `d` adds `2 · M · d`.
        """
        rows, columns = grids(case)
        largest = np.abs(np.nan_to_num(case.inputs[0].wide, nan=0, posinf=0, neginf=0))
        largest = _largest_in_reach(_largest_in_reach(largest, 1, rows), 2, columns)
        drift = _position_error(rows)[:, None, None] + _position_error(columns)[:, None]
        return (14 * EPSILON + 2 * drift) * largest + 4 * TINY


def grids(case: Case) -> tuple[Grid, Grid]:
    """Of the rows and of the columns."""
    (_, height, width, _), (rows, columns) = case.inputs[0].shape, case.attrs["output_size"]
    placement = case.attrs["align_corners"], case.attrs["half_pixel_centers"]
    return Grid(height, rows, *placement), Grid(width, columns, *placement)


def _position_error(grid: Grid) -> Floats:
    """Of a float32 position: it takes up to four roundings."""
    return 2 * EPSILON * (grid.positions() + 1)


def _largest_in_reach(magnitudes: Floats, axis: int, grid: Grid) -> Floats:
    """Of the pixels that a position can blend, give or take its error."""
    positions, error = grid.positions(), _position_error(grid)
    reach = (np.floor(positions - error), np.rint(positions), np.ceil(positions + error))
    largest: Floats = np.max([magnitudes.take(at.astype(np.int64), axis, mode="clip") for at in reach], axis=0)
    return largest


OPERATORS = (ResizeNearest(), ResizeBilinear())
