"""An ONNX node as a case, by the table `ONNX_READERS`, whose entries are in `readers/`.

An entry is a function from a `NodeReader` to a `Form`. It raises `LeftOut` for what our operator lacks.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from opconform import registry
from opconform.core.tensor import Array, Tensor
from opconform.formats.graph import GraphTensor, LeftOut, Node, Reading, Tensors, View
from opconform.formats.reading import valid_case

REQUIRED: Any = ...


class Slot(NamedTuple):
    """An input or an output of a node, with its quantization, by the indices of tensors."""

    tensor: int
    scale: int | None
    zero_point: int | None
    axis: int
    block_size: int


class Form(NamedTuple):
    """What an entry makes of a node. Unless `views` says otherwise, the node's outputs are the case's."""

    op: str
    inputs: Sequence[Tensor | None]
    attributes: Mapping[str, Any] = {}
    output: Mapping[str, Any] = {}  # what a spec would say of the first
    views: Sequence[View] | None = None  # for each place among the node's outputs
    takes_scales: bool = False  # it is right for a quantized node too


@dataclass(frozen=True)
class OnnxNode(Node):
    protos: tuple[bytes, ...] = ()  # the file's nodes that it stands for
    definition: tuple[bytes, ...] = ()  # the QDQ group that one of onnxruntime's QLinear nodes stands for
    op: str = ""  # the float operator, if the node is a quantized form of one
    opset: int = 0
    attributes: Mapping[str, Any] = field(default_factory=dict)
    slots: tuple[Slot | None, ...] = ()
    result_slots: tuple[Slot | None, ...] = ()
    activation: str = "none"
    is_qdq: bool = False

    def read(self, tensors: Tensors) -> Reading:
        if self.op not in readers():
            raise LeftOut(f"opconform has no operator for {self.operator}")
        try:
            return self._read(NodeReader(self, tensors))
        except (ValueError, TypeError, IndexError, ZeroDivisionError, OverflowError):
            raise LeftOut("its attributes or its operands' shapes do not fit its operator") from None

    def _read(self, reader: "NodeReader") -> Reading:
        form = readers()[self.op](reader)
        if unread := sorted(self.attributes.keys() - reader.attributes_read):
            raise LeftOut(f"opconform's {form.op} has no attribute {', '.join(unread)}")
        if reader.is_quantized and not form.takes_scales:
            raise LeftOut(f"opconform does not know how a runtime rounds a quantized {self.op}")
        inputs = list(form.inputs)
        if (first := inputs[0]) and all(x.constant for x in inputs if x):
            inputs[0] = replace(first, constant=False)
        attributes = {**form.attributes, **({"activation": self.activation} if self.activation != "none" else {})}
        case = valid_case(form.op, attributes, inputs, [{**reader.output_quantization(), **form.output}])
        views = form.views or list(map(View, range(len(case.outputs))))
        places = [place for place, slot in enumerate(self.result_slots) if slot]
        if not places or places[-1] >= len(views):
            raise LeftOut(f"opconform's {form.op} does not give all of its outputs")
        # ONNX defines a group by its float operator, which rounds ties otherwise than an integer kernel.
        slack = int(self.is_qdq and not self.behavior.moves_or_selects)
        return Reading(case, tuple(views[place] for place in places), slack)


@dataclass(frozen=True)
class NodeReader:
    """What an entry sees of a node. It notes which attributes are read, so that no other can pass for modelled."""

    node: OnnxNode
    _tensors: Tensors
    attributes_read: set[str] = field(default_factory=set)

    @property
    def is_quantized(self) -> bool:
        return any(slot and slot.scale is not None for slot in (*self.node.slots, *self.node.result_slots))

    @property
    def x(self) -> Tensor:
        return self.tensor(0)

    def has(self, place: int) -> bool:
        return place < len(self.node.slots) and self.node.slots[place] is not None

    def tensor(self, place: int) -> Tensor:
        return self._operand(place).as_tensor()

    def optional(self, place: int) -> Tensor | None:
        return self.tensor(place) if self.has(place) else None

    def tensors(self) -> list[Tensor]:
        return list(map(self.tensor, range(len(self.node.slots))))

    def dtype(self, place: int) -> str:
        return self._operand(place).dtype

    def is_empty(self, place: int) -> bool:
        return not self.has(place) or 0 in self._operand(place).shape

    def attribute(self, name: str, default: Any = REQUIRED) -> Any:
        self.attributes_read.add(name)
        if name not in self.node.attributes and default is REQUIRED:
            raise LeftOut(f"it lacks the attribute {name}")
        return self.node.attributes.get(name, default)

    def ignore(self, *names: str) -> None:
        """Pass over attributes that cannot change the result."""
        self.attributes_read.update(names)

    def require(self, name: str, *values: Any) -> None:
        """Require an attribute to have one of these values, of which the first is its default."""
        if (value := self.attribute(name, values[0])) not in values:
            raise LeftOut(f"opconform has no {self.node.op} with {name} {value}")

    def parameter(self, place: int, name: str, default: Any = REQUIRED) -> Any:
        """Give the numbers of an input that was an attribute in earlier opsets. They are a part of the case."""
        if not self.has(place):
            value = self.attribute(name, default)
            return value if value is None else np.ravel(value).tolist()
        return self._values(self._operand(place)).ravel().tolist()

    def output_quantization(self) -> dict[str, Any]:
        slot = self.node.result_slots[0] if self.node.result_slots else None
        if slot is None or slot.scale is None:
            return {}
        dtype = "uint8" if slot.zero_point is None else self._tensors[slot.zero_point].dtype
        if self._values(self._tensors[slot.scale]).size > 1:
            raise LeftOut("its output is quantized along an axis")
        y = self._quantized(GraphTensor("", dtype, (), ()), slot).as_tensor()
        return {"dtype": y.dtype, "scale": y.scale, "zero_point": y.zero_point}

    def _operand(self, place: int) -> GraphTensor:
        if not self.has(place) or (slot := self.node.slots[place]) is None:
            raise LeftOut(f"it lacks its input {place}")
        return self._quantized(self._tensors[slot.tensor], slot)

    def _quantized(self, x: GraphTensor, slot: Slot) -> GraphTensor:
        """Give a tensor the quantization that this node states for it, or none."""
        if slot.scale is None:
            return replace(x, scales=np.zeros(0), zero_points=np.zeros(0))
        scales = self._values(self._tensors[slot.scale])
        zeros = np.zeros(1, np.int64) if slot.zero_point is None else self._values(self._tensors[slot.zero_point])
        if scales.dtype != np.float32 or not scales.size:
            raise LeftOut(f"its scale is {scales.dtype}, not float32")
        return replace(
            x,
            scales=scales.ravel(),
            zero_points=zeros.ravel().astype(np.int64),
            quantized_axis=slot.axis % max(len(x.shape), 1),
            block_size=slot.block_size or None,
        )

    @staticmethod
    def _values(x: GraphTensor) -> Array:
        if x.data is None:
            raise LeftOut("dynamic: the model computes its parameters as it runs")
        return x.data


Reader = Callable[[NodeReader], Form]


@registry.table
def readers() -> Mapping[str, Reader]:
    return registry.registered_by_name("opconform.formats.onnx.readers", "ONNX_READERS", "a reader of ONNX's")


def rearranged(x: Tensor, values: Array) -> Tensor:
    """Give a tensor its values in another arrangement, in one piece of memory."""
    return x.with_values(np.asarray(values, order="C"))


def plain(op: str, *, takes_scales: bool = False, **attributes: tuple[str, Any]) -> Reader:
    """Make the entry of a node whose inputs are the case's. A keyword gives ONNX's name and default for ours."""

    def read(node: NodeReader) -> Form:
        stated = {ours: node.attribute(*theirs) for ours, theirs in attributes.items()}
        return Form(op, list(map(node.optional, range(len(node.node.slots)))), stated, takes_scales=takes_scales)

    return read
