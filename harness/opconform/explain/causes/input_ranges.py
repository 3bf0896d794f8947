"""The range that an elementwise operator's inputs have at the wrong elements."""

import math
from collections.abc import Iterator

import numpy as np

from opconform import ops
from opconform.core.tensor import Array
from opconform.explain.causes.regions import operands_of
from opconform.explain.conditions.tests import rounded
from opconform.judge.expected import Expected

_LEAST_VALUES = 20  # that are wrong and differ. With fewer, their range says little of the fault's
_LEAST_WRONG = 0.3  # of the elements within the range
_LEAST_OUTSIDE = 0.3  # of all elements


class InputRanges:
    """Takes wrong outputs, and finds an input that is within one range wherever they are wrong."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._operands: list[list[Array]] = []  # by case
        self._wrong: list[Array] = []

    @property
    def are_known(self) -> bool:
        return bool(self._names)

    def add(self, expected: Expected, wrong: Array) -> None:
        if 0 < len(operands := operands_of(expected)) <= 2 and ops.operator(expected.case.op).inputs[-1].most == 1:
            self._names = [name for name, _ in ops.named_inputs(expected.case)]
            self._operands.append([each.ravel() for each in operands])
            self._wrong.append(wrong.ravel())

    def phrases(self) -> Iterator[str]:
        for position, name in enumerate(self._names):
            values, wrong = np.concatenate([each[position] for each in self._operands]), np.concatenate(self._wrong)
            if len(np.unique(values[wrong])) < _LEAST_VALUES or not np.isfinite(values[wrong]).all():
                continue
            for what, measured in ((f"the real value of {name}", values), (f"the magnitude of {name}", np.abs(values))):
                low, high = float(measured[wrong].min()), float(measured[wrong].max())
                inside = (measured >= low) & (measured <= high)
                if wrong.sum() >= _LEAST_WRONG * inside.sum() and np.mean(~inside) >= _LEAST_OUTSIDE:
                    yield f"{what} is from {rounded(low, math.floor):g} to {rounded(high, math.ceil):g} at all errors"
                    break
