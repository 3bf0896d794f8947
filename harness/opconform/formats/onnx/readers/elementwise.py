"""Arithmetic, comparisons, activations and conversions."""

from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Tensor
from opconform.formats.graph import LeftOut
from opconform.formats.onnx.nodes import Form, NodeReader, Reader, plain
from opconform.formats.onnx.operators.unary import TYPE_CODES

_DTYPES = {code: dtype for dtype, code in TYPE_CODES.items()}
_SAME_NAMES = "Abs Ceil Cos Div Equal Erf Exp Floor Greater Less Log Neg Reciprocal Relu Round Sin Softplus Sqrt Tanh"
_OTHER_NAMES = {
    "And": "logical_and",
    "GreaterOrEqual": "greater_equal",
    "HardSwish": "hard_swish",
    "LessOrEqual": "less_equal",
    "Not": "logical_not",
    "Or": "logical_or",
    "PRelu": "prelu",
    "Sigmoid": "logistic",
}


def dtype_of(code: int) -> str:
    if code not in _DTYPES:
        raise LeftOut(f"opconform has no tensors of ONNX's type {code}")
    return _DTYPES[code]


def _cast(node: NodeReader) -> Form:
    node.ignore("saturate", "round_mode")  # of 8-bit floats
    code = TYPE_CODES.get(node.dtype(1), 0) if node.has(1) else node.attribute("to")
    return Form("cast", [node.x], output={"dtype": dtype_of(code)})


def _clip(node: NodeReader) -> Form:
    (low,), (high,) = node.parameter(1, "min", -FLOAT32_MAX), node.parameter(2, "max", FLOAT32_MAX)
    return Form("clip", [node.x], {"low": max(low, -FLOAT32_MAX), "high": min(high, FLOAT32_MAX)})


def _pow(node: NodeReader) -> Form:
    """The exponent may have a type of its own."""
    a, b = node.tensors()
    if a.dtype != b.dtype and b.data is not None and (b.values.astype(a.dtype) == b.values).all():
        b = Tensor(a.dtype, b.shape, b.values.astype(a.dtype), constant=b.constant)
    return Form("pow", [a, b])


def _mod(node: NodeReader) -> Form:
    node.require("fmod", 0)
    return Form("floor_mod", node.tensors())


def _elu(node: NodeReader) -> Form:
    node.require("alpha", 1.0)
    return Form("elu", [node.x])


def _sum(node: NodeReader) -> Form:
    return Form("add" if len(terms := node.tensors()) == 2 else "add_n", terms)


def _quantize(node: NodeReader) -> Form:
    node.ignore("axis", "saturate")
    node.require("block_size", 0)
    node.require("precision", 0, TYPE_CODES["float32"])
    stated = {"dtype": dtype_of(code)} if (code := node.attribute("output_dtype", 0)) else {}
    return Form("quantize", [node.x], output=stated, takes_scales=True)


def _dequantize(node: NodeReader) -> Form:
    node.ignore("axis", "block_size")
    node.require("output_dtype", 0, TYPE_CODES["float32"])
    return Form("dequantize", [node.x], output={"dtype": "float32"}, takes_scales=True)


ONNX_READERS: dict[str, Reader] = {
    **{name: plain(name.lower()) for name in _SAME_NAMES.split()},
    **{name: plain(op) for name, op in _OTHER_NAMES.items()},
    **{name: plain(name.lower(), takes_scales=True) for name in ("Add", "Sub", "Mul")},
    "Max": plain("maximum"),
    "Min": plain("minimum"),
    "Where": plain("select"),
    "LeakyRelu": plain("leaky_relu", takes_scales=True, alpha=("alpha", 0.01)),
    "HardSigmoid": plain("hard_sigmoid", alpha=("alpha", 0.2), beta=("beta", 0.5)),
    "Gelu": lambda node: Form("gelu", [node.x], {"approximate": node.attribute("approximate", "none") == "tanh"}),
    "Cast": _cast,
    "CastLike": _cast,
    "Clip": _clip,
    "Pow": _pow,
    "Mod": _mod,
    "Elu": _elu,
    "Sum": _sum,
    "QuantizeLinear": _quantize,
    "DequantizeLinear": _dequantize,
    "DynamicQuantizeLinear": plain("dynamic_quantize"),
}
