"""The features of a case with windows."""

import math
from dataclasses import replace

from opconform.core.case import Case
from opconform.core.tensor import FEATURE_LAYOUTS
from opconform.ops.features import COUNT, NUMBER, ODD_FLAG, OFFSET, Feature, Features, Value, Values, measure, statement
from opconform.ops.window.geometry import take_windows, windows_of

_AXES = ("depth", "height", "width")
_PER_AXIS = {"kernel": NUMBER, "stride": NUMBER, "dilation": NUMBER, "pad_before": OFFSET, "pad_after": OFFSET}
_DECLARED = {
    **_PER_AXIS,
    **{f"{name}_{axis}": feature for name, feature in _PER_AXIS.items() for axis in _AXES},
    **dict.fromkeys(("depth", "output_depth", "output_height"), NUMBER),
    "spatial_rank": Feature(priority=13, called="the number of spatial axes"),
    "shortfall": Feature(usual=0, called="the input left after the last window"),
    **{
        f"shortfall_{axis}": Feature(usual=0, called=f"the {axis} left after the last window", only_in_causes=True)
        for axis in _AXES
    },
    "overhang": Feature(usual=0, called="the last window's overhang past the padding"),
    "gap": Feature(usual=0, called="the gap from the input's end to the last window"),
    "padded_pixels": Feature(called="the number of pixels, with padding,"),
    "padding_is_even": ODD_FLAG,
    "window_size": Feature(counts=True, priority=1, called="the size of a window"),
    "output_width": COUNT,
    "stride": Feature(priority=17),
    "dilation": Feature(priority=16),
    "kernel_shape": Feature(priority=15, called="kernel", only_in_causes=True),
    "stride_shape": Feature(priority=1, called="stride", only_in_causes=True),
    "dilation_shape": Feature(priority=1, called="dilation", only_in_causes=True),
    "kernel": Feature(priority=14),
    "height": Feature(counts=True, priority=13),
    "width": Feature(counts=True, priority=12),
    "channels": Feature(counts=True, priority=11),
    "batch": Feature(counts=True, priority=9),
    "layout": Feature(FEATURE_LAYOUTS, priority=6),
    "padding": Feature(("explicit", "valid", "same", "same_lower"), priority=5),
    "padded": statement("there is padding", "there is no padding", priority=4),
}


def _of_windows(case: Case) -> Values:
    x, windows = case.inputs[0], windows_of(case)
    sized = list(zip(windows, x.spatial, strict=True))
    per_axis = [(w.kernel, w.stride, w.dilation, *w.padding) for w in windows]
    overhangs = [w.overhang(size) for w, size in sized]
    found: dict[str, Value] = {
        "layout": x.layout or "",
        "spatial_rank": len(windows),
        "window_size": math.prod(w.kernel for w in windows),
        "batch": x.shape[0],
        "channels": x.channels,
        "padding": case.attrs["padding"] if isinstance(case.attrs["padding"], str) else "explicit",
        "padded": any(any(w.padding) for w in windows),
        "padding_is_even": all(w.padding[0] == w.padding[1] <= w.kernel // 2 for w in windows),
        "padded_pixels": math.prod(size + sum(w.padding) + max(w.overhang(size), 0) for w, size in sized),
        # How far the last window passes the stated padding, as only `ceil` lets it.
        "overhang": max(0, *overhangs),
        # How many inputs or pads are left after the last window.
        "shortfall": max(0, -min(overhangs)),
        # How much padding lies between the input's end and the last window's start.
        "gap": max(0, *(int(w.positions(size)[-1, 0]) - size for w, size in sized)),
        **dict(zip(_PER_AXIS, map(max, zip(*per_axis, strict=True)), strict=True)),
    }
    for axis, size, outputs, overhang, values in zip(
        _AXES[-len(windows) :], x.spatial, case.output.spatial, overhangs, per_axis, strict=True
    ):
        found |= {axis: size, f"output_{axis}": outputs, f"shortfall_{axis}": max(0, -overhang)}
        found |= {f"{name}_{axis}": value for name, value in zip(_PER_AXIS, values, strict=True)}
    if len(windows) == 2:  # special paths are written for both axes at once
        for name in ("kernel", "stride", "dilation"):
            found[f"{name}_shape"] = "×".join(str(getattr(window, name)) for window in windows)
    return found


_RELATIONS = {
    "kernel_is_square": statement("the kernel is square", "the kernel is not square"),
    "input_is_square": statement("the input is square", "the input is not square", priority=0),
    "stride_is_kernel": statement("stride = kernel", "stride ≠ kernel"),
    "skips_inputs": statement("stride > kernel on an axis", "stride ≤ kernel"),
    "passes_input": statement("the window is longer than the input on an axis", "the window fits the input"),
    "is_global": statement("the window is the whole input", "the window is not the whole input"),
    "sides_differ": statement("the padding differs before and after", "the padding is the same before and after"),
    "axes_differ": statement("the padding differs between axes", "the padding is the same on all axes"),
    "pads_a_window": statement("the padding is as long as the window", "the padding is shorter than the window"),
}


def _relations(case: Case) -> Values:
    windows, sizes = windows_of(case), case.inputs[0].spatial
    sized = list(zip(windows, sizes, strict=True))
    return {
        "kernel_is_square": len({w.kernel for w in windows}) == 1,
        "input_is_square": len(set(sizes)) == 1,
        "stride_is_kernel": all(w.stride == w.kernel for w in windows),
        "skips_inputs": any(w.stride > w.kernel for w in windows),
        "passes_input": any(w.span > size for w, size in sized),
        "is_global": all(w.span == size for w, size in sized),
        "sides_differ": any(w.padding[0] != w.padding[1] for w in windows),
        "axes_differ": len({w.padding for w in windows}) > 1,
        "pads_a_window": any(max(w.padding) >= w.span for w in windows),
    }


_ZERO_WINDOW = statement("a window holds only zeros", "no window holds only zeros", priority=0)
WINDOW_FEATURES = (
    Features(_DECLARED, _of_windows),
    Features({name: replace(each, only_in_causes=True) for name, each in _RELATIONS.items()}, _relations),
    measure("has_zero_window", _ZERO_WINDOW, lambda case: not take_windows(case)[0].any(axis=-2).all()),
)
