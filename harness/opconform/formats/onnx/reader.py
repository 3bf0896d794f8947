"""An .onnx file as a graph. The file is not trusted, so none of onnx's C++ sees it: it is only parsed."""

import math
from collections import ChainMap, Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from onnx import helper, numpy_helper

from opconform.core.tensor import Array
from opconform.formats import Model
from opconform.formats.graph import (
    MAX_ACTIVATION_BYTES,
    MAX_DEPTH,
    MAX_ENTRIES,
    MAX_OPERANDS,
    BadModel,
    Behavior,
    Control,
    Graph,
    GraphTensor,
    Subgraph,
    require,
    require_within,
)
from opconform.formats.onnx import tensors as onnx_tensors
from opconform.formats.onnx.behavior import behavior_of
from opconform.formats.onnx.groups import Group, Port, as_qdq, find_groups, name_of, outer_names
from opconform.formats.onnx.nodes import OnnxNode, Slot

_LEAST_IR_VERSION = 4  # before it, a constant had to be an input too
_CONTROLS: Mapping[str, tuple[Any, tuple[str, ...]]] = {
    "If": ("if", ("then_branch", "else_branch")),
    "Loop": ("loop", ("body",)),
}


@dataclass(frozen=True)
class OnnxGraph(Graph):
    format = "onnx"
    profile = "onnxruntime"
    states_shapes = False
    is_fused = True

    names: Sequence[str]  # of the tensors, whole
    header: bytes  # the model without its graph: versions, and its own functions

    def cut_out(self, position: int, values: Mapping[int, Array], fed: tuple[int, ...]) -> Model:
        return self._model(position, values, fed, lambda node: node.protos)

    def definition(self, position: int, values: Mapping[int, Array], fed: tuple[int, ...]) -> Model:
        return self._model(position, values, fed, lambda node: node.definition or node.protos)

    def _model(
        self,
        position: int,
        values: Mapping[int, Array],
        fed: tuple[int, ...],
        protos: Callable[[OnnxNode], Sequence[bytes]],
    ) -> Model:
        node, model = self.nodes[position], onnx.ModelProto.FromString(self.header)
        assert isinstance(node, OnnxNode)

        def declared(index: int, *, with_shape: bool) -> Any:
            if index not in values:
                return helper.make_empty_tensor_value_info(self.names[index])
            code = helper.np_dtype_to_tensor_dtype(values[index].dtype)
            return helper.make_tensor_value_info(self.names[index], code, values[index].shape if with_shape else None)

        graph, constants = model.graph, (i for i in dict.fromkeys(node.inputs) if i in values and i not in fed)
        graph.name = f"layer {position}"
        graph.node.extend(map(onnx.NodeProto.FromString, protos(node)))
        graph.input.extend(declared(index, with_shape=True) for index in fed)
        graph.output.extend(declared(index, with_shape=False) for index in node.outputs)
        graph.initializer.extend(numpy_helper.from_array(values[index], self.names[index]) for index in constants)
        return Model(model.SerializeToString(), [values[index] for index in fed])


def read_graph(content: bytes, folder: Path) -> Graph:
    """Read a model whose external data is in this folder. Raises `BadModel`."""
    try:
        model = onnx.ModelProto.FromString(content)
    except (DecodeError, RecursionError):
        raise BadModel("this is not an .onnx model, or it is cut short") from None
    if not model.graph.node or not model.opset_import:
        raise BadModel("this is not an .onnx model, as it has no nodes or names no opset")
    try:
        if onnx_tensors.load_external_data(model, folder, len(content)):
            content = model.SerializeToString()
        return _Reader(model).graph(content)
    except BadModel:
        raise
    except (ValueError, TypeError, KeyError, IndexError, OverflowError, MemoryError) as error:
        raise BadModel(f"the model is damaged: {str(error).partition(';')[0][:100]}") from None


