"""Ways to select one of two floats. They differ in what becomes of NaN."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.core.tensor import Array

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


SELECTION: Step[Selection] = Step("selection", nan_if_either)
