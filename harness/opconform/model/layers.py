"""A model's layers: each is a case, is folded into a constant, or is left out for a reason."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from opconform.core.case import Case
from opconform.core.result.model import LayerRecord
from opconform.formats.graph import Graph, GraphTensor, LeftOut, Node
from opconform.model.source import ModelFile, Values
from opconform.text import counted

_NAME_LENGTH = 60


@dataclass(frozen=True)
class Layer:
    record: LayerRecord
    node: Node
    case: Case | None = None  # with only its constants' values
    feeds: Mapping[int, int] = field(default_factory=dict)  # the tensor behind each of the case's other inputs
    fixed: bool = False  # its outputs are the same for every input of the model
    constants: Values = field(default_factory=dict)  # its inputs that do not depend on the model's
    inseparable: str = ""  # why it cannot run apart from the model
    initial_state: Values = field(default_factory=dict)  # its variables; their new values are its case's last outputs

    def fed(self, values: Values) -> Case:
        """Give the layer's case the values of the tensors that feed it. Its state is the initial one unless given."""
        assert self.case is not None
        values = {**self.initial_state, **values}
        inputs = (
            replace(x, data=values[self.feeds[i]]) if i in self.feeds else x for i, x in enumerate(self.case.inputs)
        )
        return replace(self.case, inputs=tuple(inputs))


def find_layers(model: ModelFile, traces: Sequence[Values]) -> list[Layer]:
    """Make a layer of each node of the main graph, in order."""
    graph, tensors = model.graph, list(model.graph.tensors)
    dynamic = _dynamic_tensors(model, traces)
    digits = max(len(str(len(graph.nodes))), 2)
    layers = []
    for position, node in enumerate(graph.nodes):
        if not dynamic.intersection(node.inputs) and _takes_traced_shapes(node, tensors, traces, dynamic):
            dynamic -= set(node.outputs)
        outputs = [tensors[index] for index in node.outputs]
        described = ", ".join(f"{y.dtype} {list(y.shape)}" for y in outputs)
        name = outputs[0].name if outputs else ""
        layer = Layer(LayerRecord(position, node.operator, name, described), node)
        constants = {i: data for i in node.inputs if (data := tensors[i].data) is not None}
        layer = replace(layer, constants=constants)
        layer = replace(layer, inseparable=_why_inseparable(layer, graph, traces))
        if dynamic.intersection((*node.inputs, *node.outputs)):
            layers.append(_left_out(layer, "dynamic: its shapes are known only as the model runs"))
            continue
        fixed = _is_fixed(node, tensors) and not layer.node.behavior.random
        layer = replace(layer, fixed=fixed)
        if fixed and all(y.dtype in ("int32", "int64") and not y.scales.size for y in outputs):
            layers.append(_left_out(layer, "shape arithmetic, folded into a constant", folded=True))
        else:
            layers.append(_with_case(layer, tensors, traces[0], f"{position:0{digits}}"))
        for index in node.outputs if fixed else ():
            if not tensors[index].variable:
                tensors[index] = replace(tensors[index], constant=True, data=traces[0][index])
    return layers


def records(model: ModelFile, layers: Sequence[Layer]) -> Iterator[LayerRecord]:
    """Yield the layers' records, and one for each further subgraph."""
    yield from (layer.record for layer in layers)
    for number, (name, nodes) in enumerate(model.graph.other_subgraphs, 1):
        reason = f"only the first subgraph is checked; this one has {counted(nodes, 'layer')}"
        yield LayerRecord(len(layers) + number - 1, f"subgraph {number}", name, reason=reason, count=nodes)


def _dynamic_tensors(model: ModelFile, traces: Sequence[Values]) -> set[int]:
    """Find the tensors whose shapes are not known beforehand. An open batch axis runs at its declared length."""
    tensors = model.graph.tensors
    resizable = any(any(tensors[index].open_axes) for index in model.graph.inputs)
    dynamic = {index for index, x in enumerate(tensors) if resizable and any(x.open_axes)}
    for index, values in (pair for trace in traces for pair in trace.items()):
        if (x := tensors[index]).is_numeric and values.shape != x.shape:
            if x.shape and values.size and not x.open_axes:
                found = f"tensor {index} is declared as {list(x.shape)}, and its layer gives {list(values.shape)}"
                raise model.error(f"the model is damaged: {found}; copy or convert it again")
            dynamic.add(index)
    return dynamic


def _takes_traced_shapes(node: Node, tensors: list[GraphTensor], traces: Sequence[Values], dynamic: set[int]) -> bool:
    """Give the outputs that the file leaves open their traced shapes, and say whether those hold for every input.

    They do if the node is then a case, since a case's shapes follow from its constants and its inputs' shapes.
    """
    if not (open_outputs := dynamic.intersection(node.outputs)):
        return False
    for index in open_outputs:
        tensors[index] = replace(tensors[index], shape=traces[0][index].shape)
    try:
        node.as_case(tensors)
    except LeftOut:
        return False
    return all(trace[index].shape == tensors[index].shape for trace in traces for index in open_outputs)


def _is_fixed(node: Node, tensors: Sequence[GraphTensor]) -> bool:
    """Whether its outputs are the same for every input of the model."""
    inputs = [tensors[index] for index in node.inputs]
    return node.behavior.reads_only_shapes or (bool(inputs) and all(x.constant for x in inputs))


def _why_inseparable(layer: Layer, graph: Graph, traces: Sequence[Values]) -> str:
    """Say why the layer cannot run apart from the model. The text is empty if it can."""
    operands = {*layer.node.inputs, *layer.node.outputs}
    states = {index for index in operands if graph.tensors[index].variable}
    if layer.node.behavior.random:
        return "its output is random"
    if layer.node.behavior.variable or (states and sum(bool(states & {*each.inputs}) for each in graph.nodes) > 1):
        return "it shares state with other layers"
    if not layer.constants and not traces[0].keys() & set(layer.node.inputs):
        return "it has no input that can be fed, so runtimes fold it into the layers that follow"
    for index in operands & traces[0].keys():
        if not graph.tensors[index].is_numeric:
            return f"opconform cannot pass its {graph.tensors[index].dtype} tensors"
        if not all(trace[index].size for trace in traces):
            return "one of its tensors is empty"
    return ""


def _with_case(layer: Layer, tensors: Sequence[GraphTensor], trace: Values, number: str) -> Layer:
    try:
        case, indices = layer.node.as_case(tensors)
    except LeftOut as reason:
        return _left_out(layer, str(reason))
    known = {index for index in indices if tensors[index].data is not None or tensors[index].packed is not None}
    feeds = {place: index for place, index in enumerate(indices) if index not in known}
    state = {
        index: np.full(x.shape, x.zero_point, x.dtype)
        for x, index in zip(case.inputs, indices, strict=True)
        if tensors[index].variable and len(case.outputs) > len(layer.node.outputs) and not layer.inseparable
    }
    if not {*trace, *state} >= set(feeds.values()):
        return _left_out(layer, "it reads a sparse constant, or state that no layer writes")
    spec = f"{number}_{case.op}"
    case = replace(case, id=f"{spec}/{_plain(layer.record.name)}")
    return replace(layer, record=replace(layer.record, spec=spec), case=case, feeds=feeds, initial_state=state)


def _left_out(layer: Layer, reason: str, *, folded: bool = False) -> Layer:
    return replace(layer, record=replace(layer.record, reason=reason, folded=folded))


def _plain(name: str) -> str:
    """Shorten a name for an id. A converter joins fused names with semicolons, and a path's end says the most."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name.partition(";")[0])[-_NAME_LENGTH:].strip("_") or "layer"
