"""The reference activations: every layer's output from LiteRT's reference kernels, in a process that may die."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.execute.discovery import Source
from opconform.execute.executors import Executors, Workers
from opconform.formats import Model
from opconform.formats.tflite.cases import case_of
from opconform.formats.tflite.excerpt import excerpt, first_layers
from opconform.formats.tflite.operands import LeftOut
from opconform.formats.tflite.reader import Operation
from opconform.model.source import ModelFile, Values

TRACER = Source("LiteRT's reference kernels", "", entry_point="opconform.execute.tracer")
_WIDE_ROW = 512  # LiteRT's 8-bit softmax aborts once a row's exponentials sum to this
_VANISHING_SCALE = 2.0**-26


def trace(executors: Executors, model: ModelFile, inputs: Sequence[Values], timeout: float) -> list[Values]:
    """For each run, the inputs and all that the layers write."""
    return [executors.call(_trace, (model, values, timeout)) for values in inputs]


def _trace(workers: Workers, task: tuple[ModelFile, Values, float]) -> Values:
    """A classifier that is unsure of a thousand classes is sound, though it kills LiteRT's softmax.

    There the golden softmax stands in, and the layers behind it run one at a time.
    """
    model, inputs, timeout = task
    operations, worker = model.graph.operations, workers.of(TRACER, timeout)
    fed, end = [inputs[index] for index in model.graph.inputs], len(operations)
    reply = worker.run_model(Model(model.content, fed))
    softmaxes = _wide_softmaxes(model) if reply.kind == "crash" and not _vanishing_scale(model) else {}
    if softmaxes:
        reply = worker.run_model(Model(first_layers(model.content, end := min(softmaxes)), fed))
    values = {**inputs, **_written(model, operations[:end], reply)}
    for position, operation in enumerate(operations[end:], end):
        case = softmaxes.get(position)
        if case and np.shape(values.get(operation.inputs[0], ())) == case.output.shape:
            x = replace(case.inputs[0], data=values[operation.inputs[0]])
            reply = Reply("output", outputs=(ops.reference(replace(case, inputs=(x,))),))
        else:
            known = {index: values[index] for index in operation.inputs if index in values}
            reply = worker.run_model(excerpt(model.content, position, known, tuple(known)))
        values |= _written(model, [operation], reply)
    return values


def _written(model: ModelFile, operations: Sequence[Operation], reply: Reply) -> Values:
    if reply.kind != "output":
        raise model.error(f"{TRACER.name} cannot run the model: {_why(model, reply)}")
    return dict(zip((index for operation in operations for index in operation.outputs), reply.outputs, strict=True))


def _wide_softmaxes(model: ModelFile) -> dict[int, Case]:
    found = {}
    for position, operation in enumerate(model.graph.operations):
        with suppress(LeftOut):
            case, _ = case_of(operation, model.graph.tensors)
            if case.op == "softmax" and case.output.is_quantized and case.output.shape[-1] >= _WIDE_ROW:
                found[position] = case
    return found


def _vanishing_scale(model: ModelFile) -> float | None:
    scales = [float(x.scales.min()) for x in model.graph.tensors if x.scales.size and not x.constant]
    return min((scale for scale in scales if 0 < scale <= _VANISHING_SCALE), default=None)


def _why(model: ModelFile, reply: Reply) -> str:
    cause = reply.message.removeprefix("RuntimeError: ").removeprefix("ValueError: ")[:300].rstrip(". \n")
    if reply.kind == "timeout":
        return f"{cause}; raise --timeout"
    if scale := _vanishing_scale(model):
        return f"{cause}; its activations have scales down to {scale:.1e}, so train or calibrate it first"
    return cause
