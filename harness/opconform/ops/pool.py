"""max_pool, avg_pool and l2_pool over 1, 2 or 3 spatial axes: take windows, reduce."""

from abc import abstractmethod

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON, TINY, ordered_sum
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.ops import rules, window
from opconform.ops.activation import ACTIVATION, activate, activation_steps
from opconform.ops.base import REQUIRED, Operator
from opconform.ops.padding import MODES, constant_value
from opconform.ops.parameters import choice


class Pool(Operator):
    types: tuple[str, ...] = ("float32", *rules.QUANTIZED, *rules.PLAIN)
    attributes = {
        "kernel": window.per_axis(REQUIRED),
        "stride": window.per_axis(1),
        "dilation": window.per_axis(1),
        "padding": window.PADDING,
        "rounding": choice("floor", "ceil", "ceil_trim"),
        "pad_mode": choice("clipped", *MODES),
        "value": constant_value("pad_mode"),
        "activation": ACTIVATION,
    }

    def complete(self, case: Case) -> Case:
        return window.complete_windows(case)

    def check(self, case: Case) -> None:
        rules.require_type(case, self.types)
        rules.require_rank(case, 3, 5)
        rules.require_same_quantization(case)
        window.check_layout(case)
        window.check_windows(case)

    def output_shape(self, case: Case) -> Shape:
        return window.windowed_shape(case, case.inputs[0].channels)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x = case.inputs[0]
        reduced = self.reduce(*window.take_windows(case), x, arithmetic)
        return window.in_layout(activate(reduced, case, arithmetic), x)

    @abstractmethod
    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        """One value for each window of `take_windows`."""

    def steps(self, case: Case) -> tuple[str, ...]:
        return activation_steps(case)


class MaxPool(Pool):
    name = "max_pool"
    summary = "the maximum of each window"
    aliases = ("max_pool_2d",)

    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        return arithmetic.maximum(taps, counted)

    def steps(self, case: Case) -> tuple[str, ...]:
        return (*(("maximum",) if case.output.is_float else ()), *activation_steps(case))


class AveragePool(Pool):
    name = "avg_pool"
    summary = "the mean of each window"
    aliases = ("average_pool_2d",)

    def reduce(self, taps: Array, counted: Array, x: Tensor, arithmetic: Arithmetic) -> Array:
        return _mean(taps, counted) if x.is_float else arithmetic.average(taps, counted, x)

    def steps(self, case: Case) -> tuple[str, ...]:
        return (*(() if case.output.is_float else ("average",)), *activation_steps(case))

    def bound(self, case: Case) -> Floats:
        return window.in_layout(_bound_of_mean(*window.take_windows(case)), case.output)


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
        taps, counted = window.take_windows(case)
        squares = taps * taps
        mean = _mean(squares, counted)
        share = _bound_of_mean(squares / np.maximum(mean, TINY)[..., None, :], counted)
        of_root = 1 - np.sqrt(np.maximum(1 - share, 0)) + 2 * EPSILON
        return window.in_layout(of_root * np.sqrt(mean) + np.sqrt(TINY), case.output)


def _bound_of_mean(taps: Floats, counted: Array) -> Floats:
    counts = counted.sum(axis=-2)
    return bound_of_sums(np.swapaxes(taps, -1, -2) / counts[..., None], counts)


def _mean(taps: Floats, counted: Array) -> Floats:
    mean: Floats = ordered_sum(taps, axis=-2) / counted.sum(axis=-2)
    return mean


OPERATORS = (MaxPool(), AveragePool(), L2Pool())
