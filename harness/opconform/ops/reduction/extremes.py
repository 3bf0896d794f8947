"""The greatest or the least values along axes, and where they lie. Among equal values the first one wins."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import SUBNORMALS
from opconform.arithmetic.reduction.extremes import GREATEST, NAN_ORDER, POSITION
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis, from_first, with_length
from opconform.ops.base import Operator
from opconform.ops.features import COUNT, NUMBER, Features, Values
from opconform.ops.parameters import count
from opconform.ops.reads import Element, Place, Reads
from opconform.ops.reduction import Reduction, groups, reads_along
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Output, Quantized


def mirrored(values: Array) -> Array:
    """Reverse the order of wide values, and back. Negating the least int64 would overflow."""
    return -values if values.dtype == np.float64 else ~values


class Extreme(Reduction):
    """The output has the input's quantization, so stored values compare as the real ones do."""

    types: tuple[str, ...] = ("float32", "float16", *rules.QUANTIZED, "int32", "int64", "bool")
    seeks_least = False

    def check_types(self, case: Case) -> None:
        super().check_types(case)
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        rows = groups(case.inputs[0].wide, case)
        greatest = arithmetic[GREATEST] if case.output.is_float else GREATEST.usual
        return mirrored(greatest(mirrored(rows))) if self.seeks_least else greatest(rows)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (GREATEST, SUBNORMALS) if case.output.is_float else ()


class ReduceMax(Extreme):
    name = "reduce_max"
    summary = "the greatest of x over some axes"
    aliases = ("reducemax",)


class ReduceMin(Extreme):
    name = "reduce_min"
    summary = "the least of x over some axes"
    aliases = ("reducemin",)
    seeks_least = True


class ReduceAll(Extreme):
    name = "reduce_all"
    summary = "whether x is true all along some axes"
    types = ("bool",)
    seeks_least = True


class Search(Operator):
    """It looks through each row along one axis, and gives positions in it."""

    ranks = (1, rules.MAX_RANK)

    def axis(self, case: Case) -> int:
        return len(case.inputs[0].shape) - 1

    def terms(self, case: Case) -> int:
        return case.inputs[0].shape[self.axis(case)]

    def work(self, case: Case) -> int:
        return case.inputs[0].size

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            are_neighbours = math.prod(case.inputs[0].shape[self.axis(case) + 1 :]) == 1
            return {"terms": self.terms(case), "row_terms": self.terms(case) if are_neighbours else 1}

        return [*super().features(), Features({"terms": COUNT, "row_terms": NUMBER}, of)]

    def row_reads(self, case: Case, at: Shape, found: int) -> Reads:
        return reads_along(case.inputs[0], at, self.axis(case), range(self.terms(case)), found, "selected")


class ArgExtreme(Search):
    attributes = {"axis": Axis(default=-1)}
    outputs = (Output("index", Quantized.NEVER, types=("int32", "int64"), exact=True),)
    types = ("float32", "quantized int8", "quantized uint8", "int32", "bool")
    seeks_least = False

    def axis(self, case: Case) -> int:
        return from_first([case.attrs["axis"]], case)[0]

    def output_shape(self, case: Case) -> Shape:
        return tuple(size for axis, size in enumerate(case.inputs[0].shape) if axis != self.axis(case))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Ints:
        rows = np.moveaxis(case.inputs[0].wide.astype(np.float64), self.axis(case), -1)  # which holds every int32
        return arithmetic[POSITION](-rows if self.seeks_least else rows)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (POSITION, SUBNORMALS) if case.inputs[0].is_float else ()

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        at, axis = element.at, self.axis(case)
        return self.row_reads(case, (*at[:axis], 0, *at[axis:]), int(self.reference(case, arithmetic)[at]))


class ArgMax(ArgExtreme):
    name = "arg_max"
    summary = "the position of the first greatest value along an axis"
    aliases = ("argmax",)


class ArgMin(ArgExtreme):
    name = "arg_min"
    summary = "the position of the first least value along an axis"
    aliases = ("argmin",)
    seeks_least = True


def _any_k(sampler: Sampler) -> int:
    length = sampler.shape[-1] if sampler.shape else 1
    return sampler.pick((1, length, sampler.rng.integer(1, length), sampler.rng.integer(1, length)))


class TopK(Search):
    name = "top_k"
    summary = "the k greatest values along the last axis, in descending order, and their positions"
    aliases = ("topk_v2", "topk")
    attributes = {"k": count(1, draw=_any_k)}
    outputs = (Output("values", exact=True), Output("indices", Quantized.NEVER, types=("int32", "int16"), exact=True))
    types = ("float32", *rules.QUANTIZED, "int32", "int64")

    def check(self, case: Case) -> None:
        k, length, indices = case.attrs["k"], self.terms(case), case.outputs[1]
        if k > length:
            raise InvalidCase(f"k is {k}, and the last axis has only {length} values; lower k", "attrs", "k")
        if length > indices.bounds[1]:
            message = f"{indices.dtype} cannot count the {length:,} values of the last axis; give the indices int32"
            raise InvalidCase(message, "outputs", 1, "dtype")

    def output_shape(self, case: Case) -> Shape:
        return with_length(case.inputs[0].shape, -1, case.attrs["k"])

    def reference(self, case: Case, arithmetic: Arithmetic) -> list[Array]:
        x = case.inputs[0].wide
        order = np.argsort(mirrored(x), axis=-1, kind="stable")  # NaN comes last
        indices = arithmetic[NAN_ORDER](order, np.isnan(x).sum(axis=-1, keepdims=True))[..., : case.attrs["k"]]
        return [np.take_along_axis(x, indices, axis=-1), indices]

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (NAN_ORDER,) if case.inputs[0].is_float else ()

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        return self.row_reads(case, element.at, int(self.reference(case, arithmetic)[1][element.at]))


OPERATORS = (ReduceMax(), ReduceMin(), ReduceAll(), ArgMax(), ArgMin(), TopK())
