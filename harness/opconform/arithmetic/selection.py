"""Ways to select one of two floats. They differ in what becomes of NaN and of subnormals."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import SUBNORMALS
from opconform.core.tensor import Array

Select = Callable[[Array, Array], Array]  # such as np.maximum
Selection = Callable[[Array, Array, Array], Array]  # from a, b and the selected one, which is NaN if either is


def nan_if_either(a: Array, b: Array, selected: Array) -> Array:
    """NaN passes through, as IEEE 754's maximum and minimum have it."""
    return selected


def second_beside_nan(a: Array, b: Array, selected: Array) -> Array:
    """If either is NaN the result is b, as with `a > b ? a : b`."""
    return np.where(np.isnan(selected), b, selected)


def first_beside_nan(a: Array, b: Array, selected: Array) -> Array:
    """If either is NaN the result is a."""
    return np.where(np.isnan(selected), a, selected)


def flushed_operand(a: Array, b: Array, select: Select, arithmetic: Arithmetic) -> Array:
    """An operand that counts as 0 is also handed on as 0."""
    a, b = map(arithmetic[SUBNORMALS], (a, b))
    return arithmetic[SELECTION](a, b, select(a, b))


def unflushed_operand(a: Array, b: Array, select: Select, arithmetic: Arithmetic) -> Array:
    """A subnormal counts as 0 but is handed on as it is, as in QEMU. A tie is settled as NaN is."""
    first, second = map(arithmetic[SUBNORMALS], (a, b))
    selected = select(first, second)
    undecided = np.isnan(selected) | (first == second)
    return arithmetic[SELECTION](a, b, np.where(undecided, np.nan, np.where(selected == first, a, b)))


SELECTION: Step[Selection] = Step("selection", nan_if_either)
SELECTED_OPERAND = Step("selected operand", flushed_operand, elementwise=False)
