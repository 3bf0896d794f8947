"""Kernels that lose NaN, or that make NaN or an infinity where there should be none."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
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


FAULTY_KERNELS = (nan_as_least_input, nan_as_greatest_input, either_operand_beside_nan, remainder_of_infinite_quotient)
