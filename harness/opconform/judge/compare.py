"""Comparing an output with the expected one: dtype, then shape, then values."""

from dataclasses import dataclass

import numpy as np

from opconform.core.case import Tolerance
from opconform.core.dtypes import is_float
from opconform.core.result import Sample
from opconform.core.tensor import Array, Ints, Tensor
from opconform.judge import tolerance as tolerances
from opconform.judge.expected import Expected

SAMPLES = 8


@dataclass(frozen=True)
class Mismatch:
    message: str
    samples: tuple[Sample, ...] = ()


def wrong_form(actual: Array, output: Tensor) -> str | None:
    if actual.dtype != output.dtype:
        return f"dtype is {actual.dtype}, expected {output.dtype}"
    if actual.shape != output.shape:
        return f"shape is {list(actual.shape)}, expected {list(output.shape)}"
    return None


def compare(actual: Array, expected: Expected, tolerance: Tolerance | None) -> Mismatch | None:
    output = expected.tensor
    if message := wrong_form(actual, output):
        return Mismatch(f"{message}, in {expected.name}" if len(expected.case.outputs) > 1 else message)
    failing = np.flatnonzero(tolerances.outside(actual, expected, tolerance))
    if not failing.size:
        return None
    errors = np.nan_to_num(tolerances.error(actual, expected, tolerance).ravel()[failing], nan=np.inf, posinf=np.inf)
    worst_first = failing[np.argsort(-errors, kind="stable")[:SAMPLES]]
    samples = tuple(
        Sample(
            element=output.name_element(tuple(map(int, np.unravel_index(i, output.shape)))),
            expected=_shown(expected.values, i),
            actual=_shown(actual, i),
            allowed=f"{tolerance.ulp} ulp" if tolerance and tolerance.ulp and not allowed else f"{allowed:.3g}",
        )
        for i, allowed in zip(worst_first, tolerances.allowed_at(worst_first, expected, tolerance), strict=True)
    )
    worst, judged_by = samples[0], tolerances.in_words(expected, tolerance)
    largest = f"{errors.max():.3g}" if output.is_float else f"{int(errors.max())} LSB"
    extent = f", by up to {largest}" if np.isfinite(errors.max()) and output.dtype != "bool" else ""
    message = (
        f"{failing.size} of {actual.size} values {'differs' if failing.size == 1 else 'differ'}{extent}: "
        f"{expected.name}{worst.element} is {worst.actual}, expected {worst.expected} "
        f"(tolerance: {judged_by}{f', here {worst.allowed}' if output.is_float else ''})"
    )
    if tolerance and output.is_float:
        message += _tighter_than_rounding(actual, expected, failing)
    return Mismatch(message, samples)


def _shown(values: Array, i: int) -> str:
    """A bool that holds neither 0 nor 1 shows its byte, and a narrow float the digits of a float32."""
    if is_float(values) and values.itemsize < 4:
        return str(np.float32(values.flat[i]))
    byte = values.view(np.uint8).flat[i] if values.dtype == bool else 0
    return f"the byte {byte}" if byte > 1 else str(values.flat[i])


def _tighter_than_rounding(actual: Array, expected: Expected, failing: Ints) -> str:
    """A remark on those elements that fail a set tolerance but lie within the derived bound, if there are any."""
    within = np.count_nonzero(~tolerances.outside(actual, expected, None).ravel()[failing])
    if not within:
        return ""
    some = f"{within} of them {'lies' if within == 1 else 'lie'}"
    which = some if within < failing.size else "it lies" if within == 1 else "all of them lie"
    return (
        f"; {which} within the derived bound, which this tolerance replaces: {expected.tensor.dtype} rounds each term, "
        "so a correct kernel can be that far off, most of all where terms cancel"
    )
