"""sum, reduce_prod and cumsum: totals along axes. Plain integers wrap, and quantized results have their own scale."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step
from opconform.arithmetic.floats import EPSILON, TINY, ordered_sum, sum_bound
from opconform.arithmetic.limits import CLAMP, WRAP
from opconform.arithmetic.reduction.totals import RUNNING_SUM_BITS, TOTAL, factor_multiplier
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE, Rescale, short_multiplier
from opconform.arithmetic.sums import SHORT, bound_of_sums
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.numbers import wide
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.ops import rules, via_float
from opconform.ops.attributes import Axis
from opconform.ops.base import Operator, Refinement
from opconform.ops.features import COUNT, FLAG, NUMBER, Features, accumulator_features, measure, unclamped
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import flag
from opconform.ops.reads import Element, Line, Place, Reads, value_line
from opconform.ops.reduction import Reduction, groups, places_of_terms, plain_bits, plain_sum_range, reads_along
from opconform.ops.signature import Output, Quantized

_PRODUCT = USUAL.using(RESCALE, short_multiplier)


class Total(Operator):
    outputs = (Output(quantized=Quantized.OWN),)
    ranks = (1, rules.MAX_RANK)
    rounding: Step[Any] = RESCALE

    def check_types(self, case: Case) -> None:
        super().check_types(case)
        rules.require_symmetric_int16(case)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (self.rounding, CLAMP) if case.output.is_quantized else (WRAP,) if case.output.dtype == "int32" else ()

    def input_range(self, case: Case) -> float | None:
        return plain_sum_range(case.inputs[0], self.terms(case))

    def wrapped(self, totals: Ints, case: Case, arithmetic: Arithmetic) -> Ints:
        """Cut plain integers to their type. Those of 64 bits have wrapped already."""
        return arithmetic[WRAP](totals) if case.output.dtype == "int32" else totals


class Sum(Total, Reduction):
    name = "sum"
    summary = "the sum of x over some axes"
    aliases = ("reduce_sum", "reducesum")
    types = ("float32", "float16", *rules.QUANTIZED, "int32", "int64")
    rounding = TOTAL
    sums_terms = True

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return self.real(case)
        total = groups(x.wide, case).sum(axis=1)
        if not y.is_quantized:
            return self.wrapped(total, case, arithmetic)
        return arithmetic[CLAMP](arithmetic[TOTAL](total, self.terms(case), x, y), *y.bounds)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return case.inputs[0].scales / case.output.scales

    def bound(self, case: Case) -> Floats:
        return bound_of_sums(groups(case.inputs[0].wide, case), self.terms(case)).reshape(case.output.shape)

    def summands(self, case: Case) -> Callable[[Ints], Floats]:
        return groups(case.inputs[0].wide, case).__getitem__

    def real(self, case: Case) -> Floats:
        return ordered_sum(groups(super().real(case), case), axis=1)

    def partial_results(self, terms: Sequence[float]) -> list[Line]:
        return [("sum", f"{wide(sum(terms))}, of the stored values")]

    def features(self) -> Sequence[Features]:
        def watching(case: Case, rescale: Rescale) -> Arithmetic:
            def total(stored: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
                return rescale(stored - count * x.zero_points, x.scales / y.scales, y.zero_points)

            return self.arithmetic(case).using(TOTAL, total)

        def saturates(case: Case) -> bool:
            (results,), (low, high) = unclamped(self, case), case.output.bounds
            return bool(((results < low) | (results > high)).any())

        return [*super().features(), *accumulator_features(self, watching), measure("saturates", FLAG, saturates)]


class Product(Total, Reduction):
    name = "reduce_prod"
    summary = "the product of x over some axes"
    aliases = ("reduceprod",)
    types = ("float32", "quantized int8", "quantized int16", "int32", "int64")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return self.real(case)
        if not y.is_quantized:
            return self.wrapped(groups(x.wide, case).prod(axis=1), case, arithmetic)
        last = self._partial_products(case, arithmetic)[-1]
        result = arithmetic[RESCALE](_in_int32(last), self.multipliers(case, arithmetic), y.zero_points)
        return arithmetic[CLAMP](result, *y.bounds)

    def _partial_products(self, case: Case, arithmetic: Arithmetic) -> list[Ints]:
        """Multiply in row-major order, and rescale after each factor but the first."""
        first, *others = groups(case.inputs[0].minus_zero_point, case).T
        products, m = [first], self.multipliers(case, arithmetic)
        for factor in others:
            products.append(arithmetic[RESCALE](_in_int32(products[-1]) * factor, m, NO_OFFSET))
        return products

    def arithmetic(self, case: Case) -> Arithmetic:
        return _PRODUCT

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return factor_multiplier(self.terms(case), case.inputs[0], case.output)

    def bound(self, case: Case) -> Floats:
        """Each product rounds once. Where some order of them underflows, the other factors may magnify that loss."""
        sizes, count = np.abs(groups(case.inputs[0].wide, case)), self.terms(case)
        least, greatest = _ordered_product(np.minimum(sizes, 1)), _ordered_product(np.maximum(sizes, 1))
        underflow = np.where((least < TINY) & sizes.all(axis=1), count * TINY * greatest, 0)
        return np.reshape((count - 1) * EPSILON * _ordered_product(sizes) + underflow, case.output.shape)

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        return via_float.moved_products(self.usual_output, case, errors)

    def real(self, case: Case) -> Floats:
        return _ordered_product(groups(super().real(case), case))

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        """List a quantized product's factors as lines, since a table stands for terms that add up."""
        x = case.inputs[0]
        if not x.is_quantized:
            return super().reads(case, element, place, arithmetic)
        return Reads(lines=[value_line("x", x, at) for at in places_of_terms(case, element)])

    def input_range(self, case: Case) -> float | None:
        """Reals within ±e have a geometric mean of 1. Plain integers keep their product within their type."""
        x = case.inputs[0]
        return math.e if x.is_float or x.is_quantized else float(2 ** max(plain_bits(x) // self.terms(case), 1))

    def suits_fuzzing(self, case: Case) -> bool:
        """More than four floats of extreme sizes may overflow in one order and not in another."""
        return self.terms(case) <= (4 if case.output.is_float else 64)

    def features(self) -> Sequence[Features]:
        def largest(case: Case) -> float:
            if case.output.is_quantized:
                return float(np.abs(self._partial_products(case, _PRODUCT)).max())
            with np.errstate(all="ignore"):
                return float(np.nanmax(np.abs(np.multiply.accumulate(groups(case.inputs[0].real, case), axis=1))))

        return [*super().features(), measure("partial_product", NUMBER, largest)]


class CumulativeSum(Total):
    name = "cumsum"
    summary = "the running sums of x along an axis"
    attributes = {"axis": Axis(default=-1), "exclusive": flag(False), "reverse": flag(False)}
    types = ("float32", "quantized int8", "int32", "int64")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return self.real(case)
        if not y.is_quantized:
            return self.wrapped(running_sums(x.wide, case), case, arithmetic)
        sums = running_sums(x.minus_zero_point, case) << RUNNING_SUM_BITS
        return arithmetic[CLAMP](
            arithmetic[RESCALE](sums, self.multipliers(case, arithmetic), y.zero_points), *y.bounds
        )

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return np.ldexp(case.inputs[0].scales / case.output.scales, -RUNNING_SUM_BITS)

    def bound(self, case: Case) -> Floats:
        """Each element is a sum of its own terms, in any order."""
        x = case.inputs[0].wide
        return sum_bound(running_sums(np.ones(x.shape), case), running_sums(np.abs(x), case))

    def refinement(self, case: Case) -> Refinement | None:
        """Give the long sums the bound that counts on their roundings to cancel."""
        if self.terms(case) <= SHORT:
            return None
        x, axis = case.inputs[0].wide, _axis(case)
        rows = np.moveaxis(x, axis, -1).reshape(-1, x.shape[axis])
        around = math.prod(x.shape[:axis]), x.shape[axis], math.prod(x.shape[axis + 1 :])

        def of_elements(elements: Ints) -> Floats:
            """Take the elements at one position of the axis together, since their sums are as long."""
            outer, position, inner = np.unravel_index(elements, around)
            row = outer * around[2] + inner
            order, bounds = position.argsort(), np.empty(len(elements))
            for alike in np.split(order, np.flatnonzero(np.diff(position[order])) + 1):
                summed = _summed(case, int(position[alike[0]]))
                bounds[alike] = bound_of_sums(rows[row[alike], summed.start : summed.stop], len(summed))
            return bounds

        least = np.minimum(EPSILON * running_sums(np.abs(x), case), self.bound(case))
        return Refinement(least, of_elements)

    def real(self, case: Case) -> Floats:
        return running_sums(super().real(case), case)

    def terms(self, case: Case) -> int:
        return case.inputs[0].shape[_axis(case)]

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features({"terms": COUNT}, lambda case: {"terms": self.terms(case)})]

    def work(self, case: Case) -> int:
        """The bound of a float is worked out from its own terms."""
        return super().work(case) if case.output.is_float else case.output.size

    def misreadings(self) -> Mapping[str, Edit]:
        ignored = {f"{name} is ignored": attribute_as(name, False) for name in ("exclusive", "reverse")}
        return {**super().misreadings(), **ignored}

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        x, axis = case.inputs[0], _axis(case)
        reads = reads_along(x, element.at, axis, _summed(case, element.at[axis]))
        if not x.is_quantized:
            return reads
        zero_point = int(x.zero_points[0])
        rows = [(at, value, str(int(value) - zero_point << RUNNING_SUM_BITS), "") for at, value, _ in reads.table[1:]]
        return Reads([("x at", "stored", f"less the zero point, times 2^{RUNNING_SUM_BITS}", ""), *rows], reads.lines)


def running_sums(values: Array, case: Case) -> Array:
    """Add up values of a cumsum's shape, as its attributes say."""
    direction = -1 if case.attrs["reverse"] else 1
    rows = np.moveaxis(values, _axis(case), -1)[..., ::direction]
    if case.attrs["exclusive"]:
        rows = np.concatenate([np.zeros_like(rows[..., :1]), rows[..., :-1]], axis=-1)
    return np.moveaxis(np.add.accumulate(rows, axis=-1)[..., ::direction], -1, _axis(case))


def _summed(case: Case, position: int) -> range:
    """The positions on the axis that a cumsum adds up for this one."""
    skipped = int(case.attrs["exclusive"])
    if case.attrs["reverse"]:
        return range(position + skipped, case.inputs[0].shape[_axis(case)])
    return range(position + 1 - skipped)


def _axis(case: Case) -> int:
    return int(case.attrs["axis"]) % len(case.inputs[0].shape)


def _ordered_product(rows: Floats) -> Floats:
    return np.multiply.accumulate(rows, axis=1)[:, -1]


def _in_int32(values: Ints) -> Ints:
    low, high = map(int, DTYPES["int32"].bounds)
    return values.clip(low, high)


OPERATORS = (Sum(), Product(), CumulativeSum())
