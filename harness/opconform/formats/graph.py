"""A model as a graph of nodes and tensors, whatever its file format.

A format's reader subclasses `Node` and `Graph`. The tensors of all subgraphs are in one list, and so are their nodes.
Nodes refer to tensors by their index, and a node's position is the number of its layer.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, FLOAT32, FLOAT32_MAX
from opconform.core.quantization import UNQUANTIZED, Quantization
from opconform.core.tensor import Array, Shape, Tensor
from opconform.formats import Model

MAX_FILE_BYTES = 2**30
MAX_ACTIVATION_BYTES = 2**30  # of all tensors that are not constants
MAX_ENTRIES = 2**16  # of tensors, of nodes, of buffers...
MAX_OPERANDS = 2**10  # of one node
MAX_AXES = 8
MAX_DEPTH = 16  # of subgraphs that run subgraphs
NAME_BYTES = 200  # kept of a name

NUMPY_TYPES = frozenset(
    ("bool", "float16", "float32", "float64", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
)


class BadModel(ValueError):
    """The file is no model, is damaged, or is past a limit."""


class LeftOut(Exception):
    """A node is no case. The message says why."""


def require(sound: bool, fault: str) -> None:
    if not sound:
        raise BadModel(f"the model is damaged: {fault}")


def require_within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadModel(f"the model is damaged or too large: {amount:,} {what} are more than the limit of {limit:,}")


@dataclass(frozen=True, eq=False)
class GraphTensor:
    """A tensor as the file declares it, which may be of any type and have any scales.

    The arrays are views of the file, so that a length that lies allocates nothing. `as_tensor` checks them.
    """

    name: str
    dtype: str
    shape: Shape
    open_axes: tuple[int, ...]  # whose length the model leaves to the caller
    scales: Array = field(default_factory=lambda: np.zeros(0))
    zero_points: Array = field(default_factory=lambda: np.zeros(0))
    quantized_axis: int = 0
    constant: bool = False
    data: Array | None = None  # of a constant, unless it is sparse or of a type that numpy lacks
    variable: bool = False  # state, which a node keeps from one run to the next
    quantized_otherwise: bool = False  # than by its scales and zero points, such as along several axes
    block_size: int | None = None  # if each block of so many neighbours along the axis has a scale
    packed: Array | None = None  # the bytes of an int4 constant: two values in each, the first in its low half
    has_rank: bool = True  # if not, the file says nothing of its shape
    axis_names: tuple[str, ...] = ()  # where the format has them: open axes of one name have one length

    @property
    def is_numeric(self) -> bool:
        return self.dtype in NUMPY_TYPES

    @property
    def is_integer(self) -> bool:
        return self.is_numeric and "int" in self.dtype

    @property
    def zero_point(self) -> int:
        """The first, or 0 if it has none."""
        return int(self.zero_points[0]) if self.zero_points.size else 0

    @property
    def is_open(self) -> bool:
        return bool(self.open_axes) or not self.has_rank

    @property
    def can_be_passed(self) -> bool:
        """Whether a model of one node can hold it, take it or give it."""
        return self.constant or self.is_numeric

    def as_tensor(self) -> Tensor:
        """Convert to a tensor of a case. Raises `LeftOut`."""
        if self.dtype not in DTYPES or not (self.is_numeric or self.packed is not None):
            raise LeftOut(f"opconform reads no {self.dtype} tensors")
        if 0 in self.shape:
            raise LeftOut("one of its tensors is empty")
        if self.quantized_otherwise:
            raise LeftOut("one of its tensors is quantized by more than scales and zero points")
        if self.constant and self.data is None and self.packed is None:
            raise LeftOut("it reads a sparse constant")
        data = self.data if self.packed is None else _unpacked(self.packed, self.shape)
        return Tensor(self.dtype, self.shape, data, constant=self.constant).with_quantization(self._quantization())

    def _quantization(self) -> Quantization:
        if DTYPES[self.dtype].kind != "integer" or not self.scales.size:
            return UNQUANTIZED
        self._check_quantization()
        scales, zero_points = tuple(self.scales.tolist()), tuple(self.zero_points.tolist()) or (0,)
        zero_point = zero_points if len(set(zero_points)) > 1 else zero_points[0]
        if self.block_size:
            return Quantization(scales, zero_point, self.quantized_axis, self.block_size)
        if len(scales) == 1:
            return Quantization(scales[0], zero_point)
        return Quantization(scales, zero_point, self.quantized_axis)

    def _check_quantization(self) -> None:
        scales, zero_points, axis = self.scales, self.zero_points, self.quantized_axis
        if not (usable := (scales >= FLOAT32.least_normal) & (scales <= FLOAT32_MAX)).all():
            raise LeftOut(f"it has the scale {scales[~usable][0]}, which is no positive, normal float32")
        low, high = DTYPES[self.dtype].bounds
        if not (usable := (zero_points >= low) & (zero_points <= high)).all():
            raise LeftOut(f"it has the zero point {zero_points[~usable][0]}, which is outside {self.dtype}")
        if (
            scales.size > 1
            and not self.block_size
            and not (0 <= axis < len(self.shape) and self.shape[axis] == scales.size)
        ):
            raise LeftOut(f"it has {scales.size} scales for axis {axis} of the shape {list(self.shape)}")
        if zero_points.size not in (0, scales.size) and (zero_points != zero_points[0]).any():
            raise LeftOut(f"it has {zero_points.size} zero points for {scales.size} scales")


def _unpacked(packed: Array, shape: Shape) -> Array:
    halves = np.stack([packed << 4, packed], axis=1).view(np.int8) >> 4
    return halves.ravel()[: math.prod(shape)].reshape(shape).astype(DTYPES["int4"].storage)


Tensors = Sequence[GraphTensor] | Mapping[int, GraphTensor]  # by index


Operation = Literal["+", "-", "*", "/", "=="]


class Lookup(NamedTuple):
    """The values of the tensor `indices` pick entries of the tensor `table` along an axis."""

    table: int
    indices: int
    axis: int


class Control(NamedTuple):
    """How a node runs subgraphs, which are given by their numbers.

    `once` runs one before the first frame, and `call` runs one on its operands. `if` has a subgraph for true and one
    for false, and its first operand chooses. `while` has a condition and a body, and `loop` is ONNX's Loop.
    """

    kind: Literal["once", "call", "if", "while", "loop"]
    subgraphs: tuple[int, ...]


class Variable(NamedTuple):
    """What a node does to a variable that nodes share. `read` takes a handle, and `assign` a handle and a value."""

    action: Literal["handle", "read", "assign"]
    name: str = ""  # of the variable whose handle it gives


@dataclass(frozen=True)
class Behavior:
    """What a node is known to do, whether or not it is a case."""

    custom: bool = False  # the format does not define it
    random: bool = False
    reads_only_shapes: bool = False
    folds: bool = False  # if its operands are constants, runtimes compute it once, as they load the model
    moves_or_selects: bool = False  # each output value is one of its inputs' values
    gives_scores: bool = False  # of classes, as a softmax does
    # These three show the range of a model's input.
    passes_on: tuple[int, ...] = ()  # the tensors whose values keep their meaning in its outputs
    lookup: Lookup | None = None
    operation: Operation | None = None  # on its two operands
    variable: Variable | None = None
    control: Control | None = None
    part_of: int | None = None  # the position of the node that does its work, as for the ends of a QDQ group


class View(NamedTuple):
    """One of a node's outputs: this output of its case, with its axes in this order and then in this shape."""

    position: int
    order: tuple[int, ...] | None = None
    shape: Shape | None = None

    def of(self, outputs: Sequence[Array]) -> Array:
        y = outputs[self.position].transpose(self.order) if self.order else outputs[self.position]
        return np.asarray(y if self.shape is None else y.reshape(self.shape), order="C")

    def undone(self, values: Array, shape: Shape) -> Array:
        """Arrange the node's output as that of the case, which has this shape."""
        order = self.order or range(len(shape))
        return np.asarray(values.reshape([shape[axis] for axis in order]).transpose(np.argsort(order)), order="C")


