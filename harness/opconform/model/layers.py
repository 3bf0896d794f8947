"""A model's layers: each has cases, is folded, or is left out of the specs for a reason."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from opconform.core.result.model import LayerRecord
from opconform.formats.graph import Node, Reading
from opconform.model.reference import OURS
from opconform.model.trace import ASIDE, GENERATED, Trace, Visit

_NAME_LENGTH = 60


@dataclass(frozen=True)
class Layer:
    record: LayerRecord
    node: Node
    visits: Mapping[str, Visit] = field(default_factory=dict)  # those that it is judged on alone, each with a label
    why_not_judged: str = ""

    @property
    def position(self) -> int:
        return self.record.position


def find_layers(trace: Trace, given: int) -> list[Layer]:
    """Make a layer of each node. The first frames, so many as are `given`, are the user's."""
    return [_layer(trace, position, given) for position in range(len(trace.layers.model.graph.nodes))]


def readings_of(trace: Trace, layer: Layer) -> dict[str, Reading]:
    """Read a layer as cases, by the labels of their visits."""
    visits = layer.visits if layer.record.spec else {}
    return {label: trace.layers.read(layer.position, visit.operands) for label, visit in visits.items()}


def case_id(layer: Layer, label: str) -> str:
    """The label comes first, so that no id contains another and -k can pick each alone."""
    return f"{layer.record.spec}/{f'{label}-' if label else ''}{_plain(layer.record.name)}"


def _layer(trace: Trace, position: int, given: int) -> Layer:
    model, visits = trace.layers.model, trace.visits.get(position, [])
    graph, node = model.graph, model.graph.nodes[position]
    outputs = [graph.tensors[index] for index in node.outputs]
    forms = [
        (y.dtype, y.shape)
        for y in (visits[0].results[: len(outputs)] if visits else outputs)
        if visits or graph.states_shapes
    ]
    described = ", ".join(f"{dtype} {list(shape)}" for dtype, shape in forms)
    name = outputs[0].name if outputs else ""
    record = LayerRecord(position, node.operator, name, described, subgraph=graph.subgraph_of(position))
    if folded := _folded(trace, record, node):
        return Layer(folded, node)
    if cases := _chosen(trace, [visit for visit in visits if visit.source == OURS], given):
        op = trace.layers.read(position, next(iter(cases.values())).operands).case.op
        digits = max(len(str(len(graph.nodes))), 2)
        return Layer(replace(record, spec=f"{position:0{digits}}_{op}"), node, cases)
    why_not = _why_not_judged(trace, position)
    record = replace(record, reason=trace.why_no_case.get(position, why_not))
    usable = [visit for visit in visits if visit.source != GENERATED and all(y.size for y in visit.results)]
    return Layer(record, node, {} if why_not else _chosen(trace, usable, given), why_not)


def _folded(trace: Trace, record: LayerRecord, node: Node) -> LayerRecord | None:
    """Make the record of a node that is no layer to judge."""
    does = node.behavior
    if does.part_of is not None:
        return replace(record, folded=True, role="part", reason=f"a part of layer {does.part_of}")
    if not node.results and does.folds:
        return replace(record, folded=True, reason="a constant")
    if does.control or does.variable:
        job = "runs other subgraphs" if does.control else "keeps a variable"
        return replace(record, folded=True, role="control", reason=f"it {job}, and is judged with the whole model")
    if trace.layers.model.is_folded(node) and record.position not in trace.why_not_run:
        is_shape = not trace.layers.model.constants.issuperset(node.outputs)
        return replace(record, folded=True, reason=f"{'shape arithmetic, ' * is_shape}folded into a constant")
    return None


def _why_not_judged(trace: Trace, position: int) -> str:
    """Say why a layer that is no case cannot even be compared coarsely. The text is empty if it can."""
    node, visits = trace.layers.model.graph.nodes[position], trace.visits.get(position, [])
    if node.behavior.random:
        return "its output is random"
    if position in trace.why_not_run and all(visit.source == GENERATED for visit in visits):
        why = "it is a custom operator" if node.behavior.custom else trace.why_not_run[position]
        return f"no runtime here runs it: {why}"
    if not visits:
        return "it is not reached, as a layer before it cannot run"
    if not any(all(y.size for y in visit.results) for visit in visits if visit.source != GENERATED):
        return "its output is empty"
    return ""


def _chosen(trace: Trace, visits: Sequence[Visit], given: int) -> dict[str, Visit]:
    """Choose the visits that a layer is judged on: each of the user's inputs, and a few other frames and iterations."""
    by_frame = {frame: list(each) for frame, each in groupby(visits, lambda visit: visit.frame)}
    frames = [frame for frame in by_frame if frame < given] + _few([frame for frame in by_frame if frame >= given])
    chosen = {by_frame[frame][number] for frame in frames for number in _few(range(len(by_frame[frame])))}
    return {label: visit for label, visit in labelled(trace, visits).items() if visit in chosen}


def labelled(trace: Trace, visits: Sequence[Visit]) -> dict[str, Visit]:
    """Label a layer's visits by their frames, and by their iterations within a frame. The very first has no label."""
    word, found = "frame" if trace.layers.model.has_state else "input", {}
    for frame, iterations in groupby(visits, lambda visit: visit.frame):
        for number, visit in enumerate(iterations):
            parts = [
                f"{word}{frame + 1}" * (frame > 0),
                "aside" * (frame == ASIDE),
                f"iteration{number + 1}" * (number > 0),
            ]
            found["_".join(filter(None, parts))] = visit
    return found


def _few(numbers: Sequence[int]) -> list[int]:
    """The first, the middle one and the last two."""
    return sorted({*numbers[:1], *numbers[len(numbers) // 2 :][:1], *numbers[-2:]})


def _plain(name: str) -> str:
    """Shorten a name for an id. A converter joins fused names with semicolons, and a path's end says the most."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name.partition(";")[0])[-_NAME_LENGTH:].strip("_") or "layer"
