"""A hypothesis says what the backend computes instead: the reference, on another case or in another arithmetic."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.core.case import Case, Tolerance
from opconform.core.tensor import Array
from opconform.errors import InvalidCase
from opconform.explain.causes.regions import Region
from opconform.judge.expected import Expected
from opconform.judge.tolerance import outside

Alternative = tuple[Case, Arithmetic]


@dataclass(frozen=True)
class Hypothesis:
    cause: str
    alternatives: Callable[[Case, Arithmetic], Iterable[Alternative]]  # forms of one fault; none if it does not apply
    exact: bool = False  # it moves results by about a step, so a set tolerance would let it fit anything
    last_resort: bool = False  # a hypothesis that fits as well and says more wins without a mention of this one
    region: Region | None = None  # outside it, the output is right

    def valid_alternatives(self, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
        for other, other_arithmetic in self.alternatives(case, arithmetic):
            try:
                yield case if other is case else ops.shaped(other), other_arithmetic
            except InvalidCase:
                continue

    def outputs(self, expected: Expected, arithmetic: Arithmetic) -> Iterator[Expected]:
        for other, other_arithmetic in self.valid_alternatives(expected.case, arithmetic):
            if self.region is None:
                yield Expected(other, ops.wide_reference(other, other_arithmetic), self.cause)
            elif other.output.shape == expected.wide.shape and (mask := self.region(expected)) is not None:
                values = np.where(mask, ops.wide_reference(other, other_arithmetic), expected.wide)
                yield Expected(other, values, self.cause)

    def test(
        self, actual: Array, expected: Expected, arithmetic: Arithmetic, tolerance: Tolerance | None
    ) -> bool | None:
        """Whether it reproduces `actual`. None if it would not change this case's output."""
        tolerance = None if self.exact else tolerance
        verdict = None
        for output in self.outputs(expected, arithmetic):
            if actual.shape != expected.values.shape:  # then the shape is what needs explaining
                if output.values.shape != expected.values.shape:
                    verdict = False
                    if output.values.shape == actual.shape and _reproduces(output, actual, tolerance):
                        return True
            elif not _reproduces(output, expected.values, tolerance):
                verdict = False
                if _reproduces(output, actual, tolerance):
                    return True
            elif actual is expected.values:
                return None  # one form of the fault would have passed, as the backend did
        return verdict


def _reproduces(output: Expected, actual: Array, tolerance: Tolerance | None) -> bool:
    """A kernel that misreads a case still fills the declared shape: from the start of each axis, or of its memory."""
    values = output.values
    if actual.dtype != values.dtype or actual.ndim != values.ndim:
        return False
    if actual.size == values.size:
        trial = actual.reshape(values.shape)
    elif all(ours <= theirs for ours, theirs in zip(actual.shape, values.shape, strict=True)):
        trial = values.copy()
        trial[tuple(map(slice, actual.shape))] = actual
    else:
        return False
    return not outside(trial, output, tolerance).any()
