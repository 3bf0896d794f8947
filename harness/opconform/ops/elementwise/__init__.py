"""The family of operators whose output element reads one element of each input. Inputs broadcast as numpy's do."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops.base import Operand, Operator, Parameter
from opconform.ops.features import ODD_FLAG, ODD_NUMBER, Feature, Features, Values, statement
from opconform.ops.parameters import Row, choice, dimensions
from opconform.ops.reads import Element, Place, Reads, unravel, value_line
from opconform.ops.rules import MAX_RANK
from opconform.ops.sampling import Sampler


class Elementwise(Operator):
    is_elementwise = True
    mixes_values = False

    def output_shape(self, case: Case) -> Shape:
        return broadcast_shape([x.shape for x in case.inputs])

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        output = Place(case.outputs[element.output].shape, element.at)
        lines = []
        for operand, x in zip(self.operands(case), self.aligned(case).inputs, strict=True):
            flat = output.of(np.arange(x.size).reshape(x.shape))
            lines.append(value_line(operand.name, x, unravel(flat, x.shape)))
        return Reads(lines=lines)

    def simpler(self, case: Case) -> Iterator[Case]:
        """Propose the case without broadcasting, on one axis."""
        spread = np.broadcast_arrays(*(x.values for x in case.inputs))
        yield replace(case, inputs=tuple(x.with_values(v.flatten()) for x, v in zip(case.inputs, spread, strict=True)))


def _tail_of_shape(sampler: Sampler) -> Shape | None:
    return sampler.shape[sampler.rng.integer(0, len(sampler.shape)) :] if sampler.chance(0.2) else None


def _few_axes(sampler: Sampler) -> tuple[int, ...]:
    return sampler.some_axes()[: sampler.rng.integer(0, MAX_RANK)]


_ALONG = "a list of the axes of shape along which the operand has length 1"
_BINARY_AXES = {
    "b_shape": dimensions(None, draw=_tail_of_shape),
    "a_broadcast": Parameter(tuple[int, ...], (), _ALONG, draw=Sampler.some_axes),
    "b_broadcast": Parameter(tuple[int, ...], (), _ALONG, draw=_few_axes),
    "constant": choice("none", "a", "b"),
}
_WHICH = ("none", "a", "b", "both")


class Binary(Elementwise):
    """Two operands, a and b. A matrix may broadcast either, or make it a constant of the model."""

    inputs: tuple[Operand, ...] = (Operand("a"), Operand("b"))

    def operand_axes(self) -> Mapping[str, Parameter]:
        return _BINARY_AXES

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        shapes = {"a": x.shape, "b": x.shape if row["b_shape"] is None else row["b_shape"]}
        return [
            replace(x, shape=collapse(shape, row[f"{name}_broadcast"]), constant=row["constant"] == name)
            for name, shape in shapes.items()
        ]

    def features(self) -> Sequence[Features]:
        declared = {
            "broadcast": Feature(_WHICH, priority=3),
            "constant": Feature(_WHICH),
            "broadcast_last_axis": statement("the last axis is broadcast", "the last axis is not broadcast"),
            "broadcast_first_axis": statement("the first axis is broadcast", "the first axis is not broadcast"),
            "broadcast_axes": Feature(usual=0, priority=1, called="the number of broadcast axes"),
            "smaller_has_more_axes": statement(
                "the smaller operand has more axes", "the smaller operand has no more axes"
            ),
            "one_shape": statement("a and b have one shape", "a and b differ in shape"),
            **dict.fromkeys(("last_four_axes", "constant_batches"), ODD_NUMBER),
            **dict.fromkeys(("scalar_adds_axes", "a_lacks_axes", "input_lacks_axes"), ODD_FLAG),
        }
        return [*super().features(), Features(declared, _broadcast_features)]


def broadcast_shape(shapes: Sequence[Shape]) -> Shape:
    """The shape that the inputs of these shapes broadcast to. Raises `InvalidCase`."""
    for (_, a), (position, b) in combinations(enumerate(shapes), 2):
        if any(m != n and 1 not in (m, n) for m, n in zip(a[::-1], b[::-1], strict=False)):
            message = f"shapes {list(a)} and {list(b)} do not broadcast; from the end, lengths must be equal or 1"
            raise InvalidCase(message, "inputs", position, "shape")
    return tuple(map(max, zip_longest(*(shape[::-1] for shape in shapes), fillvalue=1)))[::-1]


def operands_swapped(case: Case) -> Iterator[Case]:
    """A misreading, for operators where the order matters."""
    yield replace(case, inputs=case.inputs[::-1])


def _broadcast_features(case: Case) -> Values:
    a, b = case.inputs
    differing = [m != n for m, n in zip_longest(a.shape[::-1], b.shape[::-1], fillvalue=1)]
    return {
        "broadcast_first_axis": any(differing[-1:]),
        "broadcast_axes": sum(differing),
        "smaller_has_more_axes": (a.size - b.size) * (len(a.shape) - len(b.shape)) < 0,
        "broadcast": _WHICH[(a.size != case.output.size) + 2 * (b.size != case.output.size)],
        "broadcast_last_axis": (1, *a.shape)[-1] != (1, *b.shape)[-1],
        "one_shape": a.shape == b.shape,
        "a_lacks_axes": a.size == case.output.size and a.shape != case.output.shape,
        "input_lacks_axes": any(not x.constant and len(x.shape) < len(case.output.shape) for x in case.inputs),
        "constant_batches": constant_batches(case),
        "last_four_axes": math.prod(case.output.shape[-4:]),
        "constant": _WHICH[a.constant + 2 * b.constant],
        "scalar_adds_axes": any(
            x.constant and x.size == 1 and len(x.shape) > len(y.shape) for x, y in ((a, b), (b, a))
        ),
    }


def collapse(shape: Shape, axes: tuple[int, ...]) -> Shape:
    """The shape with length 1 on these axes. Raises `InvalidCase`."""
    if not all(-len(shape) <= axis < len(shape) for axis in axes):
        raise InvalidCase(f"shape {list(shape)} lacks one of the axes {list(axes)} to broadcast along")
    return tuple(1 if axis in axes or axis - len(shape) in axes else n for axis, n in enumerate(shape))


def constant_batches(case: Case) -> int:
    """Find the longest first axis of a constant that has all of the output's axes."""
    whole = (x for x in case.inputs if x.constant and len(x.shape) == len(case.output.shape))
    return max((x.shape[0] for x in whole if x.shape), default=1)
