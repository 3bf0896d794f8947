"""Hypotheses that the backend reads the case in another way: each is an edit of the case."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.case import Case
from opconform.explain.hypothesis import Alternative, Hypothesis
from opconform.ops.conv import depthwise_filter
from opconform.ops.padding import COPY_MODES, MODES
from opconform.ops.window import Window, windows_of
from opconform.tensor import CHANNELS_FIRST, CHANNELS_LAST, CONV_LAYOUTS, DEPTHWISE_LAYOUTS, Array, float32

Edit = Callable[[Case], Iterator[Case]]


def _with_input(case: Case, position: int, **fields: Any) -> Case:
    inputs = list(case.inputs)
    inputs[position] = replace(inputs[position], **fields)
    return replace(case, inputs=tuple(inputs))


def _with_weights(case: Case, values: Array, layout: str | None) -> Case:
    return _with_input(case, 1, data=values, shape=values.shape, layout=layout)


def _with_windows(case: Case, windows: list[Window], **attrs: Any) -> Case:
    """These windows, padded at the end for at least the declared output, as a kernel that is given its shape runs."""
    sizes = zip(windows, case.inputs[0].spatial, case.output.spatial, strict=True)
    padding = tuple((w.padding[0], max((n - 1) * w.stride + w.span - size - w.padding[0], 0)) for w, size, n in sizes)
    attrs |= {"stride": tuple(w.stride for w in windows), "dilation": tuple(w.dilation for w in windows)}
    if "kernel" in case.attrs:
        attrs |= {"kernel": tuple(w.kernel for w in windows), "rounding": "floor"}
    return case.with_attrs(padding=padding, **attrs)


def _attribute(name: str, value: Any, *instead_of: Any) -> Edit:
    def edit(case: Case) -> Iterator[Case]:
        if name in case.attrs and case.attrs[name] != value and (not instead_of or case.attrs[name] in instead_of):
            yield case.with_attrs(**{name: value})

    return edit


# Quantization.


def _input_zero_points(change: Callable[[int], int], case: Case) -> Iterator[Case]:
    """Of each input by itself, and of all."""
    if ops.operator(case.op).combines or case.op == "dequantize":
        offset = [i for i, x in enumerate(case.inputs) if isinstance(x.zero_point, int) and x.zero_point]
        every = case
        for i in offset:
            zero_point = change(int(case.inputs[i].zero_points[0]))
            every = _with_input(every, i, zero_point=zero_point)
            yield _with_input(case, i, zero_point=zero_point)
        if len(offset) > 1:
            yield every


def _no_zero_points(case: Case) -> Iterator[Case]:
    if case.output.zero_point and any(x.zero_points.any() for x in case.inputs):
        inputs = tuple(replace(x, zero_point=0) for x in case.inputs)
        yield replace(case, inputs=inputs, output=replace(case.output, zero_point=0))


def _one_scale(case: Case) -> Iterator[Case]:
    if len(case.inputs) > 1 and isinstance(scales := case.inputs[1].scale, tuple):
        for scale in dict.fromkeys([scales[0], scales[-1], max(scales)]):
            edited = _with_input(case, 1, scale=scale)
            yield _with_input(edited, 2, scale=None) if len(case.inputs) == 3 else edited


def _no_bias(case: Case) -> Iterator[Case]:
    if ops.operator(case.op).has_weights and len(case.inputs) == 3:
        yield _with_input(case, 2, data=np.zeros_like(case.inputs[2].values))


def _swapped_operands(case: Case) -> Iterator[Case]:
    if case.op == "sub":
        yield replace(case, inputs=case.inputs[::-1])


# Padding.


def _raw_zero(case: Case) -> dict[str, Any]:
    x = case.inputs[0]
    return {_mode_key(case): "constant", "value": float32(-x.zero_points[0] * x.scales[0])}


def _mode_key(case: Case) -> str:
    return "mode" if case.op == "pad" else "pad_mode"


def _counted_padding(names: tuple[str, ...], case: Case) -> Iterator[Case]:
    """As the real 0 or the stored 0; the stated padding alone, or all that the windows reach."""
    if case.op in names and case.attrs["pad_mode"] in ("clipped", "zero"):
        counted = case.attrs["pad_mode"] == "zero"
        for attrs in [{"pad_mode": "zero"}, *([_raw_zero(case)] if case.inputs[0].zero_point and not counted else [])]:
            yield case.with_attrs(**attrs)
            if case.attrs["rounding"] != "floor":
                yield _with_windows(case, list(windows_of(case)), **attrs)


def _raw_zero_padding(case: Case) -> Iterator[Case]:
    if case.attrs.get(_mode_key(case)) == "zero" and case.inputs[0].zero_point:
        yield case.with_attrs(**_raw_zero(case))


def _other_pad_mode(mode: str, case: Case) -> Iterator[Case]:
    """Where `clipped` is asked for, zeros have a cause of their own."""
    stated = case.attrs.get(_mode_key(case), mode)
    exists = mode != "clipped" or "kernel" in case.attrs
    if exists and stated != mode and (stated != "clipped" or mode in COPY_MODES):
        yield case.with_attrs(**{_mode_key(case): mode, "value": 0.0})


def _odd_padding_moved(case: Case) -> Iterator[Case]:
    if case.attrs.get("padding") in ("same", "same_lower"):
        yield case.with_attrs(padding="same_lower" if case.attrs["padding"] == "same" else "same")


def _sides_swapped(case: Case) -> Iterator[Case]:
    if case.op == "pad":
        yield case.with_attrs(pads=tuple(pair[::-1] for pair in case.attrs["pads"]))
    elif "padding" in case.attrs:
        yield case.with_attrs(padding=tuple(w.padding[::-1] for w in windows_of(case)))


def _padding_after(case: Case) -> Iterator[Case]:
    if "padding" in case.attrs:
        yield _with_windows(case, [replace(w, padding=(0, 0)) for w in windows_of(case)])


# Geometry and layout.


def _ignored(field: str, case: Case) -> Iterator[Case]:
    if max(case.attrs.get(field, (1,))) > 1:
        yield case.with_attrs(**{field: (1,) * len(case.attrs[field])})
        yield _with_windows(case, [replace(w, **{field: 1}) for w in windows_of(case)])  # type: ignore[arg-type]


def _axes_swapped(field: str, case: Case) -> Iterator[Case]:
    if field in case.attrs and len(windows := windows_of(case)) > 1:
        *outer, rows, columns = windows
        swapped = [
            *outer,
            replace(rows, **{field: getattr(columns, field)}),
            replace(columns, **{field: getattr(rows, field)}),
        ]
        yield case.with_attrs(**{field: tuple(getattr(w, field) for w in swapped)})
        yield _with_windows(case, swapped)


def _other_feature_layout(case: Case) -> Iterator[Case]:
    """The same memory, read and written with the channels at the other end."""
    x = case.inputs[0]
    if x.layout:
        other = CHANNELS_FIRST[len(x.shape)] if x.layout.endswith("C") else CHANNELS_LAST[len(x.shape)]
        shape = tuple(map(x.extent, other))
        edited = _with_input(case, 0, layout=other, shape=shape, data=x.values.reshape(shape))
        yield replace(edited, output=replace(case.output, layout=other))


def _other_filter_layout(layout: str, case: Case) -> Iterator[Case]:
    """The same memory, read in another layout."""
    if (
        case.op == ("conv" if layout in CONV_LAYOUTS else "depthwise_conv")
        and (weights := case.inputs[1]).layout != layout
    ):
        extents = {axis: weights.extent(axis) for axis in "OHWI"}
        if case.op == "depthwise_conv":
            extents |= {"C": depthwise_filter(case).depth, "M": depthwise_filter(case).multiplier}
        yield _with_weights(case, weights.values.reshape([extents[axis] for axis in layout]), layout)


def _filter_flipped(case: Case) -> Iterator[Case]:
    if len(case.inputs) > 1 and (layout := case.inputs[1].layout):
        yield _with_weights(case, np.flip(case.inputs[1].values, (layout.index("H"), layout.index("W"))), layout)


def _filter_transposed(case: Case) -> Iterator[Case]:
    """The same memory, with the filter's rows and columns, or the weights' `out` and `in`, in the other order."""
    if ops.operator(case.op).has_weights:
        weights = case.inputs[1]
        first, second = (weights.layout.index("H"), weights.layout.index("W")) if weights.layout else (0, 1)
        swapped = weights.values.swapaxes(first, second)
        yield _with_weights(case, weights.values.reshape(swapped.shape).swapaxes(first, second), weights.layout)
        yield _with_weights(case, swapped.reshape(weights.shape), weights.layout)


def _channel_order(case: Case) -> Iterator[Case]:
    if case.op == "depthwise_conv" and (weights := depthwise_filter(case)).multiplier > 1:
        x, stored = case.inputs[0], weights.values("1HWO")
        # Output channel o reads input channel o % C: as many copies of the input, with a multiplier of 1.
        copies = np.concatenate([x.values] * weights.multiplier, axis=(x.layout or "").index("C"))
        yield _with_input(_with_weights(case, stored, "1HWO"), 0, data=copies, shape=copies.shape)
        # Only the filter is read in that order.
        split = stored.reshape(weights.height, weights.width, weights.multiplier, weights.depth)
        yield _with_weights(case, split.swapaxes(2, 3), "HWCM")


_EDITS: Mapping[str, Edit] = {
    "the activation is ignored": _attribute("activation", "none"),
    "the activation's upper bound is ignored": _attribute("activation", "relu", "relu6"),
    "the bias is ignored": _no_bias,
    "an input's zero point is ignored": partial(_input_zero_points, lambda zero_point: 0),
    "an input's zero point has the wrong sign": partial(_input_zero_points, lambda zero_point: -zero_point),
    "all zero points are ignored": _no_zero_points,
    "one scale is used for all channels": _one_scale,
    "the operands are swapped": _swapped_operands,
    "beta is ignored": _attribute("beta", 1.0),
    "alpha is ignored: negative values give 0": _attribute("alpha", 0.0),
    "padding is counted in the divisor": partial(_counted_padding, ("avg_pool", "l2_pool")),
    "padding takes part in the maximum, as zeros": partial(_counted_padding, ("max_pool",)),
    "padding holds a raw 0 instead of the zero point": _raw_zero_padding,
    "odd padding goes on the other side": _odd_padding_moved,
    "the padding before and after are swapped": _sides_swapped,
    "the padding is ignored: it is taken as valid": _attribute("padding", "valid"),
    "the padding before the input is ignored": _padding_after,
    "padding is left out of the window and its divisor": partial(_other_pad_mode, "clipped"),
    **{f"the padding mode is taken as {mode}": partial(_other_pad_mode, mode) for mode in MODES if mode != "constant"},
    "the output size is rounded with floor instead of ceil": _attribute("rounding", "floor"),
    "the output size is rounded with ceil instead of floor": _attribute("rounding", "ceil", "floor"),
    "ceil keeps a last window that starts past the input": _attribute("rounding", "ceil", "ceil_trim"),
    "ceil drops a last window that starts past the input": _attribute("rounding", "ceil_trim", "ceil"),
    **{f"the {field} is ignored": partial(_ignored, field) for field in ("dilation", "stride")},
    **{
        f"swapped axes: the {field}'s height and width are exchanged": partial(_axes_swapped, field)
        for field in ("stride", "dilation", "kernel", "padding")
    },
    "swapped axes: the weights are read transposed": _filter_transposed,
    "the layout is ignored: channels first and channels last are mixed up": _other_feature_layout,
    "the filter is flipped": _filter_flipped,
    "the depthwise channel order is m · C + c instead of c · M + m": _channel_order,
    **{
        f"the filter's layout is taken as {layout}": partial(_other_filter_layout, layout)
        for layout in (*CONV_LAYOUTS, *DEPTHWISE_LAYOUTS[1:])
    },
}


def _edited(edit: Edit, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    return ((other, arithmetic) for other in edit(case))


def convention_hypotheses() -> list[Hypothesis]:
    return [Hypothesis(cause, partial(_edited, edit)) for cause, edit in _EDITS.items()]
