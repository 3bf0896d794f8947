"""The normalizations of float networks: x less a mean, over a deviation, times a gain, plus a bias."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import AfterValidator, Field

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON, TINY, ordered_sum
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis
from opconform.ops.base import Operator
from opconform.ops.features import Feature, Features, Values
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Parameter, Row, flag
from opconform.ops.signature import Operand

_VARIANCES = {
    "least_variance": Feature(usual=0, priority=1, called="the least variance above 0"),
    "least_relative_variance": Feature(usual=0, priority=1, called="the least variance over its squared mean"),
}
_TERMS = Feature(counts=True, priority=2, called="the number of values that are normalized together")
_USUAL_EPSILONS = ("1e-5", "1e-3", "1e-6", "1e-12")  # the defaults of ONNX, Keras, Flax and BERT
_EPSILON = Parameter(
    Annotated[float, Field(ge=0, le=FLOAT32_MAX), AfterValidator(float32)],
    float32(1e-5),
    "a number from 0, which is added to the variance",
    draw=lambda sampler: float32(sampler.pick((1e-5, 1e-5, 1e-12, 1e-6, 1e-3, 0.5))),
)
_GAIN, _BIAS = Operand("gain", constant=True), Operand("bias", constant=True)


class Moments(NamedTuple):
    """Both broadcast to x. They are values, or how far a float32 kernel may have those."""

    mean: Floats
    variance: Floats


class Standardization(Operator):
    types = ("float32", *rules.HALVES)
    attributes: Mapping[str, Parameter] = {"epsilon": _EPSILON}

    @abstractmethod
    def moments(self, case: Case) -> Moments: ...

    @abstractmethod
    def errors(self, case: Case) -> Moments: ...

    is_approximated = True

    def spread(self, case: Case, name: str) -> Floats:
        """The values of an input other than x, so that they broadcast to it. 0 if it is left out."""
        x = self.input(case, name)
        return x.wide.reshape(-1, *[1] * (len(case.inputs[0].shape) - 2)) if x else np.zeros(())

    def parameter_shape(self, shape: Shape, attrs: Row) -> Shape:
        return shape[1:2]

    def check(self, case: Case) -> None:
        wanted = self.parameter_shape(case.inputs[0].shape, case.attrs)
        for position, (operand, x) in enumerate(zip(self.operands(case), case.inputs, strict=True)):
            if position and x.shape != wanted:
                raise InvalidCase(
                    f"{operand.name} has shape {list(x.shape)}; give it {list(wanted)}", "inputs", position, "shape"
                )

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        mean, variance = self.moments(case)
        standard = (case.inputs[0].wide - mean) / np.sqrt(variance + case.attrs["epsilon"])
        return np.asarray(standard * self.spread(case, "gain") + self.spread(case, "bias"))

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            mean, variance = np.broadcast_arrays(*self.moments(case))
            relative = variance / np.maximum(np.square(mean), TINY)
            return {
                "least_variance": float(variance.min(where=variance > 0, initial=np.inf)),
                "least_relative_variance": float(np.fmin.reduce(relative, axis=None)),
            }

        return [*super().features(), Features(_VARIANCES, of, reads_values=True)]

    def bound(self, case: Case) -> Floats:
        """A kernel may fold the mean into the bias, so x and the mean each take the roundings of the factor."""
        x, (mean, variance), errors = case.inputs[0].wide, self.moments(case), self.errors(case)
        floor = max(case.attrs["epsilon"], TINY)
        factor = 1 / np.sqrt(variance + case.attrs["epsilon"])
        largest = 1 / np.sqrt(np.maximum(variance + case.attrs["epsilon"] - errors.variance, floor))
        least = 1 / np.sqrt(variance + case.attrs["epsilon"] + errors.variance)
        of_moments = errors.mean * largest + np.abs(x - mean) * np.maximum(largest - factor, factor - least)
        of_roundings = 4 * EPSILON * (np.abs(x) + np.abs(mean)) * largest
        gain, bias = (np.abs(self.spread(case, name)) for name in ("gain", "bias"))
        return np.asarray((of_moments + of_roundings) * gain + 2 * EPSILON * bias + TINY * (1 + gain))

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {each.name: flag(True) for each in self.inputs if each.optional}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        like = replace(x, shape=self.parameter_shape(x.shape, row), constant=True)
        return [x, *(like if row.get(each.name, True) else None for each in self.inputs[1:])]

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            "epsilon is ignored": attribute_as("epsilon", 0.0),
            **{
                f"epsilon is taken as {each}": attribute_as("epsilon", float32(float(each))) for each in _USUAL_EPSILONS
            },
            "epsilon is added twice": lambda case: attribute_as("epsilon", 2 * case.attrs["epsilon"])(case),
        }


class BatchNormalization(Standardization):
    name = "batch_normalization"
    summary = "(x − mean) / √(variance + epsilon) · gain + bias, with each of those given for the channels on axis 1"
    aliases = ("batchnormalization",)
    inputs = (
        Operand("x"),
        _GAIN,
        _BIAS,
        Operand("mean", constant=True),
        Operand("variance", constant=True, values=lambda case: (0, int(FLOAT32_MAX))),
    )
    ranks = (2, rules.MAX_RANK)

    def moments(self, case: Case) -> Moments:
        return Moments(self.spread(case, "mean"), self.spread(case, "variance"))

    def errors(self, case: Case) -> Moments:
        return Moments(np.zeros(()), np.zeros(()))


class OfOwnMoments(Standardization):
    """The mean and the variance are those of x, over its last axes."""

    subtracts_mean = True

    @abstractmethod
    def first_axis(self, case: Case) -> int: ...

    def terms(self, case: Case) -> int:
        return math.prod(case.inputs[0].shape[self.first_axis(case) :])

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features({"terms": _TERMS}, lambda case: {"terms": self.terms(case)})]

    def moments(self, case: Case) -> Moments:
        rows = case.inputs[0].wide.reshape(-1, self.terms(case))
        mean = ordered_sum(rows, axis=1) / rows.shape[1] if self.subtracts_mean else np.zeros(len(rows))
        variance = ordered_sum(np.square(rows - mean[:, None]), axis=1) / rows.shape[1]
        return Moments(self._by_row(case, mean), self._by_row(case, variance))

    def errors(self, case: Case) -> Moments:
        """The variance may be taken in one pass, as the mean square less the square of the mean."""
        rows, count = case.inputs[0].wide.reshape(-1, self.terms(case)), self.terms(case)
        of_mean = bound_of_sums(rows, count) / count * self.subtracts_mean
        of_squares = bound_of_sums(rows * rows, count) / count + 2 * EPSILON * np.square(rows).mean(axis=1)
        of_variance = of_squares + of_mean * (2 * np.abs(rows.mean(axis=1)) + of_mean)
        return Moments(self._by_row(case, of_mean), self._by_row(case, of_variance))

    def _by_row(self, case: Case, values: Floats) -> Floats:
        shape, axis = case.inputs[0].shape, self.first_axis(case)
        return values.reshape(*shape[:axis], *[1] * len(shape[axis:]))


class InstanceNormalization(OfOwnMoments):
    name = "instance_normalization"
    summary = "each channel of axis 1 less its mean, over its deviation, times a gain, plus a bias"
    aliases = ("instancenormalization",)
    inputs = (Operand("x"), _GAIN, _BIAS)
    ranks = (3, rules.MAX_RANK)

    def first_axis(self, case: Case) -> int:
        return 2


class LayerNormalization(OfOwnMoments):
    name = "layer_normalization"
    summary = "x less its mean, over its deviation, both from an axis to the last, times a gain, plus a bias"
    aliases = ("layernormalization",)
    inputs: tuple[Operand, ...] = (Operand("x"), _GAIN, replace(_BIAS, optional=True))
    attributes = {"axis": Axis(default=-1), "epsilon": _EPSILON}
    ranks = (1, rules.MAX_RANK)

    def first_axis(self, case: Case) -> int:
        return int(case.attrs["axis"]) % len(case.inputs[0].shape)

    def spread(self, case: Case, name: str) -> Floats:
        x = self.input(case, name)
        return x.wide if x else np.zeros(())

    def parameter_shape(self, shape: Shape, attrs: Row) -> Shape:
        return shape[attrs["axis"] :]


class RmsNormalization(LayerNormalization):
    name = "rms_normalization"
    summary = "x over the root of its mean square, from an axis to the last, times a gain"
    aliases = ("rmsnormalization",)
    inputs = (Operand("x"), _GAIN)
    subtracts_mean = False


OPERATORS = (BatchNormalization(), InstanceNormalization(), LayerNormalization(), RmsNormalization())
