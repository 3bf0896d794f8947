"""Padding, pooling and convolution as ONNX nodes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_FIRST, Tensor
from opconform.formats.onnx.graph import Graph, require_8_bits
from opconform.ops.conv import depthwise_filter
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.window import Window, windows_of

Build = Callable[[Graph, Case, str], str]
_AUTO_PADS = {"same": "SAME_UPPER", "same_lower": "SAME_LOWER"}


def channels_first(build: Build) -> Build:
    """ONNX's windows know only that layout."""

    def transposed(graph: Graph, case: Case, x: str) -> str:
        stated, first = case.inputs[0].layout or "", CHANNELS_FIRST[len(case.inputs[0].shape)]
        return graph.transpose(build(graph, case, graph.transpose(x, stated, first)), first, stated)

    return transposed


def pad(graph: Graph, x: str, like: Tensor, pairs: Sequence[tuple[int, int]], mode: str, value: float) -> str:
    if mode == "symmetric":
        raise NotImplementedError("ONNX has no symmetric padding")
    if mode == "wrap":
        graph.require_opset(19, "wrap padding")
    amounts = graph.constant(_befores_then_afters(pairs), "int64")
    if mode in FILL_MODES:
        return graph.node("Pad", x, amounts, graph.constant(fill_value(like, mode, value), like.dtype))
    return graph.node("Pad", x, amounts, mode=mode)


def max_pool(graph: Graph, case: Case, x: str) -> str:
    if not case.inputs[0].is_float:
        require_8_bits("MaxPool", case.inputs[0])
    x, attrs = _geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "clipped")
    return graph.node("MaxPool", x, **attrs)


def avg_pool(graph: Graph, case: Case, x: str) -> str:
    given = case.inputs[0]
    if given.is_float:
        x, attrs = _average_geometry(graph, case, x)
        return graph.node("AveragePool", x, **attrs)
    require_8_bits("QLinearAveragePool", given)
    # Its `count_include_pad` would also count what `ceil` adds.
    x, attrs = _geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "clipped")
    if "dilations" in attrs:  # which it lacks
        graph.require_opset(19, "a dilated AveragePool")
        return graph.quantize(graph.node("AveragePool", graph.dequantize(x, given), **attrs), case.output)
    return graph.node("QLinearAveragePool", x, *graph.quantization(given), *graph.quantization(case.output), **attrs)


def l2_pool(graph: Graph, case: Case, x: str) -> str:
    """Not LpPool, which has no divisor."""
    x, attrs = _average_geometry(graph, case, x)
    return graph.node("Sqrt", graph.node("AveragePool", graph.node("Mul", x, x), **attrs))


def conv(graph: Graph, case: Case, x: str) -> str:
    given, weights = case.inputs[:2]
    oihw = graph.transpose(graph.constant(weights.values, weights.dtype), weights.layout or "", "OIHW")
    x, attrs = _geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "zero")
    return convolve(graph, case, x, oihw, group=given.channels // weights.extent("I"), **attrs)


def depthwise_conv(graph: Graph, case: Case, x: str) -> str:
    weights, axes = case.inputs[1], depthwise_filter(case)
    # With C and M merged, each depthwise layout is one of a convolution whose I is 1.
    layout = {"1HWO": "IHWO", "HWCM": "HWIO", "CMHW": "OIHW"}[weights.layout or ""]
    extents = {"O": axes.depth * axes.multiplier, "I": 1, "H": axes.height, "W": axes.width}
    merged = graph.constant(weights.values.reshape([extents[axis] for axis in layout]), weights.dtype)
    oihw = graph.transpose(merged, layout, "OIHW")
    x, attrs = _geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "zero")
    return convolve(graph, case, x, oihw, group=axes.depth, **attrs)


def convolve(graph: Graph, case: Case, x: str, oihw: str, **attrs: Any) -> str:
    given, weights, *rest = case.inputs
    bias = [graph.constant(tensor.values, tensor.dtype) for tensor in rest]
    if given.is_float:
        return graph.node("Conv", x, oihw, *bias, **attrs)
    require_8_bits("QLinearConv", given)
    operands = (x, *graph.quantization(given), oihw, *graph.quantization(weights))
    return graph.node("QLinearConv", *operands, *graph.quantization(case.output), *bias, **attrs)


def _average_geometry(graph: Graph, case: Case, x: str) -> tuple[str, dict[str, Any]]:
    # Padding narrower than the kernel, in which no window starts, is what every runtime's own can count.
    counts = case.attrs["pad_mode"] == "zero" and all(
        max(w.padding) < w.kernel and (w.output_size(size) - 1) * w.stride < w.padding[0] + size
        for w, size in _axes(case)
    )
    x, attrs = _geometry(graph, case, x, own_padding=counts or case.attrs["pad_mode"] == "clipped")
    if "dilations" in attrs:
        graph.require_opset(19, "a dilated AveragePool")
    return x, {**attrs, "count_include_pad": int(counts)}


def _geometry(graph: Graph, case: Case, x: str, *, own_padding: bool) -> tuple[str, dict[str, Any]]:
    """The operator's input and attributes. Padding that is not the operator's own is a Pad node before it."""
    axes = _axes(case)
    attrs: dict[str, Any] = {"kernel_shape": [w.kernel for w, _ in axes], "strides": [w.stride for w, _ in axes]}
    if any(w.dilation > 1 for w, _ in axes):
        attrs["dilations"] = [w.dilation for w, _ in axes]
    if not own_padding and any(any(w.padding) for w, _ in axes):
        pairs = [_padding_in_reach(w, size) for w, size in axes]
        x = pad(graph, x, case.inputs[0], [(0, 0), (0, 0), *pairs], case.attrs["pad_mode"], case.attrs["value"])
        axes = [(replace(w, padding=(0, 0)), size + sum(pair)) for (w, size), pair in zip(axes, pairs, strict=True)]
    elif _auto_pad_fits(case):
        return x, {**attrs, "auto_pad": _AUTO_PADS[case.attrs["padding"]]}
    if case.attrs.get("rounding", "floor") != "floor":
        attrs["ceil_mode"] = 1
        if any(_ceil_drops_a_window(w, size) for w, size in axes):
            graph.require_opset(22, "dropping a last window that starts in the padding")
    return x, {**attrs, "pads": _befores_then_afters([w.padding for w, _ in axes])}


def _axes(case: Case) -> list[tuple[Window, int]]:
    return list(zip(windows_of(case), case.inputs[0].spatial, strict=True))


def _padding_in_reach(window: Window, size: int) -> tuple[int, int]:
    """Once padding is part of the input, more of it than the windows cover would bring back a trimmed one."""
    before, after = window.padding
    return before, max(after + min(window.overhang(size), 0), 0)


def _auto_pad_fits(case: Case) -> bool:
    """ONNX leaves open what it means with `ceil_mode` or a negative total, and onnxruntime lacks it with dilation."""
    return (
        case.attrs["padding"] in _AUTO_PADS
        and case.attrs.get("rounding", "floor") == "floor"
        and all(w.dilation == 1 and w.overhang(size) == 0 for w, size in _axes(case))
    )


def _ceil_drops_a_window(window: Window, size: int) -> bool:
    kept, trimmed = (replace(window, rounding=rounding).output_size(size) for rounding in ("ceil", "ceil_trim"))
    return trimmed < kept


def _befores_then_afters(pairs: Sequence[tuple[int, int]]) -> list[int]:
    return [pair[side] for side in (0, 1) for pair in pairs]