class Reading(NamedTuple):
    """A node as a valid case without an id."""

    case: Case
    views: tuple[View, ...]  # for each of the node's results
    slack: int = 0  # by how many LSB the node, as the format defines it, may differ from the case

    def results(self, outputs: Sequence[Array]) -> list[Array]:
        return [view.of(outputs) for view in self.views]


@dataclass(frozen=True)
class Node(ABC):
    operator: str  # the format's name for it, which is only for showing
    operands: tuple[int | None, ...]  # None for an optional input that is left out
    outputs: tuple[int, ...]
    behavior: Behavior
    state: tuple[int, ...]  # the operands that it updates in place

    @cached_property
    def inputs(self) -> tuple[int, ...]:
        """The operands that are present."""
        return tuple(index for index in self.operands if index is not None)

    @property
    def results(self) -> tuple[int, ...]:
        """The tensors that it gives new values."""
        return self.outputs + self.state

    @property
    def tensors(self) -> tuple[int, ...]:
        """All that `read` looks at."""
        return self.inputs + self.outputs

    @abstractmethod
    def read(self, tensors: Tensors) -> Reading:
        """Convert to a case. Raises `LeftOut`.

        `tensors` are the graph's. The caller gives operands their shapes and values, and may make constants of some.
        """


@dataclass(frozen=True)
class Subgraph:
    name: str
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    positions: range  # of its nodes, in the order in which they run


