"""Comparing an output with the expected one: dtype, then shape, then values."""

from dataclasses import dataclass

import numpy as np

from opconform.case import Tolerance
from opconform.judge import tolerance as tolerances
from opconform.judge.expected import Expected
from opconform.result import Sample
from opconform.tensor import Array, Tensor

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
    output = expected.case.output
    if message := wrong_form(actual, output):
        return Mismatch(message)
    failing = np.flatnonzero(tolerances.outside(actual, expected, tolerance))
    if not failing.size:
        return None
    errors = np.nan_to_num(tolerances.error(actual, expected, tolerance).ravel()[failing], nan=np.inf, posinf=np.inf)
    worst_first = failing[np.argsort(-errors, kind="stable")[:SAMPLES]]
    allowed = tolerances.allowed(expected, tolerance)
    samples = tuple(
        Sample(
            element=output.name_element(tuple(map(int, np.unravel_index(i, output.shape)))),
            expected=str(expected.values.flat[i]),
            actual=str(actual.flat[i]),
            allowed=f"{tolerance.ulp} ulp"
            if tolerance and tolerance.ulp and not allowed.flat[i]
            else f"{allowed.flat[i]:.3g}",
        )
        for i in worst_first
    )
    worst, judged_by = samples[0], tolerances.describe(output, tolerance)
    largest = f"{errors.max():.3g}" if output.is_float else f"{int(errors.max())} LSB"
    extent = f", by up to {largest}" if np.isfinite(errors.max()) else ""
    message = (
        f"{failing.size} of {actual.size} values {'differs' if failing.size == 1 else 'differ'}{extent}: "
        f"output{worst.element} is {worst.actual}, expected {worst.expected} "
        f"(tolerance: {judged_by}{f', here {worst.allowed}' if output.is_float else ''})"
    )
    return Mismatch(message, samples)
