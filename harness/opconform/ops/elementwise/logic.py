"""logical_and, logical_or and select: operators that read truth values."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops.base import PerOutput
from opconform.ops.elementwise import Binary, Elementwise, collapse
from opconform.ops.features import FLAG, ODD_NUMBER, Feature, Features, Values
from opconform.ops.misreadings import Edit
from opconform.ops.movement import EVERY_TYPE
from opconform.ops.parameters import Parameter, Row, choice, dimensions
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Quantized


class Logical(Binary):
    types = ("bool",)
    combine: Callable[[Array, Array], Array]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.asarray(self.combine(*(x.values for x in case.inputs)))


class LogicalAnd(Logical):
    name = "logical_and"
    summary = "a and b"
    aliases = ("and",)
    combine = np.logical_and


class LogicalOr(Logical):
    name = "logical_or"
    summary = "a or b"
    aliases = ("or",)
    combine = np.logical_or


def _few_axes(sampler: Sampler) -> tuple[int, ...]:
    return sampler.some_axes() if sampler.row.get("broadcasting") != "rows" else ()


def _condition_shape(sampler: Sampler) -> Shape | None:
    return sampler.pick((None, None, None, (), sampler.shape[:1], sampler.shape[-1:]))


class Select(Elementwise):
    """`broadcasting: numpy` is TFLite's SELECT_V2, and `rows` its SELECT."""

    name = "select"
    summary = "a where the condition holds, and b elsewhere"
    aliases = ("select_v2", "where")
    alias_implies = dict.fromkeys(aliases, ("broadcasting", ("numpy",)))
    inputs = (Operand("condition", Quantized.NEVER, ("bool",)), Operand("a"), Operand("b", Like("a")))
    types = EVERY_TYPE
    attributes = {"broadcasting": choice("numpy", "rows")}

    def check(self, case: Case) -> None:
        condition, a, b = case.inputs
        if _by_rows(case) and (a.shape != b.shape or condition.shape not in (a.shape, a.shape[:1], ())):
            message = "by rows, a and b have one shape, and the condition has that, only its first axis, or none"
            raise InvalidCase(f"{message}; change the shapes, or broadcast as numpy", "attrs", "broadcasting")

    def output_shape(self, case: Case) -> Shape:
        return case.inputs[1].shape if _by_rows(case) else super().output_shape(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.where(*(x.wide for x in as_numpy_broadcast(case).inputs))

    def compute(self, case: Case, arithmetic: Arithmetic) -> PerOutput:
        return self.reference(case, arithmetic)  # a copy flushes no subnormal

    def aligned(self, case: Case) -> Case:
        return as_numpy_broadcast(case)

    def simpler(self, case: Case) -> Iterator[Case]:
        aligned = as_numpy_broadcast(case).inputs
        return super().simpler(replace(case, inputs=aligned))

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            shapes, y = [x.shape for x in case.inputs], case.output
            return {
                "condition_rank": len(shapes[0]),
                "one_shape": len(set(shapes)) == 1,
                "last_four_axes": math.prod(y.shape[-4:]),
            }

        declared = {"condition_rank": Feature(is_rank=True), "one_shape": FLAG, "last_four_axes": ODD_NUMBER}
        return [*super().features(), Features(declared, of)]

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "a and b are swapped": _choices_swapped}

    def operand_axes(self) -> Mapping[str, Parameter]:
        along = Parameter(
            tuple[int, ...], (), "a list of the axes along which the operand has length 1", draw=_few_axes
        )
        collapsed = {f"{operand.name}_broadcast": along for operand in self.inputs}
        return {"condition_shape": dimensions(None, draw=_condition_shape), **collapsed}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        condition = Tensor("bool", x.shape if row["condition_shape"] is None else row["condition_shape"])
        pairs = zip(self.inputs, (condition, x, x), strict=True)
        return [replace(each, shape=collapse(each.shape, row[f"{operand.name}_broadcast"])) for operand, each in pairs]


def _by_rows(case: Case) -> bool:
    return bool(case.attrs["broadcasting"] == "rows")


def as_numpy_broadcast(case: Case) -> Case:
    """The same selection, with a condition for rows given the axes of length 1 that numpy's rule needs."""
    condition, a, _ = case.inputs
    if not _by_rows(case):
        return case
    shape = condition.shape + (1,) * (len(a.shape) - len(condition.shape))
    return case.with_input(0, condition.with_values(condition.values.reshape(shape))).with_attrs(broadcasting="numpy")


def _choices_swapped(case: Case) -> Iterator[Case]:
    condition, a, b = case.inputs
    yield replace(case, inputs=(condition, b, a))


OPERATORS = (LogicalAnd(), LogicalOr(), Select())