@dataclass(frozen=True)
class Graph(ABC):
    """A model. Each tensor is written once, by a node that comes before those that read it."""

    format: ClassVar[str]  # the suffix of its files
    profile: ClassVar[str]  # the arithmetic that defines its operators, and so the golden run
    states_shapes: ClassVar[bool]  # a node's case takes its outputs' shapes from the file
    is_fused: ClassVar[bool]  # its runtimes fuse nodes as they load it, so that a whole model rounds in its own way

    content: bytes  # as a runtime takes it
    tensors: Sequence[GraphTensor]
    nodes: Sequence[Node]
    subgraphs: Sequence[Subgraph]  # the main one first

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.subgraphs[0].inputs

    @property
    def outputs(self) -> tuple[int, ...]:
        return self.subgraphs[0].outputs

    def subgraph_of(self, position: int) -> int:
        return next(number for number, each in enumerate(self.subgraphs) if position in each.positions)

    @abstractmethod
    def cut_out(self, position: int, values: Mapping[int, Array], fed: tuple[int, ...]) -> Model:
        """Make a model of one node, with the tensors `fed` as its inputs and the node's results as its outputs.

        `values` gives tensors their shapes, and makes constants of the node's other inputs. Raises `BadModel`.
        """

    def definition(self, position: int, values: Mapping[int, Array], fed: tuple[int, ...]) -> Model:
        """Make the same model of the format's own operators, where the node is a runtime's short form of those."""
        return self.cut_out(position, values, fed)

    def with_shapes(self, shapes: Mapping[int, Shape]) -> bytes:
        """Give the content with these tensors in these shapes, for runtimes that take them from the file."""
        return self.content

    def require_sound(self) -> None:
        """Raise `BadModel` unless the nodes can run in their order."""
        writers: dict[int, int] = {}
        given = {index for subgraph in self.subgraphs for index in subgraph.inputs}
        for position, node in enumerate(self.nodes):
            for index in node.outputs:
                taken = index in writers or index in given or self.tensors[index].constant
                require(not taken, f"layer {position} writes tensor {index}, which has values already")
                writers[index] = position
        for position, node in enumerate(self.nodes):
            for index in node.inputs:
                require(
                    writers.get(index, -1) < position, f"layer {position} reads tensor {index} before it is written"
                )
        self._require_shallow()

    def _require_shallow(self) -> None:
        level = set(range(len(self.subgraphs)))
        for _ in range(MAX_DEPTH + 1):
            require(level <= set(range(len(self.subgraphs))), "a layer runs a subgraph that does not exist")
            nodes = (self.nodes[position] for number in level for position in self.subgraphs[number].positions)
            level = {number for node in nodes if node.behavior.control for number in node.behavior.control.subgraphs}
        require(not level, f"its subgraphs run each other in a circle, or more than {MAX_DEPTH} deep")
