"""l2_normalization and log_softmax: each value against a total of its row, along the last axis."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step
from opconform.arithmetic.floats import EPSILON, TINY, exp, ordered_sum
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.reduction.log_softmax import LOG_SOFTMAX, exponent_multiplier, log
from opconform.arithmetic.reduction.norms import NORMALIZE, gain_first
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import Operator
from opconform.ops.features import NUMBER, Features, measure
from opconform.ops.reads import Element, Place, Reads
from opconform.ops.reduction import reads_along
from opconform.ops.signature import Output, Quantized

LEAST_NORM = float32(1e-6)
_UINT8_NORM = USUAL.using(NORMALIZE, gain_first)
_LARGEST_EXPONENT = float(log(np.array(FLOAT32_MAX)))


class Normalization(Operator):
    """A quantized output has one scale, and a zero point for each type."""

    outputs = (Output(quantized=Quantized.FIXED),)
    types: tuple[str, ...] = ("float32", "quantized int8", "quantized uint8")
    ranks = (1, rules.MAX_RANK)
    output_scale: float
    output_zero_points: Mapping[str, int]
    is_approximated = True

    def default_output(self, x: Tensor) -> Tensor:
        if x.dtype not in self.output_zero_points:
            return Tensor(x.dtype, x.shape)
        return Tensor(x.dtype, x.shape, scale=self.output_scale, zero_point=self.output_zero_points[x.dtype])

    def check(self, case: Case) -> None:
        rules.require_output_type(case, rules.type_name(case.inputs[0]))
        fixed = self.default_output(case.inputs[0])
        if case.output.quantization != fixed.quantization:
            scale = f"{self.output_scale} (1/{1 / self.output_scale:.0f})"
            raise InvalidCase(f"this {self.name} gives scale {scale} and zero point {fixed.zero_point}", "output")

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        x = case.inputs[0]
        return reads_along(x, element.at, len(x.shape) - 1, range(x.shape[-1]), element.at[-1], "this element")


class L2Normalization(Normalization):
    name = "l2_normalization"
    summary = "x over its Euclidean norm along the last axis"
    output_scale = 1 / 128
    output_zero_points = {"int8": 0, "uint8": 128}

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return x.wide / np.maximum(np.sqrt(_sum_of_squares(x)), LEAST_NORM)
        shares = arithmetic[NORMALIZE](x.minus_zero_point, _sum_of_squares(x))
        return arithmetic[CLAMP](y.zero_points + shares, *y.bounds)

    def arithmetic(self, case: Case) -> Arithmetic:
        return _UINT8_NORM if case.inputs[0].dtype == "uint8" else USUAL

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.output.is_float else (NORMALIZE, CLAMP)

    def bound(self, case: Case) -> Floats:
        """Relative: the root halves the sum's error. A reciprocal root and a product add up to 4 epsilons."""
        x = case.inputs[0]
        of_sum = bound_of_sums(x.wide**2, x.shape[-1])[..., None] / np.maximum(_sum_of_squares(x), LEAST_NORM**2)
        bound: Floats = (of_sum / 2 + 4 * EPSILON) * np.abs(self.reference(case, USUAL)) + TINY
        return bound

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        """Moving a vector turns its direction by at most twice that move over its length."""
        move = np.linalg.norm(errors[0], axis=-1, keepdims=True)
        return np.asarray(2 * move / np.maximum(np.sqrt(_sum_of_squares(case.inputs[0])), LEAST_NORM))

    def features(self) -> Sequence[Features]:
        squares = measure("sum_of_squares", NUMBER, lambda case: float(_sum_of_squares(case.inputs[0]).max()))
        return [*super().features(), squares]


class LogSoftmax(Normalization):
    name = "log_softmax"
    summary = "x less the logarithm of the sum of e^x along the last axis"
    aliases = ("logsoftmax",)
    types = (*L2Normalization.types, *rules.HALVES)
    output_scale = 1 / 16
    output_zero_points = {"int8": 127, "uint8": 255}

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if y.is_float:
            return _below_maximum(x) - log(_sum_of_powers(x))
        return arithmetic[CLAMP](arithmetic[LOG_SOFTMAX](x, y), *y.bounds)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return exponent_multiplier(case.inputs[0])

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.output.is_float else (LOG_SOFTMAX, CLAMP)

    def bound(self, case: Case) -> Floats:
        """The sum's relative error, which is softmax's, is the logarithm's absolute error. Then come the roundings."""
        x = case.inputs[0]
        exponents, total = _below_maximum(x), _sum_of_powers(x)
        shares = exp(exponents) / total
        peak = np.minimum(np.abs(x.wide.max(axis=-1, keepdims=True)), _LARGEST_EXPONENT)
        powers = EPSILON * np.where(shares > 0, 4 + peak - exponents, 0)
        of_sum = bound_of_sums(shares, x.shape[-1]) + ordered_sum(shares * powers, axis=-1)
        bound: Floats = of_sum[..., None] + EPSILON * (peak + 4 * log(total) - exponents)
        return bound

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        """An input may move one way, and all the others of its row the other way."""
        return np.asarray(2 * errors[0].max(axis=-1, keepdims=True))

    def features(self) -> Sequence[Features]:
        powers = measure("exp_sum", NUMBER, lambda case: float(_sum_of_powers(case.inputs[0]).max()))
        return [*super().features(), powers]


def _sum_of_squares(x: Tensor) -> Array:
    return ordered_sum(np.square(x.wide if x.is_float else x.minus_zero_point), axis=-1)[..., None]


def _below_maximum(x: Tensor) -> Floats:
    differences: Floats = x.real - x.real.max(axis=-1, keepdims=True)
    return differences


def _sum_of_powers(x: Tensor) -> Floats:
    return ordered_sum(exp(_below_maximum(x)), axis=-1)[..., None]


OPERATORS = (L2Normalization(), LogSoftmax())
