"""Kernels that take the floor of a quotient that is a product with a reciprocal."""

from collections.abc import Iterator

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON, TINY
from opconform.core.case import Case
from opconform.judge.deviations.faults import Prediction, kernel


@kernel("floor_div", "floor_mod", dtypes=("float32", "int32"))
def floor_of_an_inexact_quotient(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The floor may be 1 off, and a remainder is a float32 difference. A subnormal reciprocal may be 0."""
    a, b = (x.wide.astype(np.float64) for x in case.inputs)
    for quotient in (a / b, np.where(np.abs(1 / b) < TINY, 0, a / b), np.where(np.abs(a / b) < TINY, 0, a / b)):
        for sign in (1, -1):
            whole = np.floor(quotient * (1 + sign * 4 * EPSILON))
            whole = np.where(np.isinf(rounded := whole.astype(np.float32)), rounded, whole)
            values, size = (whole, whole) if case.op == "floor_div" else (a - whole * b, 2 * (np.abs(a) + np.abs(b)))
            leeway = 4 * EPSILON * np.abs(size) * (case.op == "floor_mod" or np.abs(size) >= 2**20)
            values = (
                values if case.output.is_float else np.nan_to_num(values).clip(*case.output.bounds).astype(np.int64)
            )
            yield Prediction(case, np.broadcast_to(values, case.output.shape), leeway=np.nan_to_num(leeway, posinf=0))


FAULTY_KERNELS = (floor_of_an_inexact_quotient,)
