"""max_pool, avg_pool and l2_pool over 1, 2 or 3 spatial axes: take windows, reduce."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import EPSILON, TINY, ordered_sum
from opconform.arithmetic.pooling.average import AVERAGE
from opconform.arithmetic.pooling.maximum import MAXIMUM
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case, replaced
from opconform.core.numbers import stored, wide
from opconform.core.tensor import Array, Floats, Ints, Shape, Tensor
from opconform.ops import rules, via_float
from opconform.ops.activation import ACTIVATION, clamp_steps
from opconform.ops.base import REQUIRED
from opconform.ops.misreadings import Edit
from opconform.ops.padding import MODES, constant_value
from opconform.ops.parameters import choice
from opconform.ops.reads import Element, Line, Place, Reads, less_zero_point
from opconform.ops.window import Windowed, geometry, tap_positions
from opconform.ops.window.geometry import PerSpatialAxis
from opconform.ops.window.misreadings import counted_padding


class Pool(Windowed):
    types: tuple[str, ...] = ("float32", *rules.QUANTIZED, *rules.PLAIN, *rules.HALVES)
    later_types = rules.HALVES
    attributes = {
        "kernel": PerSpatialAxis(default=REQUIRED),
        "stride": PerSpatialAxis(),
        "dilation": PerSpatialAxis(),
        "padding": geometry.PADDING,
        "rounding": choice("floor", "ceil", "ceil_trim"),
        "pad_mode": choice("clipped", *MODES),
        "value": constant_value("pad_mode"),
        "activation": ACTIVATION,
    }
    ranks = (3, 5)
    padding_counted = "padding is counted in the divisor"  # that mistake, in words

    def check(self, case: Case) -> None:
        geometry.check_layout(case)
        geometry.check_windows(case)

    def output_shape(self, case: Case) -> Shape:
        return geometry.windowed_shape(case, case.inputs[0].channels)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x = case.inputs[0]
        reduced = self.reduce(*geometry.take_windows(case), x, arithmetic)
        return geometry.in_layout(self.activate(reduced, case, arithmetic), x)

    @abstractmethod
    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        """One value for each window of `take_windows`."""

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return clamp_steps(case.output, self.activation(case))

    def in_floats(self, case: Case) -> Case | None:
        return None if case.output.is_float else self.with_real_padding(case, via_float.dequantized(case))

    def groups(self, case: Case) -> int:
        return case.inputs[0].channels

    def with_kernel(self, case: Case, spatial_axis: int, length: int) -> Case:
        return case.with_attrs(kernel=replaced(case.attrs["kernel"], spatial_axis, length))

    def work(self, case: Case) -> int:
        return case.output.size * math.prod(case.attrs["kernel"])

    def misreadings(self) -> Mapping[str, Edit]:
        return {self.padding_counted: counted_padding, **super().misreadings()}

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        (batch, *output, channel), (taps, counted) = place.index, geometry.take_windows(case)
        values, counts = taps[(batch, *output)][:, channel].tolist(), counted[tuple(output)][:, 0].tolist()
        heading, positions = tap_positions(case, element.at, [channel])
        z = int(case.inputs[0].zero_points[0])
        table = [(heading, "stored", *less_zero_point(z), "")]
        for (at, note), value, takes_part in zip(positions, values, counts, strict=True):
            cells = stored(value), *less_zero_point(z, value), note
            table.append((at, *cells) if takes_part else (at, *[""] * (len(cells) - 1), "padding, takes no part"))
        return Reads(table, [("count", f"{sum(counts)} of {len(counts)} taps"), *self.partial_results(values)])

    def partial_results(self, taps: Sequence[float]) -> list[Line]:
        """What a trace shows between one window's taps and its result."""
        return []


class MaxPool(Pool):
    name = "max_pool"
    summary = "the maximum of each window"
    aliases = ("max_pool_2d",)
    padding_counted = "padding takes part in the maximum, as zeros"

    def in_floats(self, case: Case) -> Case | None:
        """It rounds only the ends of an activation."""
        return None if self.activation(case) == "none" else super().in_floats(case)

    def suits_fuzzing(self, case: Case) -> bool:
        return True  # it sums nothing, so any padding will do

    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        return arithmetic[MAXIMUM](taps, counted)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (*((MAXIMUM,) if case.output.is_float else ()), *clamp_steps(case.output, self.activation(case)))


class AveragePool(Pool):
    name = "avg_pool"
    summary = "the mean of each window"
    aliases = ("average_pool_2d",)
    sums_terms = True

    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        return _mean(taps, counted) if x.is_float else arithmetic[AVERAGE](taps, counted, x)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (*(() if case.output.is_float else (AVERAGE,)), *clamp_steps(case.output, self.activation(case)))

    def bound(self, case: Case) -> Floats:
        return geometry.in_layout(_bound_of_mean(*geometry.take_windows(case)), case.output)

    def summands(self, case: Case) -> Callable[[Ints], Floats]:
        taps, counted = geometry.take_windows(case)
        terms = np.swapaxes(taps, -1, -2) / counted.sum(axis=-2)[..., None]
        places = geometry.in_layout(np.arange(case.output.size).reshape(terms.shape[:-1]), case.output).ravel()
        return lambda elements: terms.reshape(places.size, -1)[places[elements]]

    def partial_results(self, taps: Sequence[float]) -> list[Line]:
        return [("sum", f"{wide(sum(taps))}, of the stored values")]


class L2Pool(Pool):
    name = "l2_pool"
    summary = "the root of the mean square of each window"
    aliases = ("l2_pool_2d",)
    types = ("float32",)

    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        return np.sqrt(_mean(taps * taps, counted))

    def bound(self, case: Case) -> Floats:
        # The mean's relative error goes through the root, which may take a reciprocal and a product of its own.
        # Squares that underflow cost the mean up to TINY, and so the root up to the root of that.
        taps, counted = geometry.take_windows(case)
        squares = taps * taps
        mean = _mean(squares, counted)
        share = _bound_of_mean(squares / np.maximum(mean, TINY)[..., None, :], counted)
        of_root = 1 - np.sqrt(np.maximum(1 - share, 0)) + 2 * EPSILON
        return geometry.in_layout(of_root * np.sqrt(mean) + np.sqrt(TINY), case.output)


def _bound_of_mean(taps: Floats, counted: Array) -> Floats:
    counts = counted.sum(axis=-2)
    return bound_of_sums(np.swapaxes(taps, -1, -2) / counts[..., None], counts)


def _mean(taps: Floats, counted: Array) -> Floats:
    mean: Floats = ordered_sum(taps, axis=-2) / counted.sum(axis=-2)
    return mean


OPERATORS = (MaxPool(), AveragePool(), L2Pool())
