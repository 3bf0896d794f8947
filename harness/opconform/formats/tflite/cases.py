"""Which case a TFLite operation is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pydantic import ValidationError

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase
from opconform.formats.tflite.attributes import ENTRIES, Attributes, Entry
from opconform.formats.tflite.operands import LeftOut, Operands, tensor_of
from opconform.formats.tflite.reader import Operation, Stored
from opconform.spec.models import attributes_model


def case_of(operation: Operation, tensors: Sequence[Stored]) -> tuple[Case, tuple[int, ...]]:
    """The case, without an id, and the index of each of its inputs among the tensors. Raises `LeftOut`."""
    entry = ENTRIES.get(operation.operator)
    if entry is None or entry.op not in ops.operators():
        raise LeftOut(f"opconform has no operator for {operation.operator}")
    indices = operation.inputs[: entry.tensors]
    indices = indices[:2] if indices[2:] == (-1,) else indices  # no bias
    if not indices or -1 in indices or len(operation.outputs) != 1:
        raise LeftOut("it lacks an input, or has not exactly one output")
    op, stored = ops.operator(entry.op), [tensors[index] for index in indices]
    inputs = _weighted_inputs(stored, entry.weight_layout) if op.has_weights else [tensor_of(x) for x in stored]
    if all(x.constant for x in inputs):
        inputs[0] = replace(inputs[0], constant=False)
    y = tensor_of(tensors[operation.outputs[0]])
    output = {"dtype": y.dtype, "shape": y.shape, "scale": y.scale, "zero_point": y.zero_point}
    try:
        attributes = attributes_model(op.name)(**_attributes(entry, operation, tensors))
        ops.check(case := ops.assemble("", op, dict(attributes), inputs, output))
    except ValidationError as error:
        raise LeftOut(f"its {error.errors()[0]['loc'][0]} is outside what {op.name} takes") from None
    except InvalidCase as error:
        raise LeftOut(str(error).partition("; ")[0]) from None  # the rest tells a spec's author what to do
    return case, indices


def _attributes(entry: Entry, operation: Operation, tensors: Sequence[Stored]) -> Attributes:
    """Every option that the layer sets must be read, or the case would be another computation."""
    if operation.options and operation.options_table != entry.options_table:
        raise LeftOut(f"it has the options of another operator, {operation.options_table}")
    inputs = [tensors[index] if index >= 0 else None for index in operation.inputs]
    operands = Operands(inputs, tensors[operation.outputs[0]], operation.options)
    attributes = entry.attributes(operands)
    if unread := sorted(operation.stated - operands.read):
        raise LeftOut(f"opconform's {entry.op} has no option {', '.join(unread)}")
    return attributes


def _weighted_inputs(stored: Sequence[Stored], layout: str | None) -> list[Tensor]:
    if len(stored) < 2:
        raise LeftOut("it has no weights")
    x, weights, *bias = stored
    if x.dtype == "float32" and weights.dtype != "float32":
        raise LeftOut(f"hybrid: float32 activations with {weights.dtype} weights")
    if not all(each.constant for each in stored[1:]):
        raise LeftOut("dynamic: the model computes its weights or bias as it runs")
    if weights.scales.size > 1 and weights.quantized_axis != (layout or "O").index("O"):
        raise LeftOut(f"its weights are quantized along axis {weights.quantized_axis}, not by output channel")
    return [
        replace(tensor_of(x), constant=False),
        replace(tensor_of(weights), layout=layout),
        *(tensor_of(replace(each, scales=np.zeros(0))) for each in bias),  # kernels take its scale to be the product
    ]