class _Reader:
    """Reads the main graph, and then the subgraphs of its If and Loop nodes, and so on."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._opsets = {each.domain.replace("ai.onnx", ""): each.version for each in model.opset_import}
        self._tensors: list[GraphTensor] = []
        self._names: list[str] = []
        self._nodes: list[OnnxNode] = []
        self._queue: list[tuple[Any, ChainMap[str, int]]] = [(model.graph, ChainMap())]

    def graph(self, content: bytes) -> OnnxGraph:
        subgraphs = [self._subgraph(proto, outer) for proto, outer in self._queue]  # which grows meanwhile
        header = onnx.ModelProto(ir_version=max(self._model.ir_version, _LEAST_IR_VERSION))
        header.opset_import.extend(self._model.opset_import)
        header.functions.extend(self._model.functions)
        graph = OnnxGraph(content, self._tensors, self._nodes, subgraphs, self._names, header.SerializeToString())
        inputs = sum(math.prod(self._tensors[index].shape) for index in graph.inputs)
        require_within(8 * inputs, MAX_ACTIVATION_BYTES, "bytes of inputs")
        graph.require_sound()
        return graph

    def _subgraph(self, proto: Any, outer: ChainMap[str, int]) -> Subgraph:
        require_within(len(outer.maps), MAX_DEPTH + 1, "levels of subgraphs")
        require_within(len(self._nodes) + len(proto.node), MAX_ENTRIES, "nodes")
        scope, nodes, first = outer.new_child(), _in_order(proto.node), len(self._nodes)
        constants = dict(onnx_tensors.constants_of(proto))
        declared = {each.name: each for each in (*proto.value_info, *proto.output, *proto.input)}
        inputs = [each.name for each in proto.input if each.name not in constants]
        written = [name for node in nodes for name in node.output if name and node.op_type != "Constant"]
        for name, times in Counter([*inputs, *constants, *written]).items():
            require(times == 1, f"{times} tensors have the name {name[:100]!r}")
            scope[name] = len(self._tensors)
            self._names.append(name)
            self._tensors.append(onnx_tensors.graph_tensor(name, constants.get(name), declared.get(name)))
        require_within(len(self._tensors), 4 * MAX_ENTRIES, "tensors")

        def index(name: str) -> int:
            require(name in scope, f"nothing gives the tensor {name[:100]!r}")
            return scope[name]

        groups = find_groups(nodes, [each.name for each in proto.output], lambda name: self._tensors[index(name)].data)
        parts = {part: first + place for place, group in groups.items() for part in group.parts}
        for place, node in enumerate(nodes):
            if place in parts or node.op_type == "Constant":
                behavior = Behavior(folds=True, part_of=parts.get(place))
                self._nodes.append(OnnxNode(name_of(node), (), (), behavior, ()))
            else:
                self._nodes.append(self._node(groups[place], scope, index))
        outputs = tuple(index(each.name) for each in proto.output)
        return Subgraph(proto.name[:200], tuple(map(index, inputs)), outputs, range(first, len(self._nodes)))

    def _node(self, group: Group, scope: ChainMap[str, int], index: Callable[[str], int]) -> OnnxNode:
        def slot(port: Port | None) -> Slot | None:
            if port is None:
                return None
            scale, zero_point = (index(name) if name else None for name in (port.scale, port.zero_point))
            found = Slot(index(port.tensor), scale, zero_point, port.axis, port.block_size)
            self._note_quantization(found)
            return found

        main, control = group.main, self._control(group.main, scope)
        require_within(max(len(main.input), len(main.output)), MAX_OPERANDS, "operands")
        inner = {name for node in group.nodes for name in node.output}
        names = (
            list(main.input)
            if control
            else [name for node in group.nodes for name in outer_names(node) if name not in inner]
        )
        operands = tuple(index(name) if name else None for name in names)
        slots, results = tuple(map(slot, group.inputs)), tuple(map(slot, group.outputs))
        attributes = {each.name: onnx_tensors.value_of(each) for each in main.attribute}
        behavior = behavior_of(group.op, main.domain, [each.tensor if each else None for each in slots], attributes)
        return OnnxNode(
            group.title,
            operands,
            tuple(each.tensor for each in results if each),
            replace(behavior, control=control),
            (),
            protos=tuple(node.SerializeToString() for node in group.nodes) if not control else (),
            definition=tuple(node.SerializeToString() for node in as_qdq(group)),
            op=group.op,
            opset=self._opsets.get("", 0),
            attributes=attributes,
            slots=slots,
            result_slots=results,
            activation=group.activation,
            is_qdq=len(group.nodes) > 1,
        )

    def _control(self, node: Any, scope: ChainMap[str, int]) -> Control | None:
        if (found := _CONTROLS.get(name_of(node))) is None:
            return None
        kind, names = found
        graphs, first = {each.name: each.g for each in node.attribute}, len(self._queue)
        require(graphs.keys() >= set(names), f"an {node.op_type} lacks its subgraph")
        self._queue += [(graphs[name], scope) for name in names]
        return Control(kind, tuple(range(first, len(self._queue))))

    def _note_quantization(self, slot: Slot) -> None:
        """A tensor has no scale of its own in ONNX. It gets that of the first node that states one."""
        if slot.scale is None or (x := self._tensors[slot.tensor]).scales.size:
            return
        scales = self._tensors[slot.scale].data
        zeros = np.zeros(1, np.uint8) if slot.zero_point is None else self._tensors[slot.zero_point].data
        if scales is not None and zeros is not None and scales.dtype.kind == "f" and zeros.dtype.kind in "iu":
            dtype = x.dtype if x.has_rank else zeros.dtype.name
            self._tensors[slot.tensor] = replace(
                x, dtype=dtype, scales=scales.ravel(), zero_points=zeros.ravel().astype(np.int64)
            )


def _in_order(nodes: Sequence[Any]) -> list[Any]:
    """Sort nodes that the file has in no order in which they can run, as runtimes do."""
    writers = {name: place for place, node in enumerate(nodes) for name in node.output if name}
    needs = {
        place: {writers[name] for name in outer_names(node) if name in writers} for place, node in enumerate(nodes)
    }
    if all(earlier < place for place, each in needs.items() for earlier in each):
        return list(nodes)
    try:
        return [nodes[place] for place in TopologicalSorter(needs).static_order()]
    except CycleError:
        raise BadModel("the model is damaged: its nodes feed each other in a circle") from None
