"""The reference activations: every layer's output from LiteRT's reference kernels, in a process that may die."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from opconform import ops
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.core.tensor import Array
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

    LiteRT may lack a layer's type, or die on a sound layer, as its softmax does if a classifier is unsure of a thousand
    classes. Then the layers run one at a time, and our reference stands in where it must.
    """
    model, inputs, timeout = task
    graph, worker = model.graph, workers.of(TRACER, timeout)
    fed = [inputs[index] for index in graph.inputs]
    reply = worker.run_model(Model(graph.content, fed))
    if reply.kind in ("output", "timeout") or _vanishing_scale(model):
        return _with_initial_states(graph, {**inputs, **_written(model, graph.nodes, reply)})
    fatal = _fatal_layers(graph) if reply.kind == "crash" else []
    end, values = min(fatal, default=0), dict(inputs)
    if end:
        values |= _written(model, graph.nodes[:end], worker.run_model(Model(graph.first_nodes(end), fed)))
    has_stood_in = False
    for position, node in enumerate(graph.nodes[end:], end):
        known = {index: values[index] for index in node.inputs if index in values}
        own = reply if position in fatal else worker.run_model(graph.cut_out(position, known, tuple(known)))
        if own.kind != "output" and (case := _as_case(graph, node, values)):
            own, has_stood_in = Reply("output", outputs=ops.references(case)[: len(node.outputs)]), True
        values |= _written(model, [node], own if own.kind == "output" or has_stood_in else reply)
    return values if has_stood_in else _written(model, graph.nodes, reply)  # no layer explains the failure


def _with_initial_states(graph: Graph, values: Values) -> Values:
    """Restore each state that one layer sets up and a later one overwrites, as in a float16 model with an LSTM."""
    initial: dict[int, Array] = {}
    for node in graph.nodes:
        if any(graph.tensors[index].variable for index in node.outputs) and (case := _as_case(graph, node, values)):
            initial |= dict(zip(node.outputs, ops.references(case), strict=False))
    return {**values, **initial}


def _as_case(graph: Graph, node: Node, values: Values) -> Case | None:
    """Read the layer as a case with its inputs' values, unless it is no case, or a value is missing or misshapen."""
    try:
        case, indices = node.as_case(graph.tensors)
    except LeftOut:
        return None
    inputs = tuple(replace(x, data=values.get(index, x.data)) for x, index in zip(case.inputs, indices, strict=True))
    fits = all(x.data is not None and x.data.shape == x.shape for x in inputs)
    return replace(case, inputs=inputs) if fits else None


def _written(model: ModelFile, nodes: Sequence[Node], reply: Reply) -> Values:
    if reply.kind != "output":
        raise model.error(f"{TRACER.name} cannot run the model: {_why(model, reply)}")
    return dict(zip((index for node in nodes for index in node.outputs), reply.outputs, strict=True))


def _fatal_layers(graph: Graph) -> list[int]:
    """Find the positions of the layers on which the runtime may abort."""
    found = []
    for position, node in enumerate(graph.nodes):
        with suppress(LeftOut):
            if node.may_abort_runtime(node.as_case(graph.tensors)[0]):
                found.append(position)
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
