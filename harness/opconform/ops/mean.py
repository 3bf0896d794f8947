"""mean: the average over some axes."""

import math

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import ordered_sum
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.axes import Axes, from_first, require_axes_exist
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.parameters import flag


class Mean(Operator):
    name = "mean"
    summary = "the average of x over some axes"
    attributes = {
        "axes": Parameter(Axes, REQUIRED, "a list of axes, from 0 or back from -1"),
        "keep_dims": flag(False),
    }
    combines = "sum"

    def check(self, case: Case) -> None:
        rules.require_type(case, ("float32", "quantized int8", "quantized int16"))
        rules.require_output_type(case, rules.type_name(case.inputs[0]))
        rules.require_symmetric_int16(case)
        rules.require_rank(case, 1, rules.MAX_RANK)
        if not case.attrs["axes"]:
            raise InvalidCase("axes is empty; name at least one axis to average over", "attrs", "axes")
        require_axes_exist(case, "axes")

    def output_shape(self, case: Case) -> Shape:
        sizes, reduced = enumerate(case.inputs[0].shape), reduced_axes(case)
        if case.attrs["keep_dims"]:
            return tuple(1 if axis in reduced else size for axis, size in sizes)
        return tuple(size for axis, size in sizes if axis not in reduced)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return self.real(case)
        total = groups(x.wide, case).sum(axis=1)
        return arithmetic.clamp(arithmetic.mean(total, self.terms(case), x, y), *y.bounds)

    def steps(self, case: Case) -> tuple[str, ...]:
        return () if case.output.is_float else ("mean", "clamp")

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """Without the count."""
        return case.inputs[0].scales / case.output.scales

    def bound(self, case: Case) -> Floats:
        count = self.terms(case)
        return bound_of_sums(groups(case.inputs[0].wide, case) / count, count).reshape(case.output.shape)

    def terms(self, case: Case) -> int:
        return math.prod(case.inputs[0].shape[axis] for axis in reduced_axes(case))

    def real(self, case: Case) -> Floats:
        return ordered_sum(groups(super().real(case), case), axis=1) / self.terms(case)


def reduced_axes(case: Case) -> list[int]:
    """In order, and each once, however often it is named."""
    return sorted(set(from_first(case.attrs["axes"], case)))


def row_terms(case: Case) -> int:
    """How many terms of a mean lie along the last axes, where those are all averaged over."""
    shape = case.inputs[0].shape
    last_kept = max(set(range(len(shape))) - set(reduced_axes(case)), default=-1)
    return math.prod(shape[last_kept + 1 :])


def groups(values: Array, case: Case) -> Array:
    """Values of the input's shape, with a row for each output element."""
    reduced = reduced_axes(case)
    return np.moveaxis(values, reduced, range(-len(reduced), 0)).reshape(case.output.size, -1)


OPERATORS = (Mean(),)
