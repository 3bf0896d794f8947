"""The reference activations: every layer's output from LiteRT's reference kernels, in a process that may die."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from opconform import ops
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.execute.discovery import Source
from opconform.execute.executors import Executors, Workers
from opconform.formats import Model
from opconform.formats.graph import Graph, LeftOut, Node
from opconform.model.source import ModelFile, Values

TRACER = Source("LiteRT's reference kernels", "", entry_point="opconform.execute.tracer")
_VANISHING_SCALE = 2.0**-26


def trace(executors: Executors, model: ModelFile, inputs: Sequence[Values], timeout: float) -> list[Values]:
    """Run the model on each set of inputs, and collect those and all that the layers write."""
    return [executors.call(_trace, (model, values, timeout)) for values in inputs]


def _trace(workers: Workers, task: tuple[ModelFile, Values, float]) -> Values:
    """Run the model on one set of inputs.

    A sound layer may kill the runtime, as a classifier that is unsure of a thousand classes kills LiteRT's softmax.
    There our reference stands in, and the layers behind it run one at a time.
    """
    model, inputs, timeout = task
    graph, worker = model.graph, workers.of(TRACER, timeout)
    fed = [inputs[index] for index in graph.inputs]
    reply = worker.run_model(Model(graph.content, fed))
    fatal = _fatal_layers(graph) if reply.kind == "crash" and not _vanishing_scale(model) else {}
    end = min(fatal, default=len(graph.nodes))
    if fatal:
        reply = worker.run_model(Model(graph.first_nodes(end), fed))
    values = {**inputs, **_written(model, graph.nodes[:end], reply)}
    for position, node in enumerate(graph.nodes[end:], end):
        if position in fatal and (case := _with_values(*fatal[position], values)):
            reply = Reply("output", outputs=(ops.reference(case),))
        else:
            known = {index: values[index] for index in node.inputs if index in values}
            reply = worker.run_model(graph.cut_out(position, known, tuple(known)))
        values |= _written(model, [node], reply)
    return values


def _with_values(case: Case, indices: Sequence[int], values: Values) -> Case | None:
    """Give the case the values of the tensors behind its inputs, unless one is missing or has another shape."""
    inputs = tuple(replace(x, data=values.get(index, x.data)) for x, index in zip(case.inputs, indices, strict=True))
    fits = all(x.data is not None and x.data.shape == x.shape for x in inputs)
    return replace(case, inputs=inputs) if fits else None


def _written(model: ModelFile, nodes: Sequence[Node], reply: Reply) -> Values:
    if reply.kind != "output":
        raise model.error(f"{TRACER.name} cannot run the model: {_why(model, reply)}")
    return dict(zip((index for node in nodes for index in node.outputs), reply.outputs, strict=True))


def _fatal_layers(graph: Graph) -> dict[int, tuple[Case, tuple[int, ...]]]:
    """Find the layers on which the runtime may abort: by position, each as a case with the tensors behind it."""
    found = {}
    for position, node in enumerate(graph.nodes):
        with suppress(LeftOut):
            case, indices = node.as_case(graph.tensors)
            if node.may_abort_runtime(case):
                found[position] = case, indices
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
