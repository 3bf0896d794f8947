"""The family of operators that reduce the first input over some axes. Each has the attributes axes and keep_dims."""

import math
from collections.abc import Sequence

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.numbers import stored
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axes, from_first
from opconform.ops.base import Operator
from opconform.ops.features import COUNT, NUMBER, Features, Values
from opconform.ops.parameters import flag
from opconform.ops.reads import Element, Line, Place, Reads, unravel


class Reduction(Operator):
    attributes = {"axes": Axes(), "keep_dims": flag(False)}
    ranks = (1, rules.MAX_RANK)

    def check(self, case: Case) -> None:
        if not case.attrs["axes"]:
            raise InvalidCase("axes is empty; name at least one axis to reduce", "attrs", "axes")

    def output_shape(self, case: Case) -> Shape:
        sizes, reduced = enumerate(case.inputs[0].shape), reduced_axes(case)
        if case.attrs["keep_dims"]:
            return tuple(1 if axis in reduced else size for axis, size in sizes)
        return tuple(size for axis, size in sizes if axis not in reduced)

    def terms(self, case: Case) -> int:
        return math.prod(case.inputs[0].shape[axis] for axis in reduced_axes(case))

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            return {"terms": self.terms(case), "row_terms": row_terms(case)}

        return [*super().features(), Features({"terms": COUNT, "row_terms": NUMBER}, of)]

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        x = case.inputs[0]
        members = groups(np.arange(x.size).reshape(x.shape), case).reshape(*case.output.shape, -1)[element.at]
        values = x.wide.ravel()[members].tolist()
        rows = [
            (str(list(unravel(flat, x.shape))), stored(value), "") for flat, value in zip(members, values, strict=True)
        ]
        return Reads([("x at", "stored", ""), *rows], [("count", str(len(values))), *self.partial_results(values)])

    def partial_results(self, terms: Sequence[float]) -> list[Line]:
        """What a trace shows between one element's terms and its result."""
        return []


def reduced_axes(case: Case) -> list[int]:
    """List the axes in order, and each once, however often it is named."""
    return sorted(set(from_first(case.attrs["axes"], case)))


def row_terms(case: Case) -> int:
    """How many terms lie along the last axes, where those are all reduced."""
    shape = case.inputs[0].shape
    last_kept = max(set(range(len(shape))) - set(reduced_axes(case)), default=-1)
    return math.prod(shape[last_kept + 1 :])


def groups(values: Array, case: Case) -> Array:
    """Rearrange values of the input's shape with a row for each output element."""
    reduced = reduced_axes(case)
    return np.moveaxis(values, reduced, range(-len(reduced), 0)).reshape(case.output.size, -1)
