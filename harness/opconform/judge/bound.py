"""The derived bound of a float case: its operator's, plus a narrow type's rounding, less what an activation uses up."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32
from opconform.core.tensor import Array, Floats, Ints
from opconform.errors import HarnessFault
from opconform.ops.base import Operator, per_output
from opconform.registry import our_fault


class Bound:
    """Keeps the least and the most that each element's bound can be, and works out the bound where that matters.

    Elements are numbered as in the flattened output.
    """

    def __init__(self, case: Case, position: int = 0) -> None:
        op = ops.operator(case.op)
        shape = case.outputs[position].shape or (1,)  # a scalar's bound may have an axis, of its scale
        with np.errstate(all="ignore"), our_fault(f"work out the bound of {case.id}"):
            worst = np.broadcast_to(_declared_bound(op, case, position), shape).ravel()
            self._rounding = _last_rounding(case, position, worst)
            worst = worst + self._rounding
            is_clamped = not position and op.activation(case) != "none" and worst.any()
            self._clamped = _clamped_by(op, case) if is_clamped else np.zeros(worst.size)
            self._most = self._least = _room(worst, self._clamped)
            self._refinement = None if position else op.refinement(case)
            if self._refinement:
                self._least = np.minimum(
                    _room(self._refinement.least.ravel() + self._rounding, self._clamped), self._most
                )

    def at(self, elements: Ints) -> Floats:
        self._refine(elements[self._least[elements] < self._most[elements]])
        return self._most[elements]

    def in_float32(self, elements: Ints) -> Floats:
        """The bound before the last rounding to a narrower type."""
        return np.maximum(self.at(elements) - self._rounding[elements], 0)

    def most_at(self, element: int) -> float:
        return float(self._most[element])

    def admits(self, errors: Floats) -> Array:
        flat = errors.ravel()
        if self._refinement:
            self._refine(np.flatnonzero((flat > self._least) & (flat <= self._most)))
        return (flat <= self._most).reshape(errors.shape)

    def _refine(self, elements: Ints) -> None:
        if self._refinement and elements.size:
            with np.errstate(all="ignore"):
                refined = _room(self._refinement.at(elements) + self._rounding[elements], self._clamped[elements])
            self._least[elements] = self._most[elements] = refined.clip(self._least[elements], self._most[elements])


@lru_cache(maxsize=16)  # it is the same under every arithmetic, and a case is judged on all backends in a row
def bound_of(case: Case, position: int) -> Bound:
    return Bound(case, position)


@lru_cache(maxsize=1)  # each output asks in turn
def _declared_bounds(op: Operator, case: Case) -> Sequence[Array]:
    return per_output(op.bound(case))


def _declared_bound(op: Operator, case: Case, position: int) -> Array:
    """Take one output's bound. A lone array may serve several outputs only if the others need none."""
    outputs, bounds = op.results(case), _declared_bounds(op, case)
    if outputs[position].exact:
        return np.zeros(())
    inexact = sum(y.is_float and not output.exact for output, y in zip(outputs, case.outputs, strict=True))
    if len(bounds) != len(outputs) and (len(bounds) != 1 or (inexact > 1 and np.any(bounds[0]))):
        raise HarnessFault(f"{op.name} has {len(outputs)} outputs, so its `bound` must return a list with one for each")
    bound = np.asarray(bounds[position if len(bounds) > 1 else 0])
    if (bound < 0).any():
        raise HarnessFault(f"{case.id}: the `bound` of {op.name} is negative")
    return bound


def _last_rounding(case: Case, position: int, bound: Floats) -> Floats:
    """Half a step of a type that is narrower than float32, wherever a float32 result may be off at all."""
    if (dtype := case.outputs[position].type).bits >= FLOAT32.bits or not bound.any():
        return np.zeros(bound.size)
    size = np.maximum(np.abs(ops.wide_references(case)[position]).ravel() + bound, dtype.least_normal)
    return np.where(bound > 0, np.ldexp(dtype.epsilon / 4, np.frexp(size)[1]), 0)


def _clamped_by(op: Operator, case: Case) -> Floats:
    """How far beyond the activation's bounds each result lies."""
    unclamped = ops.wide_references(case.with_attrs(**{op.activation_attribute: "none"}))[0].ravel()
    beyond: Floats = np.abs(unclamped - np.clip(unclamped, *op.output_range(case, USUAL)))
    return beyond


def _room(bound: Floats, clamped: Floats) -> Floats:
    """What an activation clamps is only selected, which uses up the room. Terms that are not finite leave none."""
    room = np.maximum(bound - clamped, 0)
    return np.where(np.isfinite(room), room, 0)
