"""Ways in which a kernel may misread any case. Each is an edit: it yields the cases that such a kernel computes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from opconform.core.case import Case
from opconform.ops.signature import Quantized

if TYPE_CHECKING:
    from opconform.ops.base import Operator

Edit = Callable[[Case], Iterator[Case]]  # it yields nothing where the mistake cannot be made


def common_misreadings(op: "Operator") -> dict[str, Edit]:
    edits: dict[str, Edit] = {}
    if name := op.activation_attribute:
        edits["the activation is ignored"] = attribute_as(name, "none")
        edits["the activation's upper bound is ignored"] = attribute_as(name, "relu", "relu6")
    if any(output.quantized in (Quantized.OWN, Quantized.NEVER) for output in op.outputs):
        edits["an input's zero point is ignored"] = partial(_input_zero_points, lambda zero_point: 0)
        edits["an input's zero point has the wrong sign"] = partial(_input_zero_points, lambda zero_point: -zero_point)
    return edits | {"all zero points are ignored": _no_zero_points}


def attribute_as(name: str, value: Any, *instead_of: Any) -> Edit:
    """Take an attribute as `value`: in place of any other, or only of those in `instead_of`."""

    def edit(case: Case) -> Iterator[Case]:
        if case.attrs[name] != value and (not instead_of or case.attrs[name] in instead_of):
            yield case.with_attrs(**{name: value})

    return edit


def _input_zero_points(change: Callable[[int], int], case: Case) -> Iterator[Case]:
    """Change the zero point of each input by itself, and of all."""
    changed = {
        position: replace(x, zero_point=change(x.zero_point))
        for position, x in enumerate(case.inputs)
        if isinstance(x.zero_point, int) and x.zero_point
    }
    yield from (case.with_input(position, x) for position, x in changed.items())
    if len(changed) > 1:
        yield replace(case, inputs=tuple(changed.get(position, x) for position, x in enumerate(case.inputs)))


def _no_zero_points(case: Case) -> Iterator[Case]:
    if any(y.zero_point for y in case.outputs) and any(x.zero_points.any() for x in case.inputs):
        inputs, outputs = (tuple(replace(x, zero_point=0) for x in tensors) for tensors in (case.inputs, case.outputs))
        yield replace(case, inputs=inputs, outputs=outputs)
