"""Cases that test little, because most wrong kernels would give their output too."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.dtypes import widen
from opconform.core.result import Result
from opconform.core.tensor import Array
from opconform.judge.bound import bound_of
from opconform.judge.expected import Expected
from opconform.judge.tolerance import outside


def can_be_degenerate(case: Case) -> bool:
    return not case.reject and case.output.is_quantized and case.output.size > 1


def is_degenerate(case: Case, output: Array) -> bool:
    """Whether the first output is constant, or lies over 90% at the bounds of the type's or the activation's range."""
    op = ops.operator(case.op)
    bounds = op.output_range(case, op.arithmetic(case))
    return bool(output.min() == output.max() or np.isin(output, bounds).mean() > 0.9)


@lru_cache(maxsize=16)  # a case is judged on all backends in a row
def admits_zeros(expected: Expected, tolerance: Tolerance | None) -> bool:
    """Whether an output of zeros, stored or real, would pass although another is expected."""
    y = expected.tensor
    if tolerance is None and not y.is_float and not expected.behaviours:
        return False
    blanks = (np.full(y.shape, zero, y.dtype) for zero in {0, *y.zero_points.tolist()})
    wrong = (blank for blank in blanks if (blank != expected.values).any())
    near = (blank for blank in wrong if tolerance or not _is_far(blank, expected))
    return any(not outside(blank, expected, tolerance).any() for blank in near)


def _is_far(blank: Array, expected: Expected) -> bool:
    """Whether the largest value alone rules a blank out, which spares working out the exact bounds."""
    if expected.behaviours:
        farthest = np.abs(expected.wide - widen(blank)).argmax(keepdims=True).ravel()
        is_near = any(each.holds(widen(blank.flat[farthest])) for each in expected.intervals(farthest))
        if is_near or not expected.tensor.is_float:
            return not is_near
    largest = int(np.abs(expected.wide).argmax())
    bound, error = bound_of(expected.case, expected.position), abs(expected.wide.flat[largest] - float(blank.flat[0]))
    is_beyond = error > bound.most_at(largest)
    if expected.tensor.is_float and not is_beyond:
        is_beyond = error > bound.at(np.array([largest]))[0]
    return bool(expected.values.flat[largest] and is_beyond)


def zeros_warnings(results: Iterable[Result]) -> tuple[str, ...]:
    """One line for `Run.warnings` if a case passed that an output of zeros would have passed too, else none."""
    cases = list(dict.fromkeys(result.case for result in results if result.tests_little))
    if not cases:
        return ()
    which = f"{cases[0]} tests" if len(cases) == 1 else f"{len(cases):,} cases, such as {cases[0]}, test"
    return (f"{which} little: the tolerance is so wide that an output of zeros would pass too",)
