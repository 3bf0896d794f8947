"""A hypothesis says what the backend computes instead: the reference, on another case or in another arithmetic."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import is_

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL, Arithmetic
from opconform.core.case import Case, Tolerance
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.explain.causes.regions import Region
from opconform.judge.expected import Expected, expected_outputs
from opconform.judge.standard import Standard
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
                shaped = case if other is case else ops.shaped(other)
            except InvalidCase:
                continue
            if len(shaped.outputs) == len(case.outputs):
                yield shaped, other_arithmetic

    def test(self, actual: Sequence[Array], standards: Sequence[Standard]) -> bool | None:
        """Say whether it reproduces every output in `actual`. None if it would not change this case's outputs."""
        right = [standard.expected.values for standard in standards]
        tolerances = [None if self.exact else standard.tolerance for standard in standards]
        has_passed, is_misshapen = all(map(is_, actual, right)), _shapes(actual) != _shapes(right)
        verdict = None
        for predicted in self._predictions(standards):
            if is_misshapen:  # then the shape is what needs explaining
                if (shapes := _shapes(each.values for each in predicted)) != _shapes(right):
                    verdict = False
                    if shapes == _shapes(actual) and all(map(_reproduces, predicted, actual, tolerances)):
                        return True
            elif not all(map(_reproduces, predicted, right, tolerances)):
                verdict = False
                if all(map(_reproduces, predicted, actual, tolerances)):
                    return True
            elif has_passed:
                return None  # one form of the fault would have passed, as the backend did
        return verdict

    def _predictions(self, standards: Sequence[Standard]) -> Iterator[Sequence[Expected]]:
        """Compute the outputs under each form of the fault."""
        right = [standard.expected for standard in standards]
        for other, arithmetic in self.valid_alternatives(right[0].case, standards[0].arithmetic):
            if self.region is None:
                under = USUAL if self.exact else arithmetic  # behaviours, like a tolerance, would let that fit anything
                yield expected_outputs(other, ops.wide_references(other, arithmetic), self.cause, under)
            elif [y.shape for y in other.outputs] == _shapes(each.wide for each in right):
                masks = [self.region(each) for each in right]
                if any(mask is not None for mask in masks):
                    triples = zip(masks, ops.wide_references(other, arithmetic), right, strict=True)
                    wides = (np.where(mask is not None and mask, wide, each.wide) for mask, wide, each in triples)
                    yield expected_outputs(other, wides, self.cause)


def _shapes(outputs: Iterable[Array]) -> list[Shape]:
    return [values.shape for values in outputs]


def _reproduces(output: Expected, actual: Array, tolerance: Tolerance | None) -> bool:
    """Compare as a kernel that misreads a case fills the declared shape: from the start of each axis, or of memory."""
    values = output.values
    if actual.dtype != values.dtype or actual.ndim != values.ndim:
        return False
    if actual.size == values.size:
        filled = actual.reshape(values.shape)
    elif all(ours <= theirs for ours, theirs in zip(actual.shape, values.shape, strict=True)):
        filled = values.copy()
        filled[tuple(map(slice, actual.shape))] = actual
    else:
        return False
    return not outside(filled, output, tolerance).any()
