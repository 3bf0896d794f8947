"""Which of a graph's nodes make one layer, and how its tensors are quantized.

A quantized operator comes in two forms. One is a QLinear node, whose scales are among its inputs. The other is a QDQ
group: DequantizeLinear nodes, the float operator, perhaps a Relu or a Clip, and a QuantizeLinear. Both become the
float operator on `Port`s.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from onnx import helper

from opconform.core.tensor import Array

Constants = Callable[[str], Array | None]  # by name

# The float operator, and the places of each input's values, scale and zero point, and of the output's last two.
_QLINEAR: Mapping[str, tuple[str, Sequence[Sequence[int]], Sequence[int]]] = {
    "QLinearConv": ("Conv", ((0, 1, 2), (3, 4, 5), (8,)), (6, 7)),
    "QLinearMatMul": ("MatMul", ((0, 1, 2), (3, 4, 5)), (6, 7)),
    "QGemm": ("Gemm", ((0, 1, 2), (3, 4, 5), (6,)), (7, 8)),
    **{f"QLinear{op}": (op, ((0, 1, 2), (3, 4, 5)), (6, 7)) for op in ("Add", "Mul")},
    **{
        f"QLinear{op}": (op, ((0, 1, 2),), (3, 4))
        for op in ("AveragePool", "GlobalAveragePool", "LeakyRelu", "Sigmoid", "Softmax")
    },
}
_WEIGHTS_AXIS = {"Conv": 0, "MatMul": -1}  # along which a QLinear node's second input may have its scales
_NEVER_GROUPED = ("DequantizeLinear", "QuantizeLinear", "If", "Loop", "Scan", "Constant", "Shape", "Size")


class Port(NamedTuple):
    """An input or an output, by the names of tensors."""

    tensor: str
    scale: str = ""
    zero_point: str = ""
    axis: int = 1
    block_size: int = 0


@dataclass(frozen=True)
class Group:
    main: Any
    nodes: Sequence[Any]  # all that a model of the layer needs, in order
    op: str
    inputs: Sequence[Port | None]
    outputs: Sequence[Port | None]
    activation: str = "none"
    parts: Sequence[int] = ()  # the places of the nodes that are no layer beside it

    @property
    def title(self) -> str:
        return name_of(self.main) + " (QDQ)" * (len(self.nodes) > 1)


def name_of(node: Any) -> str:
    """Name a node's operator. ONNX's own and onnxruntime's need no domain."""
    return f"{node.op_type}" if node.domain in ("", "ai.onnx", "com.microsoft") else f"{node.domain}.{node.op_type}"


def outer_names(node: Any) -> list[str]:
    """List a node's inputs, and then the tensors that its subgraphs take from outside."""
    names = list(node.input)
    for graph in (attribute.g for attribute in node.attribute if attribute.HasField("g")):
        own = {each.name for each in (*graph.input, *graph.initializer)} | {
            y for each in graph.node for y in each.output
        }
        used = [*(name for each in graph.node for name in outer_names(each)), *(each.name for each in graph.output)]
        names += [name for name in dict.fromkeys(used) if name and name not in own]
    return names


def find_groups(nodes: Sequence[Any], outputs: Sequence[str], constant: Constants) -> dict[int, Group]:
    """Give each node its group, by place. That of a node which is a part of another's does not count."""
    writers = {name: place for place, node in enumerate(nodes) for name in node.output}
    readers: dict[str, list[int | None]] = defaultdict(list, {name: [None] for name in outputs})
    for place, node in enumerate(nodes):
        for name in dict.fromkeys(outer_names(node)):
            readers[name].append(place)
    groups = {place: _alone(node) for place, node in enumerate(nodes)}
    grouped: dict[int, list[int]] = {}  # the places of each group's DequantizeLinear nodes
    for place, node in enumerate(nodes):
        before = [
            writers[x]
            for x in dict.fromkeys(node.input)
            if x in writers and _is_linear(nodes[writers[x]], "DequantizeLinear", constant)
        ]
        after = _up_to_quantize(node, nodes, readers, constant)
        if (
            before
            and after
            and name_of(node) not in _NEVER_GROUPED
            and node.input[0] in (nodes[each].output[0] for each in before)
        ):
            groups[place] = _qdq(
                node, [nodes[each] for each in before], [nodes[each] for each in after], after, constant
            )
            grouped[place] = before
    for place, before in grouped.items():
        own = (each for each in before if all(reader in grouped for reader in readers[nodes[each].output[0]]))
        groups[place] = replace(groups[place], parts=(*groups[place].parts, *own))
    return groups


