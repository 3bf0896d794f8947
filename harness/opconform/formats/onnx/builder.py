"""An ONNX graph that is being written, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from opconform.core.tensor import Array, Shape, Tensor

# The domain of onnxruntime's own operators. Its quantizer writes them where ONNX has no quantized form.
MICROSOFT = "com.microsoft"


@dataclass(frozen=True)
class Node:
    op: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    domain: str
    attrs: Mapping[str, Any]


@dataclass
class Builder:
    """Each method that adds a tensor returns its name."""

    opset: int
    operands: Sequence[Tensor | None]  # the case's
    dequantizes: bool = False  # each quantized operand, for an entry of floats
    inputs: dict[str, Array] = field(default_factory=dict)
    constants: dict[str, Array] = field(default_factory=dict)
    nodes: list[Node] = field(default_factory=list)
    _dequantized: dict[str, str] = field(default_factory=dict)

    def operand(self, place: int) -> str:
        """Add the case's input at this place of the signature. One that is absent has ONNX's empty name."""
        x = self._operand_at(place)
        if x is None:
            return ""
        name = f"x{place + 1}" if place else "x"
        (self.constants if x.constant else self.inputs)[name] = x.values
        if self.dequantizes and x.is_quantized:
            return self._dequantized.get(name) or self._dequantized.setdefault(name, self.dequantize(name, x))
        return name

    def real_operand(self, place: int) -> str:
        """Add that input, and dequantize it if it is quantized."""
        x, name = self._operand_at(place), self.operand(place)
        return self.dequantize(name, x) if x and x.is_quantized and not self.dequantizes else name

    def _operand_at(self, place: int) -> Tensor | None:
        return self.operands[place] if place < len(self.operands) else None

    def constant(self, values: ArrayLike, dtype: str) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = np.asarray(values, dtype)
        return name

    def node(self, op: str, /, *inputs: str, domain: str = "", **attrs: Any) -> str:
        return self.node_with_outputs(1, op, *inputs, domain=domain, **attrs)[0]

    def node_with_outputs(self, count: int, op: str, /, *inputs: str, domain: str = "", **attrs: Any) -> Sequence[str]:
        stem = f"{op.lower()}{len(self.nodes)}"
        outputs = tuple(f"{stem}_{number}" if number else stem for number in range(count))
        self.nodes.append(Node(op, inputs, outputs, domain, attrs))
        return outputs

    def require_opset(self, least: int, what: str) -> None:
        if self.opset < least:
            raise NotImplementedError(f"{what} needs opset {least}")

    def reshape(self, x: str, shape: Shape) -> str:
        return self.node("Reshape", x, self.constant(shape, "int64"))

    def transpose(self, x: str, source: Sequence[str], target: Sequence[str]) -> str:
        """Transpose from one layout to another that has the same axes."""
        return x if source == target else self.node("Transpose", x, perm=[source.index(axis) for axis in target])

    def quantization(self, like: Tensor) -> tuple[str, str]:
        """Add the scale and the zero point: scalars, or both per channel, or both per block."""
        scale, zero_point = np.broadcast_arrays(like.scale or 1.0, like.zero_point)
        if like.block_size:
            shape = like.quantization.parameter_shape(like.shape)
            scale, zero_point = scale.reshape(shape), zero_point.reshape(shape)
        return self.constant(scale, "float32"), self.constant(zero_point, like.dtype)

    def dequantize(self, x: str, like: Tensor) -> str:
        if like.dtype in ("int16", "int4"):
            self.require_opset(21, f"DequantizeLinear of {like.dtype}")
        if like.dtype == "int32" and like.zero_point:
            raise NotImplementedError("ONNX's int32 has no zero point")
        return self.node("DequantizeLinear", x, *self.quantization(like), **self._quantized_axis(like))

    def quantize(self, x: str, like: Tensor) -> str:
        if like.dtype in ("int16", "int4"):
            self.require_opset(21, f"QuantizeLinear to {like.dtype}")
        if like.dtype == "int32":
            raise NotImplementedError("ONNX does not quantize to int32")
        return self.node("QuantizeLinear", x, *self.quantization(like), **self._quantized_axis(like))

    def _quantized_axis(self, like: Tensor) -> dict[str, Any]:
        """The attributes that say where the scales lie. Output channels are axis 0 unless the tensor names another."""
        if like.quantization.is_per_tensor:
            return {}
        if not like.block_size:
            return {"axis": like.quantized_axis or 0}
        self.require_opset(21, "a scale for each block")
        return {"axis": like.quantized_axis or 0, "block_size": like.block_size}


def require_8_bits(op: str, *tensors: Tensor) -> None:
    for tensor in tensors:
        if tensor.dtype not in ("int8", "uint8"):
            raise NotImplementedError(f"{op} has no {tensor.dtype}")
