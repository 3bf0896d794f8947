"""resize_nearest and resize_bilinear: an NHWC image at another height and width."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import EPSILON, TINY
from opconform.arithmetic.resampling import BILINEAR, NEAREST, Grid, blend
from opconform.core.case import Case
from opconform.core.numbers import stored, wide
from opconform.core.result.tensor_diff import AxisWindow
from opconform.core.tensor import Array, Floats, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules, via_float
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.features import NUMBER, ODD_FLAG, Features, Values
from opconform.ops.movement import Movement
from opconform.ops.parameters import Positive, flag
from opconform.ops.reads import Element, Footprint, Place, Reads


class Resize(Operator):
    attributes = {
        "output_size": Parameter(
            tuple[Positive, Positive],
            REQUIRED,
            "[height, width], as whole numbers from 1",
            draw=lambda sampler: (sampler.length(), sampler.length()),
        ),
        "align_corners": flag(False),
        "half_pixel_centers": flag(False),
    }
    types: tuple[str, ...] = ("float32", "quantized int8", "quantized int16", "int8", "int16")
    ranks = (4, 4)
    implied_layout = "NHWC"

    def check(self, case: Case) -> None:
        if case.attrs["align_corners"] and case.attrs["half_pixel_centers"]:
            raise InvalidCase("align_corners and half_pixel_centers exclude each other; keep one", "attrs")

    def output_shape(self, case: Case) -> Shape:
        batch, _, _, channels = case.inputs[0].shape
        return (batch, *case.attrs["output_size"], channels)


class ResizeNearest(Resize, Movement):
    name = "resize_nearest"
    summary = "an NHWC image at another size, each pixel a copy of the nearest"
    aliases = ("resize_nearest_neighbor",)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        rows, columns = map(arithmetic[NEAREST], grids(case))
        return case.inputs[0].wide[:, rows[:, None], columns]

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (NEAREST,)

    def footprint(self, case: Case) -> Footprint:
        nearest = self.arithmetic(case)[NEAREST]
        return _footprint(*(AxisWindow(starts=tuple(nearest(grid).tolist())) for grid in grids(case)))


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
        return arithmetic[BILINEAR](x.wide, rows, columns)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.output.is_float else (BILINEAR,)

    def in_floats(self, case: Case) -> Case | None:
        return None if case.output.is_float else via_float.dequantized(case)

    def bound(self, case: Case) -> Floats:
        """In terms of the largest pixel in range, `M`.

        A term takes seven roundings, and at a corner, where a kernel may extrapolate, the weights add up to 4 in
        magnitude: 14 epsilons of `M`. A position that is off by `d` adds `2 · M · d`.
        """
        rows, columns = grids(case)
        largest = np.abs(np.nan_to_num(case.inputs[0].wide, nan=0, posinf=0, neginf=0))
        largest = _largest_in_range(_largest_in_range(largest, 1, rows), 2, columns)
        drift = _position_error(rows)[:, None, None] + _position_error(columns)[:, None]
        return (14 * EPSILON + 2 * drift) * largest + 4 * TINY

    def features(self) -> Sequence[Features]:
        declared = {"starts_before_edge": ODD_FLAG, "drifts_past_edge": ODD_FLAG, "longest_side": NUMBER}
        return [*super().features(), Features(declared, _edge_features)]

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        batch, *pixel, channel = element.at
        positions = [float(grid.positions()[i]) for grid, i in zip(grids(case), pixel, strict=True)]
        around = product([batch], *(sorted({math.floor(p), math.ceil(p)}) for p in positions), [channel])
        rows = [(str(list(at)), stored(case.inputs[0].values.item(at)), "") for at in around]
        position = "row {}, column {}, before any rounding".format(*map(wide, positions))
        return Reads([("x at", "stored", ""), *rows], [("position", position)])

    def footprint(self, case: Case) -> Footprint:
        return _footprint(*map(_two_around, grids(case), case.inputs[0].shape[1:3]))


def _two_around(grid: Grid, length: int) -> AxisWindow:
    starts = np.floor(grid.positions()).clip(0, max(length - 2, 0)).astype(int)
    return AxisWindow(kernel=min(length, 2), starts=tuple(starts.tolist()))


def _footprint(rows: AxisWindow, columns: AxisWindow) -> Footprint:
    return Footprint((AxisWindow(), rows, columns, AxisWindow()), "edge", 0)


def _edge_features(case: Case) -> Values:
    return {
        "starts_before_edge": any(grid.starts_before_edge for grid in grids(case)),
        "drifts_past_edge": any(grid.drifts_past_edge for grid in grids(case)),
        "longest_side": max(case.inputs[0].shape[1:3]),
    }


def grids(case: Case) -> tuple[Grid, Grid]:
    """Of the rows and of the columns."""
    (_, height, width, _), (rows, columns) = case.inputs[0].shape, case.attrs["output_size"]
    placement = case.attrs["align_corners"], case.attrs["half_pixel_centers"]
    return Grid(height, rows, *placement), Grid(width, columns, *placement)


def _position_error(grid: Grid) -> Floats:
    """Of a float32 position: it takes up to four roundings."""
    return 2 * EPSILON * (grid.positions() + 1)


def _largest_in_range(magnitudes: Floats, axis: int, grid: Grid) -> Floats:
    """Of the pixels that a position can blend, give or take its error."""
    positions, error = grid.positions(), _position_error(grid)
    candidates = (np.floor(positions - error), np.rint(positions), np.ceil(positions + error))
    largest: Floats = np.max([magnitudes.take(at.astype(np.int64), axis, mode="clip") for at in candidates], axis=0)
    return largest


OPERATORS = (ResizeNearest(), ResizeBilinear())
