"""Running the reference while watching it: which steps it takes, on what, and with what result."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic, Function, Step
from opconform.arithmetic.limits import CLAMP, OVERFLOW, SUBNORMALS
from opconform.arithmetic.observe import OBSERVER
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.ops.reads import Element, Place, unravel


@dataclass
class Call:
    step: Step[Any] | None  # None for an observed function within a step
    name: str
    arguments: tuple[Any, ...]
    result: Any = None
    inner: list["Call"] = field(default_factory=list)


@dataclass(frozen=True)
class _Watched(Arithmetic):
    """It hands each call of a step to `record`, which makes it."""

    record: Callable[..., Any] = field(kw_only=True)

    def __getitem__(self, step: Step[Function]) -> Function:
        function = super().__getitem__(step)
        return cast(Function, partial(self.record, step, function)) if step.elementwise else function


def own_arithmetic(shape: Shape, arithmetic: Arithmetic, index: Shape) -> tuple[Arithmetic, bool]:
    """Find the arithmetic of one element of an output, and whether it lies in a SIMD tail."""
    if arithmetic.tail and arithmetic.tail[0].mask(shape)[index]:
        return own_arithmetic(shape, arithmetic.tail[1], index)[0], True
    return arithmetic.without_tail(), False


def locate(case: Case, arithmetic: Arithmetic, element: Element) -> Place:
    """Number the elements at the clamp, and see which number comes out."""
    shapes = []

    def number(x: Array, low: float, high: float) -> Array:
        shapes.append(np.shape(x))
        return np.arange(np.size(x)).reshape(np.shape(x))

    numbering = arithmetic.using(CLAMP, number).using(OVERFLOW, OVERFLOW.usual).using(SUBNORMALS, SUBNORMALS.usual)
    numbers, y = ops.wide_references(case, numbering)[element.output], case.outputs[element.output]
    if not shapes or not np.array_equal(np.sort(numbers, axis=None), np.arange(math.prod(shapes[-1]))):
        return Place(y.shape or (1,), element.at or (0,))  # the clamp is not this output's last step
    shape = shapes[-1] or (1,)
    return Place(shape, unravel(int(numbers[element.at]), shape))


def calls_made(case: Case, arithmetic: Arithmetic) -> tuple[list[Call], tuple[Array, ...]]:
    """Run the reference, and list its steps in the order taken, with the wide outputs."""
    stack = [Call(None, "reference", ())]

    def record(step: Step[Any] | None, function: Callable[..., Any], *arguments: Any) -> Any:
        if not step and not stack[-1].step:  # a part of another rounding, or preparation such as a padding value
            return function(*arguments)
        call = Call(step, function.__name__, arguments)
        stack[-1].inner.append(call)
        stack.append(call)
        call.result = function(*arguments)
        return stack.pop().result

    token = OBSERVER.set(partial(record, None))
    try:
        outputs = ops.wide_references(case, _Watched(arithmetic.unusual, record=record))
    finally:
        OBSERVER.reset(token)
    return stack[0].inner, outputs
