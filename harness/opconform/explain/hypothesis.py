"""A hypothesis says what the backend computes instead: the reference, on another case or in another arithmetic."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.case import Case, Tolerance
from opconform.errors import InvalidCase
from opconform.judge.expected import Expected
from opconform.judge.tolerance import outside
from opconform.tensor import Array

Alternative = tuple[Case, Arithmetic]


@dataclass(frozen=True)
class Hypothesis:
    cause: str
    alternatives: Callable[[Case, Arithmetic], Iterable[Alternative]]  # forms of one fault; none if it does not apply
    exact: bool = False  # it moves results by about a step, so a set tolerance would let it fit anything
    last_resort: bool = False  # a hypothesis that fits as well and says more wins without a mention of this one

    def outputs(self, case: Case, arithmetic: Arithmetic) -> Iterator[Expected]:
        for other, other_arithmetic in self.alternatives(case, arithmetic):
            try:
                other = case if other is case else ops.shaped(other)
            except InvalidCase:
                continue
            yield Expected(other, ops.wide_reference(other, other_arithmetic), self.cause)

    def test(
        self, actual: Array, expected: Expected, arithmetic: Arithmetic, tolerance: Tolerance | None
    ) -> bool | None:
        """Whether it reproduces `actual`. None if it would not change this case's output."""
        tolerance = None if self.exact else tolerance
        verdict = None
        for output in self.outputs(expected.case, arithmetic):
            if not _reproduces(output, expected.values, tolerance):
                verdict = False
                if _reproduces(output, actual, tolerance):
                    return True
            elif actual is expected.values:
                return None  # one form of the fault would have passed, as the backend did
            elif actual.shape != expected.values.shape and _reproduces(output, actual, tolerance):
                return True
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
