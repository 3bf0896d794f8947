"""An ONNX graph as plain values. Each method that adds a tensor returns its name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from opconform.core.tensor import Array, Shape, Tensor


@dataclass(frozen=True)
class Node:
    op: str
    inputs: tuple[str, ...]
    output: str
    attrs: Mapping[str, Any]


@dataclass
class Graph:
    """Its output is that of the last node."""

    opset: int
    inputs: dict[str, Array] = field(default_factory=dict)
    constants: dict[str, Array] = field(default_factory=dict)
    nodes: list[Node] = field(default_factory=list)

    def operand(self, name: str, x: Tensor) -> str:
        (self.constants if x.constant else self.inputs)[name] = x.values
        return name

    def constant(self, values: ArrayLike, dtype: str) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = np.asarray(values, dtype)
        return name

    def node(self, op: str, *inputs: str, **attrs: Any) -> str:
        self.nodes.append(Node(op, inputs, f"{op.lower()}{len(self.nodes)}", attrs))
        return self.nodes[-1].output

    def require_opset(self, least: int, what: str) -> None:
        if self.opset < least:
            raise NotImplementedError(f"{what} needs opset {least}")

    def reshape(self, x: str, shape: Shape) -> str:
        return self.node("Reshape", x, self.constant(shape, "int64"))

    def transpose(self, x: str, source: Sequence[str], target: Sequence[str]) -> str:
        """From one layout to another that has the same axes."""
        return x if source == target else self.node("Transpose", x, perm=[source.index(axis) for axis in target])

    def quantization(self, like: Tensor) -> tuple[str, str]:
        """The scale and the zero point: scalars, or both per channel."""
        scale, zero_point = np.broadcast_arrays(like.scale or 1.0, like.zero_point)
        return self.constant(scale, "float32"), self.constant(zero_point, like.dtype)

    def dequantize(self, x: str, like: Tensor) -> str:
        if like.dtype == "int16":
            self.require_opset(21, "DequantizeLinear of int16")
        if like.dtype == "int32" and like.zero_point:
            raise NotImplementedError("ONNX's int32 has no zero point")
        return self.node("DequantizeLinear", x, *self.quantization(like))

    def quantize(self, x: str, like: Tensor) -> str:
        if like.dtype == "int16":
            self.require_opset(21, "QuantizeLinear to int16")
        if like.dtype == "int32":
            raise NotImplementedError("ONNX does not quantize to int32")
        return self.node("QuantizeLinear", x, *self.quantization(like))


def require_8_bits(op: str, *tensors: Tensor) -> None:
    for tensor in tensors:
        if tensor.dtype not in ("int8", "uint8"):
            raise NotImplementedError(f"{op} has no {tensor.dtype}")
