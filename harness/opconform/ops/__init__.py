"""The operators, and what generic code asks of them: to put a case together, to check it and to compute it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.behaviours import Behaviour
from opconform.core.case import Case
from opconform.core.dtypes import widen
from opconform.core.quantization import UNQUANTIZED
from opconform.core.tensor import Array, Tensor
from opconform.errors import InvalidCase
from opconform.ops import operands, rules, via_float
from opconform.ops.base import Operator, per_output
from opconform.ops.registration import operator, operators
from opconform.ops.signature import Operand, Output, names_in_words, spelled_out

__all__ = [
    "assemble",
    "check",
    "completed",
    "in_floats",
    "is_valid",
    "main_dtype",
    "named_inputs",
    "operator",
    "operators",
    "reference",
    "references",
    "shaped",
    "unactivated",
    "wide_reference",
    "wide_references",
]


def assemble(
    id: str,
    op: Operator,
    attrs: Mapping[str, Any],
    inputs: Sequence[Tensor | None],
    outputs: Sequence[Mapping[str, Any]] = (),
) -> Case:
    """Put a case together, valid or not, from what a spec says. None stands for an optional input that is left out.

    `outputs` has the stated fields of the first few. One that states no shape has the main input's.
    """
    operands.require_count(op, inputs)
    if len(outputs) >= len(op.outputs) + op.outputs[-1].most:
        raise InvalidCase(f"{op.name} gives {names_in_words(op.outputs, 'outputs')}; found {len(outputs)}", "outputs")
    defaults = {name: parameter.default for name, parameter in op.attributes.items()}
    case = Case(id, op.name, {**defaults, **attrs}, (), ()).with_operands(inputs)
    stated = [*outputs, *[{}] * (len(op.outputs) - len(outputs))]
    usual = (operands.default_output(op, output, case) for output in spelled_out(op.outputs, len(stated)))
    return completed(replace(case, outputs=tuple(map(_as_stated, usual, stated))))


def _as_stated(usual: Tensor, stated: Mapping[str, Any]) -> Tensor:
    if "scale" in stated or stated.get("dtype", usual.dtype) != usual.dtype:
        usual = usual.with_quantization(UNQUANTIZED)
    return replace(usual, **stated) if stated else usual


def completed(case: Case) -> Case:
    """Spell out the attributes' shorthands, and fill in what else a spec may leave out."""
    op = operator(case.op)
    attrs = {name: op.attributes[name].completed(value, case) for name, value in case.attrs.items()}
    attrs = {name: value for name, value in attrs.items() if value is not None or not op.attributes[name].omitted}
    return op.complete(case if attrs == case.attrs else replace(case, attrs=attrs))


def shaped(case: Case) -> Case:
    """Check a case, and give it the outputs' shapes, and their number, that its operator says. Raises `InvalidCase`."""
    op = operator(case.op)
    declared: list[Operand | Output] = [*op.operands(case), *op.results(case)]
    for declaration, (where, tensor) in zip(declared, rules.located(case), strict=True):
        rules.require_within(tensor.size, rules.MAX_ELEMENTS, "elements", *where, "shape")
        rules.require_within(len(tensor.shape), rules.MAX_RANK, "axes", *where, "shape")
        operands.check_quantization(declaration, tensor, where)
    op.check_types(case)
    rules.require_rank(case, *op.ranks, op.main_position(case))
    for name in case.attrs:
        op.attributes[name].check(case, name)
    op.check(case)
    operands.check_outputs(op, case)
    operands.check_values(op, case)
    outputs = tuple(_shaped_outputs(op, case))
    return case if outputs == case.outputs else replace(case, outputs=outputs)


def _shaped_outputs(op: Operator, case: Case) -> Iterator[Tensor]:
    shapes = [tuple(map(int, shape)) for shape in op.output_shapes(case)]
    rules.require_within(len(shapes), len(op.outputs) - 1 + op.outputs[-1].most, "outputs", "attrs")
    for position, shape in enumerate(shapes):
        y = case.outputs[min(position, len(case.outputs) - 1)]
        y = y if y.shape == shape and position < len(case.outputs) else replace(y, shape=shape)
        where = rules.output_place(case, position)
        rules.require_within(y.size, rules.MAX_ELEMENTS, "output elements", *where)
        rules.require_within(len(shape), rules.MAX_RANK, "output axes", *where)
        if min(shape, default=1) < 1:
            raise InvalidCase(f"the output would have shape {list(shape)}, and so no element", *where)
        yield y


