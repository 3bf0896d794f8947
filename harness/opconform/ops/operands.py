"""What a signature means for a case's tensors: which are valid, and which a matrix or a silent spec gets."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field

from opconform.core.case import Case
from opconform.core.quantization import UNQUANTIZED, Quantization
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis, AxisNumber
from opconform.ops.parameters import Parameter, Positive, Row, choice, dimensions, flag, words
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Output, Quantized, names_in_words

if TYPE_CHECKING:
    from opconform.ops.base import Operator

_PER_CHANNEL = (Quantized.AS_WEIGHTS, Quantized.AS_BIAS)
_None: Any = Annotated[words("none"), AfterValidator(lambda word: None)]
_QUANTIZED_AXIS = Axis(_None | AxisNumber, None, "none, or an axis from 0 or back from -1")
BLOCK_SIZE = Parameter(_None | Positive, None, "none, or how many neighbours share a scale")


def require_count(op: "Operator", inputs: Sequence[Tensor | None]) -> None:
    """Raise `InvalidCase` unless there is a tensor for each input that is not optional, and none too many."""
    found = sum(x is not None for x in inputs)
    required = [place for place, operand in enumerate(op.inputs) if not operand.optional]
    if not required[-1] < len(inputs) < len(op.inputs) + op.inputs[-1].most:
        raise InvalidCase(f"{op.name} takes {names_in_words(op.inputs, 'inputs')}; found {found}", "inputs")
    for place in (place for place, x in enumerate(inputs) if x is None):
        if not (operand := op.inputs[min(place, len(op.inputs) - 1)]).optional:
            raise InvalidCase(f"{op.name} cannot do without {operand.name}; give it a tensor", "inputs")


def check_inputs(op: "Operator", case: Case) -> None:
    """Raise `InvalidCase` unless each input has a type and a quantization that its declaration allows."""
    main = op.main_input(case)
    if op.types:
        rules.require_type(case, op.types, op.main_position(case))
    for position, (operand, x) in enumerate(zip(op.operands(case), case.inputs, strict=True)):
        if operand.types:
            rules.require_type(case, operand.types, position, operand.name)
        elif isinstance(operand.quantized, Like):
            model = _model_of(operand.quantized, op, case)
            if (x.dtype, x.quantization) != (model.dtype, model.quantization):
                whose = f"{operand.quantized.name}'s" if operand.quantized.name else "the first's"
                message = f"{op.name} does not convert; give {operand.name} {whose} dtype, scale and zero point"
                raise InvalidCase(message, "inputs", position)
        elif operand.has_main_type and (first := rules.type_name(main)) != (other := rules.type_name(x)):
            message = f"{op.name} does not mix {first} with {other}; give both one type"
            raise InvalidCase(message, "inputs", position, "dtype")


def check_outputs(op: "Operator", case: Case) -> None:
    for position, (output, y) in enumerate(zip(op.results(case), case.outputs, strict=True)):
        if isinstance(output.quantized, Like):
            rules.require_same_quantization(case, _model_of(output.quantized, op, case), position)
        elif output.quantized is not Quantized.FIXED:
            usual = y.dtype if output.quantized is Quantized.NEVER else rules.type_name(op.main_input(case))
            rules.require_output_type(case, *(output.types or [usual]), position=position)


def check_quantization(declared: Operand | Output, x: Tensor, where: tuple[str | int, ...]) -> None:
    """Raise `InvalidCase` if the tensor has more scales or zero points than its declaration allows."""
    if x.quantized_axis is None and x.block_size is None:
        if not x.quantization.is_per_tensor and declared.quantized not in _PER_CHANNEL:
            if declared.quantized is Quantized.PER_AXIS:
                raise InvalidCase("there are several scales or zero points; add `quantized_axis`", *where, "scale")
            raise InvalidCase("only weights and their bias are quantized per channel; give one number", *where, "scale")
        return
    takes_blocks = isinstance(declared, Operand) and declared.in_blocks
    if takes_blocks and not x.block_size:
        message = (
            f"{declared.name} has a quantized_axis only with a block_size; a list of scales alone is by output channel"
        )
        raise InvalidCase(message, *where, "quantized_axis")
    if declared.quantized is not Quantized.PER_AXIS and not takes_blocks:
        raise InvalidCase(f"{declared.name} is not quantized along an axis or in blocks; remove that", *where)
    if not x.is_quantized or x.quantized_axis not in range(len(x.shape)):
        message = f"{declared.name} needs a scale, and a quantized_axis from 0 to {len(x.shape) - 1}"
        raise InvalidCase(message, *where, "quantized_axis")
    needed = math.prod(x.quantization.parameter_shape(x.shape))
    for name, entries in (("scale", x.scale), ("zero_point", x.zero_point)):
        if isinstance(entries, tuple) and len(entries) != needed:
            raise InvalidCase(f"{name} has {len(entries)} entries; give one, or {needed}", *where, name)


def check_values(op: "Operator", case: Case) -> None:
    """Raise `InvalidCase` if an input holds a value outside its declared range."""
    for position, (operand, x) in enumerate(zip(op.operands(case), case.inputs, strict=True)):
        if operand.values and x.data is not None:
            low, high = operand.values(case)
            if (outside := np.ravel(x.wide)[~((np.ravel(x.wide) >= low) & (np.ravel(x.wide) <= high))]).size:
                message = f"{operand.name} holds {outside[0]}; its values run from {low} to {high} here"
                raise InvalidCase(message, "inputs", position, "data")


def default_output(op: "Operator", output: Output, case: Case) -> Tensor:
    """The output's type and quantization where a spec is silent. It has the main input's shape."""
    x = op.main_input(case)
    if isinstance(output.quantized, Like):
        model = _model_of(output.quantized, op, case)
        return Tensor(model.dtype, x.shape, scale=model.scale, zero_point=model.zero_point)
    if output.quantized is Quantized.NEVER:
        return Tensor(output.types[0] if output.types else x.dtype, x.shape)
    return op.default_output(x)


def with_shared_quantization(op: "Operator", case: Case) -> Case:
    """Give each tensor that is declared `Like` an input the quantization which that input has now."""

    def following(declared: Operand | Output, x: Tensor) -> Tensor:
        if not isinstance(declared.quantized, Like):
            return x
        quantization = _model_of(declared.quantized, op, case).quantization
        return x if x.quantization == quantization else x.with_quantization(quantization)

    inputs = tuple(map(following, op.operands(case), case.inputs))
    outputs = tuple(map(following, op.results(case), case.outputs))
    return case if inputs + outputs == case.tensors else replace(case, inputs=inputs, outputs=outputs)


def _model_of(like: Like, op: "Operator", case: Case) -> Tensor:
    return (like.name and op.input(case, like.name)) or op.main_input(case)


def matrix_axes(op: "Operator") -> Mapping[str, Parameter]:
    axes = dict(axis for place, operand in enumerate(op.inputs) for axis in _axes_of(operand, place == op.main_place))
    return axes | {f"{each.name}_dtype": choice(*dtypes) for each in op.outputs if len(dtypes := _dtypes(each)) > 1}


def _dtypes(declared: Operand | Output) -> list[str]:
    return list(dict.fromkeys(map(rules.dtype_of, declared.types)))


def matrix_outputs(op: "Operator", row: Row) -> list[Mapping[str, Any]]:
    """List what a row says of each output: its type where it has several, and what the operator adds for the first."""
    stated = [_matrix_type(each, row.get(f"{each.name}_dtype")) for each in op.outputs]
    return [{**stated[0], **op.matrix_output(row)}, *stated[1:]]


def _matrix_type(declared: Operand | Output, dtype: str | None) -> dict[str, Any]:
    return {"dtype": dtype, "scale": None if dtype in declared.types else 1.0} if dtype and declared.types else {}


def _axes_of(operand: Operand, is_main: bool) -> Iterator[tuple[str, Parameter]]:
    prefix = "" if is_main else f"{operand.name}_"
    if operand.optional:
        yield operand.name, flag(True)
    if operand.most > 1:
        yield "count", Parameter(Annotated[int, Field(ge=1, le=operand.most)], 2, f"1 to {operand.most} inputs")
    if not is_main:
        yield f"{prefix}shape", dimensions(None, draw=_any_shape)
    if not is_main and len(dtypes := _dtypes(operand)) > 1:
        yield f"{prefix}dtype", choice(*dtypes)
    if operand.quantized is Quantized.PER_AXIS:
        yield f"{prefix}quantized_axis", _QUANTIZED_AXIS
        yield f"{prefix}block_size", BLOCK_SIZE


def _any_shape(sampler: Sampler) -> tuple[int, ...] | None:
    """Draw the main input's shape, its last axes, or an unrelated one. The operator refuses what does not fit."""
    tail = sampler.shape[sampler.rng.integer(0, len(sampler.shape)) :]
    return sampler.pick((None, tail, tuple(sampler.length() for _ in range(sampler.rng.integer(0, 2)))))


