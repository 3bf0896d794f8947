"""Kernels that lose NaN, or that make NaN or an infinity where there should be none."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array
from opconform.judge.deviations.faults import FLOAT, FLOATS, Prediction, kernel

_FUNCTIONS = ("logistic", "tanh", "exp", "erf", "softplus", "elu", "hard_sigmoid", "clip")


def _with_nan_as(case: Case, value: float) -> Case:
    inputs = (replace(x, data=np.where(np.isnan(x.wide), value, x.wide).astype(x.dtype)) for x in case.inputs)
    return replace(case, inputs=tuple(inputs))


@kernel(*_FUNCTIONS, dtypes=FLOATS)
def nan_as_least_input(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """NaN counts as minus infinity, as after a clamp of the input."""
    yield Prediction.of(_with_nan_as(case, -np.inf), arithmetic)


@kernel(*_FUNCTIONS, dtypes=FLOATS)
def nan_as_greatest_input(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """NaN counts as infinity."""
    yield Prediction.of(_with_nan_as(case, np.inf), arithmetic)


@kernel("hard_sigmoid", dtypes=FLOATS)
def nan_as_one(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """NaN gives the upper end, whichever sign the slope has."""
    right = ops.wide_reference(case, arithmetic)
    yield Prediction(case, np.where(np.isnan(right), 1.0, right))


@kernel("maximum", "minimum", dtypes=FLOATS)
def either_operand_beside_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Beside NaN, which operand is taken depends on the broadcast and on the place in a vector."""
    right = ops.wide_reference(case, arithmetic)
    for x in case.inputs:
        for values in (x.wide, np.where(np.abs(x.wide) < x.type.least_normal, 0, x.wide)):
            yield Prediction(case, np.where(np.isnan(right), values, right))


@kernel("floor_mod", dtypes=FLOAT)
def remainder_of_infinite_quotient(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Where the quotient overflows float32, the remainder is NaN."""
    a, b = (x.wide for x in case.inputs)
    yield Prediction(case, np.where(np.abs(a / b) > FLOAT32_MAX, np.nan, ops.wide_reference(case, arithmetic)))


@kernel("batch_matmul", dtypes=FLOATS)
def nan_as_minus_infinity(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """`nan_to_lower_end`, where the operator has no clamp of its own."""
    right = ops.wide_reference(case, arithmetic)
    yield Prediction(case, np.where(np.isnan(right), -np.inf, right))


def in_rows_with_nan(case: Case, right: Array, rows: Array | np.bool_, values: Array) -> Prediction:
    """These values in place of NaN. The case's bound is void there, so they get a few roundings of their own."""
    leeway = (4 * EPSILON + case.output.type.epsilon) * np.abs(values) + case.output.type.least_normal
    return Prediction(case, np.where(rows, values, right), leeway=np.where(rows & np.isfinite(values), leeway, 0))


def _over_the_floor(case: Case, arithmetic: Arithmetic, floor: float) -> Iterator[Prediction]:
    x, right = case.inputs[0].wide, ops.wide_reference(case, arithmetic)
    yield from (Prediction(case, right), in_rows_with_nan(case, right, np.isnan(x).any(-1, keepdims=True), x / floor))


@kernel("l2_normalization", dtypes=FLOAT)
def nan_norm_as_a_millionth(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The greater of a norm that is NaN and its floor may be the floor."""
    return _over_the_floor(case, arithmetic, 1e-6)


@kernel("l2_normalization", dtypes=FLOAT)
def nan_norm_as_a_thousandth(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The same, where the floor is on the sum of squares."""
    return _over_the_floor(case, arithmetic, 1e-3)


@kernel("softmax", "axis_softmax", "log_softmax", dtypes=FLOATS)
def no_share_beside_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The numbers of a row with NaN may get a share of 0."""
    is_nan, right = np.isnan(case.inputs[0].wide), ops.wide_reference(case, arithmetic)
    beside = is_nan.any(case.attrs.get("axis", -1), keepdims=True) & ~is_nan
    yield from (Prediction(case, right), Prediction(case, np.where(beside, _no_share(case), right)))


@kernel("softmax", "axis_softmax", "log_softmax", dtypes=FLOATS)
def no_share_in_a_masked_row(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row that is all minus infinity gets shares of 0."""
    is_masked = np.isneginf(case.inputs[0].wide).all(case.attrs.get("axis", -1), keepdims=True)
    yield Prediction(case, np.where(is_masked, _no_share(case), ops.wide_reference(case, arithmetic)))


def _no_share(case: Case) -> float:
    return -np.inf if case.op == "log_softmax" else 0.0


@kernel("instance_normalization", dtypes=("float16",))
def reciprocal_deviation_in_float16(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Where 1 / √(variance + epsilon) overflows float16, no result is finite."""
    x, right = case.inputs[0].wide, ops.wide_reference(case, arithmetic)
    variance = x.var(axis=tuple(range(2, x.ndim)), keepdims=True)
    overflows = variance + case.attrs["epsilon"] < case.output.bounds[1] ** -2.0
    for value in (np.nan, np.inf, -np.inf):
        yield Prediction(case, np.where(overflows, value, right))


FAULTY_KERNELS = (
    nan_as_least_input,
    nan_as_greatest_input,
    nan_as_one,
    either_operand_beside_nan,
    remainder_of_infinite_quotient,
    nan_as_minus_infinity,
    nan_norm_as_a_millionth,
    nan_norm_as_a_thousandth,
    no_share_beside_nan,
    no_share_in_a_masked_row,
    reciprocal_deviation_in_float16,
)