def check(case: Case) -> None:
    """Raise `InvalidCase` unless the case is valid."""
    right = shaped(case).outputs
    if len(right) != len(case.outputs):
        raise InvalidCase(f"{case.op} has {len(right)} outputs here, not {len(case.outputs)}", "outputs")
    for position, (y, stated) in enumerate(zip(right, case.outputs, strict=True)):
        if y.shape != stated.shape:
            message = f"the output has shape {list(y.shape)}, not {list(stated.shape)}"
            raise InvalidCase(message, *rules.output_place(case, position), "shape")


def is_valid(case: Case) -> bool:
    try:
        check(case)
    except InvalidCase:
        return False
    return True


def main_dtype(case: Case) -> str:
    return operator(case.op).main_input(case).dtype


def named_inputs(case: Case) -> Iterator[tuple[str, Tensor]]:
    return zip((operand.name for operand in operator(case.op).operands(case)), case.inputs, strict=True)


def wide_references(case: Case, arithmetic: Arithmetic | None = None) -> tuple[Array, ...]:
    """Compute the outputs of a valid case as int64 or float64, in the golden arithmetic unless another is given."""
    op = operator(case.op)
    arithmetic = arithmetic or op.arithmetic(case)
    if Behaviour.VIA_FLOAT in arithmetic.behaviours and (floats := in_floats(case)):
        return (_nearest(wide_reference(floats), case, arithmetic),)
    if arithmetic.tail:
        leftover, other = arithmetic.tail
        pairs = zip(wide_references(case, other), wide_references(case, arithmetic.without_tail()), strict=True)
        return tuple(np.where(leftover.mask(body.shape), tail, body) for tail, body in pairs)
    with np.errstate(all="ignore"):
        results = per_output(op.compute(case, arithmetic))
    if len(results) != len(case.outputs):
        raise ValueError(f"the reference gives {len(results)} arrays for {len(case.outputs)} outputs")
    return tuple(map(_in_shape, results, case.outputs))


@lru_cache(maxsize=4)  # the reference and the judge ask in turn
def in_floats(case: Case) -> Case | None:
    """`Operator.in_floats`, without the fused activation, whose ends may be stored values."""
    floats = operator(case.op).in_floats(case)
    return floats and unactivated(floats)


def unactivated(case: Case) -> Case:
    op = operator(case.op)
    return case if op.activation(case) == "none" else case.with_attrs(**{op.activation_attribute: "none"})


def _nearest(real: Array, case: Case, arithmetic: Arithmetic) -> Array:
    """Make an output of real results. Integers are quantized with ties to even, and NaN gives the zero point."""
    y, op = case.output, operator(case.op)
    if y.type.kind != "integer":
        return op.activate(real, case, arithmetic)
    with np.errstate(all="ignore"):
        steps = via_float.in_steps(np.where(np.isnan(real), 0, real), y)[0]
    whole = np.rint(steps.clip(-(2**40), 2**40)).astype(np.int64)
    return op.activate(whole, case, arithmetic)


def _in_shape(result: Array, y: Tensor) -> Array:
    """A reference may give its values flat, but a transposed result must not pass for the right one."""
    values = np.asarray(result)
    if values.shape != y.shape:
        if values.size != y.size or (values.ndim > 1 and values.squeeze().shape != tuple(n for n in y.shape if n > 1)):
            raise ValueError(f"the reference gives shape {list(values.shape)}, and the output has {list(y.shape)}")
        values = values.reshape(y.shape)
    return values if values.dtype in (np.float64, np.int64) else widen(values)


def references(case: Case, arithmetic: Arithmetic | None = None) -> tuple[Array, ...]:
    """Compute the outputs of a valid case, in their dtypes."""
    pairs = zip(wide_references(case, arithmetic), case.outputs, strict=True)
    with np.errstate(all="ignore"):
        return tuple(values.astype(y.dtype, order="C") for values, y in pairs)


def wide_reference(case: Case, arithmetic: Arithmetic | None = None) -> Array:
    """`wide_references`, for an operator that has one output."""
    (values,) = wide_references(case, arithmetic)
    return values


def reference(case: Case, arithmetic: Arithmetic | None = None) -> Array:
    """`references`, for an operator that has one output."""
    (values,) = references(case, arithmetic)
    return values
