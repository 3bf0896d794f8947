"""A model as a graph of nodes and tensors, whatever its file format.

A format's reader subclasses `Node` and `Graph`. Nodes refer to tensors by their index in `Graph.tensors`.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, FLOAT32, FLOAT32_MAX
from opconform.core.quantization import UNQUANTIZED, Quantization
from opconform.core.tensor import Array, Shape, Tensor
from opconform.formats import Model

MAX_FILE_BYTES = 2**30
MAX_ACTIVATION_BYTES = 2**30  # of all tensors that are not constants

NUMPY_TYPES = frozenset(
    ("bool", "float16", "float32", "float64", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
)


class BadModel(ValueError):
    """The file is no model, is damaged, or is past a limit."""


class LeftOut(Exception):
    """A node is no case. The message says why."""


@dataclass(frozen=True, eq=False)
class GraphTensor:
    """A tensor as the file declares it, which may be of any type and have any scales.

    The arrays are views of the file, so that a length that lies allocates nothing. `as_tensor` checks them.
    """

    name: str
    dtype: str
    shape: Shape
    open_axes: tuple[int, ...]  # whose length the model leaves to the caller
    scales: Array
    zero_points: Array
    quantized_axis: int
    constant: bool
    data: Array | None  # of a constant, unless it is sparse or of a type that numpy lacks
    variable: bool = False  # state, which a node keeps from one run to the next
    quantized_otherwise: bool = False  # than by its scales and zero points, such as along several axes
    block_size: int | None = None  # if each block of so many neighbours along the axis has a scale
    packed: Array | None = None  # the bytes of an int4 constant: two values in each, the first in its low half

    @property
    def is_numeric(self) -> bool:
        return self.dtype in NUMPY_TYPES

    def as_tensor(self) -> Tensor:
        """Convert to a tensor of a case. Raises `LeftOut`."""
        if self.dtype not in DTYPES or not (self.is_numeric or self.packed is not None):
            raise LeftOut(f"opconform reads no {self.dtype} tensors")
        if 0 in self.shape:
            raise LeftOut("one of its tensors is empty")
        if self.quantized_otherwise:
            raise LeftOut("one of its tensors is quantized by more than scales and zero points")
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


class Lookup(NamedTuple):
    """The values of the tensor `indices` pick entries of the tensor `table` along an axis."""

    table: int
    indices: int
    axis: int


@dataclass(frozen=True)
class Behavior:
    """What a node is known to do, whether or not it is a case."""

    random: bool = False
    reads_only_shapes: bool = False
    moves_or_selects: bool = False  # each output value is one of its inputs' values
    passes_on: tuple[int, ...] = ()  # the tensors whose values are still usable as indices in its outputs
    lookup: Lookup | None = None
    # What it does to a variable that nodes share. `read` takes a handle, and `assign` a handle and a value.
    variable: Literal["set_up", "read", "assign"] | None = None


@dataclass(frozen=True)
class Node(ABC):
    operator: str  # the format's name for it, which is only for showing
    operands: tuple[int | None, ...]  # None for an optional input that is left out
    outputs: tuple[int, ...]
    behavior: Behavior

    @property
    def inputs(self) -> tuple[int, ...]:
        """The operands that are present."""
        return tuple(index for index in self.operands if index is not None)

    @abstractmethod
    def as_case(self, tensors: Sequence[GraphTensor]) -> tuple[Case, tuple[int, ...]]:
        """Convert to a valid case without an id, and give the tensor behind each of its inputs. Raises `LeftOut`.

        `tensors` are the graph's, of which the caller may have folded some into constants.
        """

    def may_abort_runtime(self, case: Case) -> bool:
        """Whether the runtime that supplies the activations may abort on this node, although it is sound."""
        return False


@dataclass(frozen=True)
class Graph(ABC):
    """A model's main graph. Each tensor is written once, by a node that comes before those that read it."""

    content: bytes  # the file
    tensors: Sequence[GraphTensor]
    nodes: Sequence[Node]
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    other_subgraphs: Sequence[tuple[str, int]]  # the name of each, and how many nodes it has

    @abstractmethod
    def cut_out(self, position: int, values: Mapping[int, Array], fed: tuple[int, ...], repeats: int = 1) -> Model:
        """Make a model of one node, with the tensors `fed` as its inputs.

        `values` gives tensors their shapes, and makes constants of the node's other inputs. Repeats of the node share
        their inputs and their state, and each has outputs of its own.
        """

    @abstractmethod
    def first_nodes(self, count: int) -> bytes:
        """Make a model that ends after this many nodes, and whose tensors have the same indices."""
