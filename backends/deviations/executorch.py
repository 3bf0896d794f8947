"""The faults of ExecuTorch's portable kernels."""

from collections.abc import Iterator

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.pooling.maximum import MAXIMUM, maximum_from_first
from opconform.core.case import Case
from opconform.judge.deviations.faults import FLOAT, Prediction, cast_to_int32, kernel
from opconform.ops.reduction import groups


@kernel("floor_mod", dtypes=("int8", "int16", "int32", "int64"))
def remainder_with_the_sign_of_the_dividend(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """It is C's `%`."""
    a, b = (x.wide for x in case.inputs)
    yield Prediction(case, np.fmod(a, np.where(b == -1, 1, b)))


@kernel("floor_div", dtypes=FLOAT)
def quotient_not_made_whole(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The dividend less its remainder is divided in float32, and the result is not rounded."""
    a, b = (x.values for x in case.inputs)
    remainder = np.fmod(a, b)
    quotient = (a - remainder) / b - ((remainder != 0) & (np.signbit(b) != np.signbit(remainder)))
    yield Prediction(case, np.where(b == 0, a / b, quotient).astype(np.float64))


@kernel("squared_difference", dtypes=("int32",))
def square_cast_from_a_float(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The power is that of a float."""
    difference = wraparound(case.inputs[0].wide - case.inputs[1].wide)
    for dtype in (np.float32, np.float64):
        yield Prediction(case, cast_to_int32(np.square(difference.astype(dtype))))


@kernel("sum", "add_n", dtypes=("int32", "int64"))
def integers_added_in_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The sum is a float32, and becomes the least integer if it does not fit."""
    x, y = case.inputs[0], case.output
    terms = groups(x.wide, case) if case.op == "sum" else np.stack([each.wide.ravel() for each in case.inputs], axis=1)
    total = np.add.accumulate(terms.astype(np.float32), axis=1)[:, -1].astype(np.float64)
    magnitude = np.abs(terms.astype(np.float64)).sum(axis=1)
    leeway = np.where(magnitude < 2**24, 0, terms.shape[1] * EPSILON * magnitude)  # for another order
    cast = np.where(np.abs(total) < -y.bounds[0], total, y.bounds[0]).astype(np.int64)
    yield Prediction(case, cast.reshape(y.shape), leeway=leeway.reshape(y.shape))


def later_nan_skipped(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A maximum starts from the window's first value, and passes over any later NaN."""
    return arithmetic.using(MAXIMUM, maximum_from_first)


FAULTY_STEPS = (later_nan_skipped,)
FAULTY_KERNELS = (
    remainder_with_the_sign_of_the_dividend,
    quotient_not_made_whole,
    square_cast_from_a_float,
    integers_added_in_float32,
)