def matrix_inputs(op: "Operator", x: Tensor, row: Row) -> Sequence[Tensor | None]:
    """Build each input with the main one's type and shape, unless its declaration or the row says otherwise."""
    inputs: list[Tensor | None] = []
    for place, operand in enumerate(op.inputs):
        tensor = _matrix_input(operand, "" if place == op.main_place else f"{operand.name}_", x, row)
        inputs += (
            [None]
            if operand.optional and not row[operand.name]
            else [tensor] * (row["count"] if operand.most > 1 else 1)
        )
    return inputs


def packed_as_constant(x: Tensor) -> Tensor:
    """Make a constant of an int4 input: models hold that type only as weights."""
    return replace(x, constant=True) if x.type.bits == 4 else x


def _matrix_input(operand: Operand, prefix: str, x: Tensor, row: Row) -> Tensor:
    if prefix and row[f"{prefix}shape"] is not None:
        x = replace(x, shape=row[f"{prefix}shape"])
    if operand.types:
        x = replace(x, **_matrix_type(operand, row.get(f"{prefix}dtype", _dtypes(operand)[0])))
    if operand.quantized is Quantized.AS_BIAS and x.is_quantized and not operand.types:
        x = replace(x, dtype="int32")
    if operand.quantized in (Quantized.AS_BIAS, Quantized.NEVER):
        x = x.with_quantization(UNQUANTIZED)
    if x.is_quantized and x.shape and (axis := row.get(f"{prefix}quantized_axis")) is not None:
        if not -len(x.shape) <= axis < len(x.shape):
            raise InvalidCase(f"{operand.name} has no axis {axis} to be quantized along")
        along = Quantization(1.0, 0, axis % len(x.shape), row[f"{prefix}block_size"])
        if (count := math.prod(along.parameter_shape(x.shape))) > 1:
            x = x.with_quantization(along._replace(scale=(1.0,) * count))
    return x
