"""Varying the length of an axis, together with the axes of other inputs that belong to it."""

from collections.abc import Iterator, Mapping

import numpy as np

from opconform.core.case import Case
from opconform.explain.experiments.variable import Variable
from opconform.explain.shrink import valid
from opconform.explain.shrink.shapes import axes_that_may_belong, taken

Axes = Mapping[int, int]  # an axis by input

_USUAL_LENGTHS = (1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 64)


def variables(case: Case) -> list[Variable]:
    return [variable(case, axes) for axes in free_axes(case)]


def variable(case: Case, axes: Axes) -> Variable:
    """A longer axis repeats its values, so that one that triggers the fault stays."""
    length = min(case.inputs[i].shape[axis] for i, axis in axes.items())
    levels = (*_USUAL_LENGTHS, length - 1, length + 1, length + 2, 2 * length)
    return Variable(length, levels, lambda n: taken(case, axes, np.arange(n) % length, length) if n > 0 else ())


def free_axes(case: Case) -> list[Axes]:
    """Find the sets of axes that can change together: the smallest such, and those that broadcasting lines up."""
    found: list[Axes] = []
    for i, x in enumerate(case.inputs):
        for axis in range(len(x.shape)):
            aligned = {
                j: other
                for j, y in enumerate(case.inputs)
                if (other := axis - len(x.shape) + len(y.shape)) >= 0 and y.shape[other] == x.shape[axis]
            }
            smallest: list[Axes] = []
            for axes in sorted(axes_that_may_belong(case, i, axis), key=len):
                if not any(each.items() <= axes.items() for each in smallest) and _can_change(case, axes):
                    smallest.append(axes)
            is_broadcast = not x.layout and aligned not in smallest and _can_change(case, aligned)
            found += [axes for axes in ([aligned] if is_broadcast else []) + smallest if axes not in found]
    return found


def _can_change(case: Case, axes: Axes) -> bool:
    return any(True for _ in valid(_neighbours(variable(case, axes))))


def _neighbours(length: Variable) -> Iterator[Case]:
    for level in dict.fromkeys((length.level + 1, 2 * length.level)):
        yield from length.at(level)
