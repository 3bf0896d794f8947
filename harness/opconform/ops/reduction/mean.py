"""mean: the average over some axes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import ordered_sum
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.pooling.mean import MEAN
from opconform.arithmetic.scaling.rescale import Rescale
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.numbers import wide
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.ops import rules
from opconform.ops.aiming import Drawn, aimed_cases, differ, start_of_step, with_scales
from opconform.ops.features import Features, accumulator_features
from opconform.ops.reads import Line
from opconform.ops.reduction import Reduction, groups, plain_sum_range
from opconform.ops.signature import Output, Quantized


class Mean(Reduction):
    name = "mean"
    summary = "the average of x over some axes"
    aliases = ("reducemean",)
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", "float16", *rules.QUANTIZED, "int32", "int64")
    later_types = ("quantized uint8", "int32")
    sums_terms = True

    def check_types(self, case: Case) -> None:
        super().check_types(case)
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return self.real(case)
        if not y.is_quantized:
            return _whole_mean(groups(x.wide, case))
        total = groups(x.wide, case).sum(axis=1)
        return arithmetic[CLAMP](arithmetic[MEAN](total, self.terms(case), x, y), *y.bounds)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (MEAN, CLAMP) if case.output.is_quantized else ()

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """The multiplier before its division by the count."""
        return case.inputs[0].scales / case.output.scales

    def bound(self, case: Case) -> Floats:
        count = self.terms(case)
        return bound_of_sums(groups(case.inputs[0].wide, case) / count, count).reshape(case.output.shape)

    def summands(self, case: Case) -> Callable[[Ints], Floats]:
        return (groups(case.inputs[0].wide, case) / self.terms(case)).__getitem__

    def real(self, case: Case) -> Floats:
        return ordered_sum(groups(super().real(case), case), axis=1) / self.terms(case)

    def input_range(self, case: Case) -> float | None:
        return plain_sum_range(case.inputs[0], self.terms(case))

    def partial_results(self, terms: Sequence[float]) -> list[Line]:
        return [("sum", f"{wide(sum(terms))}, of the stored values")]

    def features(self) -> Sequence[Features]:
        def watching(case: Case, rescale: Rescale) -> Arithmetic:
            def mean(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
                shifted = x.scales / y.scales / _shift_of(count)
                return rescale(total - count * x.zero_points, shifted, y.zero_points)

            return self.arithmetic(case).using(MEAN, mean)

        return [*super().features(), *accumulator_features(self, watching)]

    def aim(self, case: Case, drawn: Drawn, rng: RandomGenerator, *, fine: bool) -> Case:
        """Only `fine_steps` aims at a mean."""
        case = self._with_aimed_scale(case) if fine and drawn.output_scale else case
        return self._with_aimed_sums(case) if fine and drawn.values[0] else case

    def _with_aimed_scale(self, case: Case) -> Case:
        """Find an output scale under which a multiplier computed in float32 changes a mean."""
        golden = self.arithmetic(case)
        for aimed in aimed_cases(self, case, self.multipliers(case, golden) / _shift_of(self.terms(case))):
            if differ(self, aimed, with_scales(aimed, float32(self.multipliers(aimed, golden)[0]), 1.0)):
                return aimed
        return case

    def _with_aimed_sums(self, case: Case) -> Case:
        """Make each sum the first or the last that gives its mean, whichever is nearer. So no output changes."""
        (x,), count, golden = case.inputs, self.terms(case), self.arithmetic(case)
        places = groups(np.arange(x.size).reshape(x.shape), case)
        terms = x.wide.ravel()[places]
        sums, m = terms.sum(axis=1), self.multipliers(case, golden) / count
        down = start_of_step(sums, m, lambda total: golden[MEAN](total, count, x, case.output)) - sums
        up = -start_of_step(-sums, m, lambda total: -golden[MEAN](-total, count, x, case.output)) - sums
        data = np.empty(x.size, x.dtype)
        data[places] = _moved(terms, np.where(-down <= up, down, up)[:, np.newaxis], x)
        return case.with_input(0, replace(x, data=data.reshape(x.shape)))


def _whole_mean(rows: Ints) -> Ints:
    """Divide each row's exact sum by its length, rounding toward zero."""
    totals = rows.astype(object).sum(axis=1)
    return np.asarray(np.sign(totals) * (np.abs(totals) // rows.shape[1]), np.int64)


def _shift_of(count: int) -> int:
    """The power of two in the count, which is the part that goes into the multiplier's shift."""
    return 1 << (count.bit_length() - 1)


def _moved(terms: Ints, change: Ints, x: Tensor) -> Ints:
    """Change each row's sum. The first terms take as much of that as the dtype has room for."""
    low, high = map(int, x.bounds)
    room = np.where(change > 0, high - terms, terms - low)
    moved: Ints = terms + np.sign(change) * np.clip(np.abs(change) - (room.cumsum(axis=1) - room), 0, room)
    return moved


OPERATORS = (Mean(),)
