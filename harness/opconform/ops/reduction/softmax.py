"""softmax over the last axis, or over any: e^(beta · x), divided by the row's sum of those."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field

from opconform.arithmetic import USUAL, Arithmetic, Step
from opconform.arithmetic.floats import EPSILON, TINY, exp, ordered_sum
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.softmax.integers import SOFTMAX, input_multiplier, interpolated_softmax
from opconform.arithmetic.sums import bound_of_sums
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.numbers import stored, wide
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis
from opconform.ops.base import Operator, Parameter
from opconform.ops.features import NUMBER, Features, measure
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Row, flag
from opconform.ops.reads import Element, Place, Reads
from opconform.ops.reduction import reads_along
from opconform.ops.signature import Output, Quantized

# The output's scale and zero point, by the input's and the output's dtype: probabilities span the range.
_OUTPUTS = {
    ("int8", "int8"): (1 / 256, -128),
    ("int8", "int16"): (1 / 65536, -32768),
    ("uint8", "uint8"): (1 / 256, 0),
    ("int16", "int16"): (1 / 32768, 0),
}
_SCALE_SLACK = 0.001  # as in TFLite's kernels: older converters wrote 1/65535 for 1/65536
_INT16 = USUAL.using(SOFTMAX, interpolated_softmax)
_Beta = Annotated[float, Field(ge=TINY, le=FLOAT32_MAX), AfterValidator(float32)]


class Softmax(Operator):
    name = "softmax"
    summary = "e^(beta · x) over its sum along the last axis"
    attributes = {"beta": Parameter(_Beta, 1.0, "a positive number")}
    outputs = (Output(quantized=Quantized.FIXED),)
    types = ("float32", *rules.QUANTIZED, *rules.HALVES)
    later_types = rules.HALVES
    ranks = (1, rules.MAX_RANK)
    axes = {"wide_output": flag(False)}
    is_approximated = True

    def default_output(self, x: Tensor) -> Tensor:
        scale, zero_point = _OUTPUTS.get((x.dtype, x.dtype), (None, 0))
        return Tensor(x.dtype, x.shape, scale=scale, zero_point=zero_point)

    def check(self, case: Case) -> None:
        x, y = case.inputs[0], case.output
        if x.is_float:
            rules.require_output_type(case, x.dtype)
            return
        if x.dtype == "int16":
            rules.require_symmetric_int16(case)
        rules.require_output_type(case, *(f"quantized {output}" for given, output in _OUTPUTS if given == x.dtype))
        scale, zero_point = _OUTPUTS[x.dtype, y.dtype]
        if y.zero_point != zero_point or abs(y.scales[0] / scale - 1) > _SCALE_SLACK:
            raise InvalidCase(
                f"this softmax gives scale {scale} (1/{1 / scale:.0f}) and zero point {zero_point}", "output"
            )

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_quantized:
            return self.activate(arithmetic[SOFTMAX](case), case, arithmetic)
        return shares_of(case.inputs[0].wide, case.attrs["beta"])

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return input_multiplier(case)

    def arithmetic(self, case: Case) -> Arithmetic:
        return _INT16 if case.inputs[0].dtype == "int16" else USUAL

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.output.is_float else (SOFTMAX, CLAMP)

    def bound(self, case: Case) -> Floats:
        return bound_of_shares(case.inputs[0].wide, case.attrs["beta"])

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        """An input may move one way, and all the others of its row the other way."""
        apart = 2 * case.attrs["beta"] * errors[0].max(axis=-1, keepdims=True)
        shares = self.usual_output(case)
        return np.asarray(shares * (1 - shares) * np.expm1(np.minimum(apart, 30)))

    def matrix_output(self, row: Row) -> Mapping[str, Any]:
        scale, zero_point = _OUTPUTS["int8", "int16"]
        is_wide = row["wide_output"] and row["dtype"] == "int8"
        return {"dtype": "int16", "scale": scale, "zero_point": zero_point} if is_wide else {}

    def features(self) -> Sequence[Features]:
        step = measure("exponent_step", NUMBER, lambda case: float(case.inputs[0].scales[0] * case.attrs["beta"]))
        return [*super().features(), measure("exp_sum", NUMBER, _largest_exp_sum), step]

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "beta is ignored": attribute_as("beta", 1.0)}

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        *row, own = element.at
        values = case.inputs[0].wide[tuple(row)].tolist()
        largest = np.max(values).item()
        table = [
            (str([*row, k]), stored(value), wide(value - largest), "this element" if k == own else "")
            for k, value in enumerate(values)
        ]
        return Reads([("x at", "stored", "less the maximum", ""), *table], [("maximum", stored(largest))])


def _largest_exp_sum(case: Case) -> float:
    real = case.inputs[0].real * case.attrs["beta"]
    return float(np.exp(real - real.max(axis=-1, keepdims=True)).sum(axis=-1).max())


def shares_of(x: Floats, beta: float = 1) -> Floats:
    """softmax of floats, along the last axis."""
    powers = exp(_exponents(x, beta))
    return powers / ordered_sum(powers, axis=-1)[..., None]


def bound_of_shares(x: Floats, beta: float = 1) -> Floats:
    """It is all relative. An exponential errs by 4 epsilons and by its exponent's absolute error.

    A kernel may scale x first, or subtract no maximum, which rounds at the size of beta · x: that is allowed as far as
    e^x fits float32.
    """
    shares = shares_of(x, beta)
    peak = np.minimum(beta * np.abs(x.max(axis=-1, keepdims=True)), np.log(FLOAT32_MAX))
    powers = EPSILON * np.where(shares > 0, 4 + peak - _exponents(x, beta), 0)
    denominator = bound_of_sums(shares, x.shape[-1]) + (shares * powers).sum(axis=-1)
    bound: Floats = (powers + denominator[..., None]) * shares + 2 * TINY
    return bound


def _exponents(x: Floats, beta: float) -> Floats:
    exponents: Floats = beta * (x - x.max(axis=-1, keepdims=True))
    return exponents


class AxisSoftmax(Operator):
    """An operator of its own, so that no backend of `softmax` is given an axis that it would pass over."""

    name = "axis_softmax"
    summary = "e^x over its sum along any one axis"
    attributes = {"axis": Axis()}
    types = ("float32", *rules.HALVES)
    ranks = (1, rules.MAX_RANK)
    is_approximated = True

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return shares_of(case.inputs[0].wide.swapaxes(case.attrs["axis"], -1)).swapaxes(case.attrs["axis"], -1)

    def bound(self, case: Case) -> Floats:
        return bound_of_shares(case.inputs[0].wide.swapaxes(case.attrs["axis"], -1)).swapaxes(case.attrs["axis"], -1)

    def misreadings(self) -> Mapping[str, Edit]:
        return {"the last axis is taken": attribute_as("axis", -1)}

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        x, axis = case.inputs[0], case.attrs["axis"] % len(element.at)
        return reads_along(x, element.at, axis, range(x.shape[axis]), element.at[axis], "this element")


OPERATORS = (Softmax(), AxisSoftmax())
