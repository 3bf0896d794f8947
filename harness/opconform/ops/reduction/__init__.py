"""The family of operators that work along axes. A `Reduction` has the attributes axes and keep_dims."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import ordered_sum
from opconform.core.case import Case, replaced
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axes, from_first
from opconform.ops.base import Operator
from opconform.ops.features import COUNT, NUMBER, Features, Values, measure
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

        def magnitude(case: Case) -> float:
            return float(ordered_sum(groups(np.abs(case.inputs[0].real), case), axis=1).max())

        counts = Features({"terms": COUNT, "row_terms": NUMBER}, of)
        return [*super().features(), counts, measure("sum_of_magnitudes", NUMBER, magnitude)]

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        x, places = case.inputs[0], places_of_terms(case, element)
        values = x.wide[tuple(np.transpose(places))].tolist()
        rows = [(str(list(at)), str(x.values[at]), "") for at in places]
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


def places_of_terms(case: Case, element: Element) -> list[Shape]:
    """List where in the input one output element's terms lie."""
    x = case.inputs[0]
    members = groups(np.arange(x.size).reshape(x.shape), case).reshape(*case.output.shape, -1)[element.at]
    return [unravel(flat, x.shape) for flat in members]


def reads_along(x: Tensor, at: Shape, axis: int, positions: Iterable[int], marked: int = -1, note: str = "") -> Reads:
    """List the input's elements at these positions of the row through `at`, with a note on one of them."""
    places = {position: replaced(at, axis, position) for position in positions}
    rows = [(str(list(place)), str(x.values[place]), note * (k == marked)) for k, place in places.items()]
    return Reads([("x at", "stored", ""), *rows], [("count", str(len(rows)))])


def plain_bits(x: Tensor) -> int:
    """How many bits a random total of plain integers may have. Only `extremes` goes beyond what float64 holds."""
    return min(x.type.bits - 2, 52)


def plain_sum_range(x: Tensor, terms: int) -> float | None:
    """How far from 0 plain integers may go so that their sum fits their type. None for any other tensor."""
    return None if x.is_float or x.is_quantized else float(2 ** plain_bits(x) // terms)
