"""Ways in which a kernel may misread any case. Each is an edit: it yields the cases that such a kernel computes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.ops.attributes import Axes, Axis
from opconform.ops.parameters import Parameter
from opconform.ops.rules import MAX_RANK
from opconform.ops.signature import Quantized

if TYPE_CHECKING:
    from opconform.ops.base import Operator

Edit = Callable[[Case], Iterator[Case]]  # it yields nothing where the mistake cannot be made

_FEW_INPUTS = 3  # that are optional; more belong together, as the gates of a layer do


def common_misreadings(op: "Operator") -> dict[str, Edit]:
    edits: dict[str, Edit] = {}
    if name := op.activation_attribute:
        edits["the activation is ignored"] = attribute_as(name, "none")
        edits["the activation's upper bound is ignored"] = attribute_as(name, "relu", "relu6")
    if any(output.quantized in (Quantized.OWN, Quantized.NEVER) for output in op.outputs):
        edits["an input's zero point is ignored"] = partial(_input_zero_points, lambda zero_point: 0)
        edits["an input's zero point has the wrong sign"] = partial(_input_zero_points, lambda zero_point: -zero_point)
        edits["an input less its zero point wraps around in 8 bits"] = _narrow_differences
    return edits | {"all zero points are ignored": _no_zero_points}


def attribute_as(name: str, value: Any, *instead_of: Any) -> Edit:
    """Take an attribute as `value`: in place of any other, or only of those in `instead_of`."""
    return _AttributeAs(name, value, instead_of)


@dataclass(frozen=True)
class _AttributeAs:
    name: str
    value: Any
    instead_of: tuple[Any, ...]

    def __call__(self, case: Case) -> Iterator[Case]:
        own = case.attrs.get(self.name, self.value)
        if own != self.value and (not self.instead_of or own in self.instead_of):
            yield case.with_attrs(**{self.name: self.value})


def all_misreadings(op: "Operator") -> dict[str, Edit]:
    """List those that an operator declares, and then those that follow from the rest of its signature."""
    edits = dict(op.misreadings())
    declared = {edit.name for edit in edits.values() if isinstance(edit, _AttributeAs)}
    for name in (name for name in op.attributes if name not in declared):
        edits |= {words: attribute_as(name, value) for words, value in _usual_values(name, op.attributes[name])}
    optional = [place for place, operand in enumerate(op.inputs) if operand.optional]
    for place in optional if len(optional) <= _FEW_INPUTS else ():
        if f"the {(name := op.inputs[place].name)} is ignored" not in edits:
            edits[f"the input {name} is ignored"] = partial(_without_input, place)
    return edits | {
        "wide integers are rounded as float32 rounds them": partial(_through, "float32"),
        "int64 inputs are cut to 32 bits": partial(_through, "int32"),
    }


def _usual_values(name: str, parameter: Parameter) -> Iterator[tuple[str, Any]]:
    if parameter.kind is bool:
        yield from ((f"{name} is taken as {str(value).lower()}", value) for value in (False, True))
    elif isinstance(parameter, Axis):
        yield from ((f"{name} is taken as the {which}", axis) for which, axis in (("first", 0), ("last", -1)))
    elif isinstance(parameter, Axes):
        yield from [(f"{name} is ignored", ())] if parameter.default == () else ()
    elif isinstance(parameter.default, int | float) and not parameter.only_with:
        is_per_axis = any(parameter.takes_value((parameter.default,) * rank) for rank in range(1, MAX_RANK))
        yield from () if is_per_axis else [(f"{name} is taken as {parameter.default:g}", parameter.default)]


def _without_input(place: int, case: Case) -> Iterator[Case]:
    if place < len(operands := case.operands) and operands[place]:
        yield case.with_operands([*operands[:place], None, *operands[place + 1 :]])


def _through(dtype: str, case: Case) -> Iterator[Case]:
    """Convert the wide integers to this type, and back."""

    def converted(x: Tensor) -> Tensor:
        if x.dtype not in ("int32", "int64") or x.is_quantized:
            return x
        with np.errstate(invalid="ignore"):
            return x.with_values(np.asarray(x.values.astype(dtype).astype(x.dtype)))

    if case.inputs[0].dtype in {"int32", "int64"} - {dtype}:
        yield replace(case, inputs=tuple(map(converted, case.inputs)))


def _input_zero_points(change: Callable[[int], int], case: Case) -> Iterator[Case]:
    """Change the zero point of each input by itself, and of all."""
    changed = {
        position: replace(x, zero_point=change(x.zero_point))
        for position, x in enumerate(case.inputs)
        if isinstance(x.zero_point, int) and x.zero_point
    }
    return _each_and_all(case, changed)


def _narrow_differences(case: Case) -> Iterator[Case]:
    """Wrap each input by itself, and all. The middle of the type as a zero point leaves room for any signed byte."""
    changed: dict[int, Tensor] = {}
    for position, x in enumerate(case.inputs):
        if x.is_quantized and x.type.bits == 8 and isinstance(x.zero_point, int):
            middle = int(x.bounds[0]) + 128
            wrapped = np.asarray(x.minus_zero_point.astype(np.int8).astype(np.int64) + middle, x.dtype)
            changed |= {position: replace(x, zero_point=middle).with_values(wrapped)} if x.zero_point != middle else {}
    yield from _each_and_all(case, changed)


def _each_and_all(case: Case, changed: Mapping[int, Tensor]) -> Iterator[Case]:
    yield from (case.with_input(position, x) for position, x in changed.items())
    if len(changed) > 1:
        yield replace(case, inputs=tuple(changed.get(position, x) for position, x in enumerate(case.inputs)))


def _no_zero_points(case: Case) -> Iterator[Case]:
    if any(y.zero_point for y in case.outputs) and any(x.zero_points.any() for x in case.inputs):
        inputs, outputs = (tuple(replace(x, zero_point=0) for x in tensors) for tensors in (case.inputs, case.outputs))
        yield replace(case, inputs=inputs, outputs=outputs)