def as_qdq(group: Group) -> list[Any]:
    """Spell out one of onnxruntime's QLinear nodes. The list is empty for any other, and where that takes more."""
    node, ports = group.main, [port for port in (*group.inputs, *group.outputs) if port and port.scale]
    is_plain = len(ports) == len(group.inputs) + 1 and not _integer(node, "channels_last", 0)
    if node.domain != "com.microsoft" or group.op == node.op_type or not is_plain:
        return []
    *inputs, y = ports
    real = [f"{y.tensor}, real {place}" for place in range(len(ports))]
    main = helper.make_node(group.op, real[:-1], real[-1:])
    main.attribute.extend(each for each in node.attribute if each.name not in ("channels_last", "opset"))
    before = (
        helper.make_node("DequantizeLinear", x[:3], [name], axis=x.axis) for x, name in zip(inputs, real, strict=False)
    )
    return [*before, main, helper.make_node("QuantizeLinear", [real[-1], y.scale, y.zero_point], [y.tensor])]


def _alone(node: Any) -> Group:
    def port(*places: int, axis: int = 1, tensor: str = "") -> Port | None:
        names = [*[tensor] * bool(tensor), *(_first(node.input[place:]) for place in places)]
        tensor, scale, zero_point = [*names, "", ""][:3]
        return Port(tensor, scale, zero_point, axis) if tensor else None

    op, inputs, outputs = (
        name_of(node),
        [Port(x) if x else None for x in node.input],
        [Port(y) if y else None for y in node.output],
    )
    if op == "DequantizeLinear":
        inputs = [_port_of(node, _first(node.input))]
    elif op == "QuantizeLinear":
        inputs, outputs = inputs[:1], [_port_of(node, _first(node.output))]
    elif op == "QLinearConcat":
        inputs = [port(place, place + 1, place + 2) for place in range(2, len(node.input), 3)]
        op, outputs = "Concat", [port(0, 1, tensor=_first(node.output))]
    elif op in _QLINEAR:
        op, places, of_output = _QLINEAR[op]
        axis = _WEIGHTS_AXIS.get(op, 1 - _integer(node, "transB", 0))
        inputs, outputs = [port(*each, axis=axis) for each in places], [port(*of_output, tensor=_first(node.output))]
    return Group(node, [node], op, inputs, outputs)


def _qdq(node: Any, before: Sequence[Any], after: Sequence[Any], parts: Sequence[int], constant: Constants) -> Group:
    ports = {each.output[0]: _port_of(each, each.input[0]) for each in before}
    inputs = [ports.get(x, Port(x)) if x else None for x in node.input]
    activation = _activation(after[0], constant) if after[1:] else "none"
    outputs = [_port_of(after[-1], after[-1].output[0])]
    return Group(node, [*before, node, *after], name_of(node), inputs, outputs, activation or "none", parts)


def _up_to_quantize(
    node: Any, nodes: Sequence[Any], readers: Mapping[str, list[int | None]], constant: Constants
) -> list[int]:
    """Find the QuantizeLinear that alone reads the node's one output, with the activation before it if there is one."""
    found = []
    while (
        len(node.output) == 1
        and len(readers[node.output[0]]) == 1
        and (place := readers[node.output[0]][0]) is not None
    ):
        if nodes[place].input[:1] != node.output[:1]:
            break
        found.append(place)
        if _is_linear(node := nodes[place], "QuantizeLinear", constant):
            return found
        if found[1:] or not _activation(node, constant):
            break
    return []


def _is_linear(node: Any, op: str, constant: Constants) -> bool:
    """Whether the node is this conversion, with a constant scale and zero point."""
    has_form = name_of(node) == op and len(node.input) > 1 and len(node.output) == 1 and all(node.input[:2])
    return has_form and all(constant(name) is not None for name in node.input[1:] if name)


def _activation(node: Any, constant: Constants) -> str | None:
    if name_of(node) != "Clip":
        return "relu" if name_of(node) == "Relu" else None
    ends = [x.item() if name and (x := constant(name)) is not None and x.size == 1 else None for name in node.input[1:]]
    return {(0, 6): "relu6", (-1, 1): "relu_n1_to_1"}.get(tuple(ends))  # type: ignore[arg-type]


def _port_of(node: Any, tensor: str) -> Port:
    """Give the quantized side of a QuantizeLinear or a DequantizeLinear."""
    scale, zero_point = [*node.input[1:3], "", ""][:2]
    return Port(tensor, scale, zero_point, _integer(node, "axis", 1), _integer(node, "block_size", 0))


def _integer(node: Any, name: str, default: int) -> int:
    return next((int(each.i) for each in node.attribute if each.name == name), default)


def _first(names: Sequence[str]) -> str:
    return next(iter(names), "")
