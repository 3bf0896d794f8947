"""The reference activations: every layer's output from LiteRT's reference kernels, in a process that may die."""

from collections.abc import Sequence

from opconform.execute.discovery import Source
from opconform.execute.lanes import Lanes, Workers
from opconform.formats import Model
from opconform.result import Reply
from opconform.session.model.source import ModelFile, Values

TRACER = Source("LiteRT's reference kernels", "", entry_point="opconform.execute.tracer")


def trace(lanes: Lanes, model: ModelFile, inputs: Sequence[Values], timeout: float) -> list[Values]:
    """For each run, the inputs and all that the layers write."""
    written = [index for operation in model.graph.operations for index in operation.outputs]
    traces: list[Values] = []
    for values in inputs:
        reply = lanes.call(_run, (Model(model.content, [values[index] for index in model.graph.inputs]), timeout))
        if reply.kind != "output":
            raise model.error(f"{TRACER.name} cannot run the model: {_why(model, reply)}")
        traces.append({**values, **dict(zip(written, reply.outputs, strict=True))})
    return traces


def _run(workers: Workers, task: tuple[Model, float]) -> Reply:
    model, timeout = task
    return workers.of(TRACER, timeout).run_model(model)


def _why(model: ModelFile, reply: Reply) -> str:
    cause = reply.message.removeprefix("RuntimeError: ").removeprefix("ValueError: ")[:300].rstrip(". \n")
    if reply.kind == "timeout":
        return f"{cause}; raise --timeout"
    scales = [x.scales.min() for x in model.graph.tensors if x.scales.size and not x.constant]
    if scales and min(scales) < 1e-8:
        return f"{cause}; its activations have scales down to {min(scales):.1e}, so train or calibrate it first"
    return cause
