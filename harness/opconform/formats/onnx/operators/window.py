"""Pools, and the geometry that they share with convolutions."""

from dataclasses import replace
from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_FIRST
from opconform.formats.onnx.builder import MICROSOFT, Builder, require_8_bits
from opconform.formats.onnx.entry import OneOutput, with_activation
from opconform.formats.onnx.operators.movement import befores_then_afters, pad
from opconform.ops.window.geometry import Window, covered_padding, windows_of

_AUTO_PADS = {"same": "SAME_UPPER", "same_lower": "SAME_LOWER"}


def channels_first(build: OneOutput) -> OneOutput:
    """Transpose the input and the output, since ONNX's windows know only that layout."""

    def transposed(graph: Builder, case: Case, x: str) -> str:
        stated, first = case.inputs[0].layout or "", CHANNELS_FIRST[len(case.inputs[0].shape)]
        return graph.transpose(build(graph, case, graph.transpose(x, stated, first)), first, stated)

    return transposed


def _max_pool(graph: Builder, case: Case, x: str) -> str:
    if not case.inputs[0].is_float:
        require_8_bits("MaxPool", case.inputs[0])
    x, attrs = geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "clipped")
    return graph.node("MaxPool", x, **attrs)


def _avg_pool(graph: Builder, case: Case, x: str) -> str:
    given = case.inputs[0]
    if given.is_float:
        x, attrs = _average_geometry(graph, case, x)
        return graph.node("AveragePool", x, **attrs)
    require_8_bits("QLinearAveragePool", given)
    # Its `count_include_pad` would also count what `ceil` adds.
    x, attrs = geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "clipped")
    if "dilations" in attrs:  # which it lacks
        graph.require_opset(19, "a dilated AveragePool")
        return graph.quantize(graph.node("AveragePool", graph.dequantize(x, given), **attrs), case.output)
    inputs = (x, *graph.quantization(given), *graph.quantization(case.output))
    return graph.node("QLinearAveragePool", *inputs, domain=MICROSOFT, **attrs)


def _l2_pool(graph: Builder, case: Case, x: str) -> str:
    """Not LpPool, which has no divisor."""
    x, attrs = _average_geometry(graph, case, x)
    return graph.node("Sqrt", graph.node("AveragePool", graph.node("Mul", x, x), **attrs))


def counts_own_padding(case: Case) -> bool:
    """Padding narrower than the kernel, in which no window starts, is what every runtime's own average can count."""
    return case.attrs["pad_mode"] == "zero" and all(
        max(w.padding) < w.kernel and (w.output_size(size) - 1) * w.stride < w.padding[0] + size
        for w, size in _axes(case)
    )


def _average_geometry(graph: Builder, case: Case, x: str) -> tuple[str, dict[str, Any]]:
    counts = counts_own_padding(case)
    x, attrs = geometry(graph, case, x, own_padding=counts or case.attrs["pad_mode"] == "clipped")
    if "dilations" in attrs:
        graph.require_opset(19, "a dilated AveragePool")
    return x, {**attrs, "count_include_pad": int(counts)}


def geometry(graph: Builder, case: Case, x: str, *, own_padding: bool) -> tuple[str, dict[str, Any]]:
    """Give the operator's input and attributes. Padding that is not the operator's own is a Pad node before it."""
    axes = _axes(case)
    attrs: dict[str, Any] = {"kernel_shape": [w.kernel for w, _ in axes], "strides": [w.stride for w, _ in axes]}
    if any(w.dilation > 1 for w, _ in axes):
        attrs["dilations"] = [w.dilation for w, _ in axes]
    if not own_padding and any(any(w.padding) for w, _ in axes):
        pairs = [covered_padding(w, size) for w, size in axes]
        x = pad(graph, x, case.inputs[0], [(0, 0), (0, 0), *pairs], case.attrs["pad_mode"], case.attrs["value"])
        axes = [(replace(w, padding=(0, 0)), size + sum(pair)) for (w, size), pair in zip(axes, pairs, strict=True)]
    elif auto_pad_fits(case):
        return x, {**attrs, "auto_pad": _AUTO_PADS[case.attrs["padding"]]}
    if any(w.rounding != "floor" for w, _ in axes):
        attrs["ceil_mode"] = 1
        if any(_ceil_drops_a_window(w, size) for w, size in axes):
            graph.require_opset(22, "dropping a last window that starts in the padding")
    return x, {**attrs, "pads": befores_then_afters([w.padding for w, _ in axes])}


def _axes(case: Case) -> list[tuple[Window, int]]:
    return list(zip(windows_of(case), case.inputs[0].spatial, strict=True))


def auto_pad_fits(case: Case) -> bool:
    """ONNX leaves open what it means with `ceil_mode` or a negative total, and onnxruntime lacks it with dilation."""
    plain = (w.rounding == "floor" and w.dilation == 1 and w.overhang(size) == 0 for w, size in _axes(case))
    return case.attrs["padding"] in _AUTO_PADS and all(plain)


def _ceil_drops_a_window(window: Window, size: int) -> bool:
    kept, trimmed = (replace(window, rounding=rounding).output_size(size) for rounding in ("ceil", "ceil_trim"))
    return trimmed < kept


ONNX = {
    "max_pool": with_activation(channels_first(_max_pool)),
    "avg_pool": with_activation(channels_first(_avg_pool)),
    "l2_pool": with_activation(channels_first(_l2_pool)),
}
