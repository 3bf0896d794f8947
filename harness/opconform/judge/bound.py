"""The derived bound of a float case: its operator's, less what an activation uses up."""

from functools import lru_cache

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints
from opconform.ops.activation import REAL_RANGES


class Bound:
    """Keeps the least and the most that each element's bound can be, and works out the bound where that matters.

    Elements are numbered as in the flattened output.
    """

    def __init__(self, case: Case) -> None:
        op, shape = ops.operator(case.op), case.output.shape or (1,)  # a scalar's bound may have an axis, of its scale
        with np.errstate(all="ignore"):
            worst = np.broadcast_to(op.bound(case), shape).ravel()
            self._clamped = _clamped_by(case) if worst.any() else np.zeros(worst.size)
            self._most = self._least = _room(worst, self._clamped)
            self._refinement = op.refinement(case)
            if self._refinement:
                self._least = np.minimum(_room(self._refinement.least.ravel(), self._clamped), self._most)

    def at(self, elements: Ints) -> Floats:
        self._refine(elements[self._least[elements] < self._most[elements]])
        return self._most[elements]

    def admits(self, errors: Floats) -> Array:
        flat = errors.ravel()
        if self._refinement:
            self._refine(np.flatnonzero((flat > self._least) & (flat <= self._most)))
        return (flat <= self._most).reshape(errors.shape)

    def _refine(self, elements: Ints) -> None:
        if self._refinement and elements.size:
            with np.errstate(all="ignore"):
                refined = _room(self._refinement.at(elements), self._clamped[elements])
            self._least[elements] = self._most[elements] = refined.clip(self._least[elements], self._most[elements])


@lru_cache(maxsize=1)  # it is the same under every arithmetic, and a case is judged on all backends in a row
def bound_of(case: Case) -> Bound:
    return Bound(case)


def _clamped_by(case: Case) -> Floats:
    """How far beyond the activation's ends each result lies."""
    if (activation := case.attrs.get("activation", "none")) == "none":
        return np.zeros(case.output.size)
    unclamped = ops.wide_reference(case.with_attrs(activation="none")).ravel()
    beyond: Floats = np.abs(unclamped - np.clip(unclamped, *REAL_RANGES[activation]))
    return beyond


def _room(bound: Floats, clamped: Floats) -> Floats:
    """What an activation clamps is only selected, which uses up the room. Terms that are not finite leave none."""
    room = np.maximum(bound - clamped, 0)
    return np.where(np.isfinite(room), room, 0)
