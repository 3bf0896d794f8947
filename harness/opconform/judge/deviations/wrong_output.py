"""A deviation's `output`: what the wrong output is, and which elements of an actual one that accounts for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

import numpy as np

from opconform.core.case import Tolerance
from opconform.core.dtypes import is_float, widen
from opconform.core.tensor import Array, Shape
from opconform.judge.compare import wrong_form
from opconform.judge.deviations.arithmetics import Prediction, predictions
from opconform.judge.deviations.elements import selected
from opconform.judge.deviations.predicate import Conditions
from opconform.judge.expected import Expected
from opconform.judge.standard import Standard
from opconform.judge.tolerance import error, governing, outside


@dataclass(frozen=True)
class WrongOutput:
    """A wrong element must fit all that is stated. With nothing stated, any does."""

    arithmetic: tuple[str, ...] = ()  # the names of faults that reproduce it
    elements: tuple[Conditions, ...] = ()
    distance: Tolerance | None = None
    values: tuple[float, ...] = ()
    distinct_values: int | None = None
    dtype: str = ""
    shape: Shape | None = None  # one length may be -1
    of: tuple[str, ...] = ()  # the outputs that it speaks of, by name; with none, the first

    @property
    def is_open(self) -> bool:
        """Whether it is silent on the values and on the form alike."""
        return self == WrongOutput(of=self.of)

    def speaks_of(self, expected: Expected) -> bool:
        is_named = expected.name in self.of or expected.name.rstrip("0123456789") in self.of  # part stands for part3
        return is_named if self.of else not expected.position or self.is_open

    @property
    def bounds_values(self) -> bool:
        return bool(self.arithmetic or self.elements or self.distance or self.values or self.distinct_values)


@dataclass(frozen=True)
class Claim:
    """What one deviation says of one case's output."""

    wrong: WrongOutput
    standard: Standard
    beside: Sequence[str]  # the faults of the case's other deviations, which may act on the same element

    @cached_property
    def predictions(self) -> Sequence[Prediction]:
        return predictions(self.wrong.arithmetic, self.beside, self.standard.expected, self.standard.arithmetic)

    def states_form_of(self, actual: Array) -> bool:
        y = self.standard.expected.tensor
        shapes = [y.shape, *(each.values.shape for each in self.predictions)]
        if (stated := self.wrong.shape) is not None and len(stated) == actual.ndim:
            shapes.append(tuple(n if m == -1 else m for m, n in zip(stated, actual.shape, strict=True)))
        return actual.dtype.name in (y.dtype, self.wrong.dtype) and actual.shape in shapes

    def predicts_whole(self, actual: Array) -> bool:
        """Whether a fault gives each element of this output. Nothing else explains one of another size."""
        alike = [each for each in self.predictions if not wrong_form(actual, each.expected.tensor)]
        return bool(alike) and bool(reduce(or_, (self._matches(actual, each) for each in alike)).all())

    def explains(self, actual: Array, failing: Array) -> Array:
        """Which of the failing elements are wrong in the stated way."""
        wrong, expected = self.wrong, self.standard.expected
        fits = failing & self._selected() & (wrong.bounds_values or wrong.is_open)
        if wrong.arithmetic:
            alike = (each for each in self.predictions if each.values.size == actual.size)
            fits &= np.any([self._matches(actual, each) for each in alike], axis=0)
        if wrong.distance:
            fits &= ~outside(actual, expected, governing(expected.tensor, [wrong.distance]))
        if wrong.values:
            stated = np.array(wrong.values).astype(actual.dtype if is_float(actual) else np.float64)
            fits &= np.isin(widen(actual), widen(stated)) | (np.isnan(actual) & np.isnan(stated).any())
        if wrong.distinct_values and len(np.unique(actual[fits])) > wrong.distinct_values:
            fits &= False
        return np.asarray(fits)

    def foresees_failure(self) -> bool:
        """False if it affects no element of this case, or if each of its faults may happen to give the right output."""
        affected, standard = self._selected(), self.standard
        if not self.wrong.arithmetic:
            return bool(affected.any())
        each_fault = (predictions([name], (), standard.expected, standard.arithmetic) for name in self.wrong.arithmetic)
        return any(found and (affected & ~reduce(or_, map(self._may_be_right, found))).any() for found in each_fault)

    def _may_be_right(self, prediction: Prediction) -> Array:
        expected, values = self.standard.expected, prediction.expected.values
        if prediction.values.shape != expected.wide.shape:
            return np.array(False)
        is_near = error(values, expected, None) <= prediction.leeway if np.any(prediction.leeway) else False
        return np.asarray(~prediction.unset & (is_near | ~outside(values, expected, self.standard.tolerance)))

    def _selected(self) -> Array:
        return selected(self.wrong.elements, self.standard.expected) if self.wrong.elements else np.array(True)

    def _matches(self, actual: Array, prediction: Prediction) -> Array:
        wrong = outside(actual.reshape(prediction.expected.tensor.shape), prediction.expected, self.standard.tolerance)
        if np.any(prediction.leeway):
            wrong &= ~(error(actual.reshape(wrong.shape), prediction.expected, None) <= prediction.leeway)
        return np.reshape(prediction.unset | ~wrong, actual.shape)
