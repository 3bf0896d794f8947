"""Running the reference while watching it: which steps it takes, on what, and with what result."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.observe import OBSERVER
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape

# `subnormals` is applied around the operator, not within it, and `nearest` gives indices, not values.
_STEPS = [step.name for step in fields(Arithmetic) if step.name not in ("tail", "subnormals", "nearest")]


@dataclass
class Call:
    step: str  # the field of `Arithmetic`; empty for an observed function within a step
    name: str
    arguments: tuple[Any, ...]
    result: Any = None
    inner: list["Call"] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """Where an output element lies in the arrays that the operator works on, which need not have the output's shape."""

    shape: Shape
    index: Shape

    def of(self, values: Any) -> Any:
        """The element's own value in an array that broadcasts to the working shape, else None."""
        if not isinstance(values, np.ndarray | np.generic | int | float):
            return None
        try:
            return np.broadcast_to(values, self.shape).item(self.index)
        except ValueError:
            return None


def own_arithmetic(case: Case, arithmetic: Arithmetic, index: Shape) -> tuple[Arithmetic, bool]:
    """The arithmetic of this one element, and whether it lies in a SIMD tail."""
    if arithmetic.tail and arithmetic.tail[0].mask(case)[index]:
        return own_arithmetic(case, arithmetic.tail[1], index)[0], True
    return replace(arithmetic, tail=None), False


def locate(case: Case, arithmetic: Arithmetic, index: Shape) -> Place:
    """Number the elements at the clamp, and see which number comes out at `index`."""
    shapes = []

    def number(x: Array, low: float, high: float) -> Array:
        shapes.append(np.shape(x))
        return np.arange(np.size(x)).reshape(np.shape(x))

    numbering = replace(arithmetic, clamp=number, overflow=USUAL.overflow, subnormals=USUAL.subnormals)
    numbers = ops.wide_reference(case, numbering)
    if not shapes:
        return Place(case.output.shape or (1,), index or (0,))
    shape = shapes[-1] or (1,)
    return Place(shape, tuple(map(int, np.unravel_index(numbers[index], shape))))


def trace(case: Case, arithmetic: Arithmetic) -> tuple[list[Call], Array]:
    """The steps in the order taken, and the wide output."""
    stack = [Call("", "reference", ())]

    def record(step: str, function: Callable[..., Any], *arguments: Any) -> Any:
        if not step and not stack[-1].step:  # a part of another rounding, or preparation such as a padding value
            return function(*arguments)
        call = Call(step, function.__name__, arguments)
        stack[-1].inner.append(call)
        stack.append(call)
        call.result = function(*arguments)
        return stack.pop().result

    watched: dict[str, Any] = {step: partial(record, step, getattr(arithmetic, step)) for step in _STEPS}
    token = OBSERVER.set(partial(record, ""))
    try:
        output = ops.wide_reference(case, replace(arithmetic, **watched))
    finally:
        OBSERVER.reset(token)
    return stack[0].inner, output
