"""Functions of one, two or more operands."""

from opconform.core.case import Case
from opconform.formats.pytorch.entry import Function, plain, require, stored, with_activation

_UNARY = (
    *("abs", "neg", "floor", "ceil", "round", "sqrt", "rsqrt", "square", "log", "exp", "sin", "cos", "erf", "tanh"),
    *("reciprocal", "relu", "logical_not", "zeros_like"),
)
_BINARY = ("less", "less_equal", "greater", "greater_equal", "not_equal", "logical_and", "logical_or", "pow")


def _div(function: Function, case: Case) -> str:
    return "torch.div(a, b)" if case.output.is_float else "torch.div(a, b, rounding_mode='trunc')"


def _gelu(function: Function, case: Case) -> str:
    return "F.gelu(x, approximate='tanh')" if case.attrs["approximate"] else "F.gelu(x)"


def _hard_sigmoid(function: Function, case: Case) -> str:
    """Its own has the slope 1/6."""
    return f"torch.clamp(x * {case.attrs['alpha']} + {case.attrs['beta']}, 0, 1)"


def _prelu(function: Function, case: Case) -> str:
    """Its own has a slope for each index of axis 1."""
    x, alpha = case.inputs
    lengths = (1,) * (len(x.shape) - len(alpha.shape)) + alpha.shape
    varying = [axis for axis, length in enumerate(lengths) if length > 1]
    if len(varying) > 1 or len(x.shape) < 2:
        return "torch.where(x < 0, alpha * x, x)"
    axis = varying[0] if varying else 1
    return f"F.prelu(x.transpose(1, {axis}), alpha.flatten()).transpose(1, {axis})"


def _select(function: Function, case: Case) -> str:
    condition, a, _ = case.inputs
    if case.attrs["broadcasting"] == "rows" and len(condition.shape) == 1:
        function.let("condition", f"condition.reshape({(-1, *[1] * (len(a.shape) - 1))})")
    return "torch.where(condition, a, b)"


def _dequantize(function: Function, case: Case) -> str:
    require(case.inputs[0].is_float, "dequantize among its plain operators")
    return "x.to(torch.float32)"


PYTORCH = {
    **{op: plain(f"torch.{op}(x)") for op in _UNARY},
    **{op: plain(f"torch.{op}(a, b)") for op in _BINARY},
    **{op: with_activation(plain(f"torch.{op}(a, b)")) for op in ("add", "sub", "mul")},
    **{op: stored(f"torch.{op}(a, b)") for op in ("maximum", "minimum")},
    "equal": plain("torch.eq(a, b)"),
    "div": with_activation(plain(_div)),
    "floor_div": plain("torch.div(a, b, rounding_mode='floor')"),
    "floor_mod": plain("torch.remainder(a, b)"),
    "squared_difference": plain("torch.square(a - b)"),
    "add_n": plain("torch.stack({inputs}).sum(0, dtype={dtype})"),
    "select": stored(_select),
    "relu6": plain("F.relu6(x)"),
    "leaky_relu": plain("F.leaky_relu(x, {alpha})"),
    "prelu": plain(_prelu),
    "elu": plain("F.elu(x)"),
    "gelu": plain(_gelu),
    "logistic": plain("torch.sigmoid(x)"),
    "hard_sigmoid": plain(_hard_sigmoid),
    "hard_swish": plain("F.hardswish(x)"),
    "softplus": plain("F.softplus(x)"),
    "clip": plain("torch.clamp(x, {low}, {high})"),
    "cast": plain("x.to({dtype})"),
    "dequantize": _dequantize,
}
