"""The features of a case with windows."""

import math

from opconform.core.case import Case
from opconform.core.tensor import FEATURE_LAYOUTS
from opconform.ops.features import COUNT, FLAG, NUMBER, OFFSET, TRUE_OR_FALSE, Feature, Features, Value, Values, measure
from opconform.ops.window.geometry import take_windows, windows_of

_AXES = ("depth", "height", "width")
_PER_AXIS = {"kernel": NUMBER, "stride": NUMBER, "dilation": NUMBER, "pad_before": OFFSET, "pad_after": OFFSET}
_DECLARED = {
    **_PER_AXIS,
    **{f"{name}_{axis}": feature for name, feature in _PER_AXIS.items() for axis in _AXES},
    **dict.fromkeys(
        ("spatial_rank", "shortfall", "gap", "depth", "output_depth", "output_height", "padded_pixels"), NUMBER
    ),
    "padding_is_even": FLAG,
    "overhang": OFFSET,
    "output_width": COUNT,
    "stride": Feature(priority=17),
    "dilation": Feature(priority=16),
    "kernel_shape": Feature(priority=15, called="kernel", only_in_causes=True),
    "kernel": Feature(priority=14),
    "height": Feature(counts=True, priority=13),
    "width": Feature(counts=True, priority=12),
    "channels": Feature(counts=True, priority=11),
    "batch": Feature(counts=True, priority=9),
    "layout": Feature(FEATURE_LAYOUTS, priority=6),
    "padding": Feature(("explicit", "valid", "same", "same_lower"), priority=5),
    "padded": Feature(TRUE_OR_FALSE, priority=4),
}


def _of_windows(case: Case) -> Values:
    x, windows = case.inputs[0], windows_of(case)
    sized = list(zip(windows, x.spatial, strict=True))
    per_axis = [(w.kernel, w.stride, w.dilation, *w.padding) for w in windows]
    overhangs = [w.overhang(size) for w, size in sized]
    found: dict[str, Value] = {
        "layout": x.layout or "",
        "spatial_rank": len(windows),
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
    for axis, size, outputs, values in zip(
        _AXES[-len(windows) :], x.spatial, case.output.spatial, per_axis, strict=True
    ):
        found |= {axis: size, f"output_{axis}": outputs}
        found |= {f"{name}_{axis}": value for name, value in zip(_PER_AXIS, values, strict=True)}
    if len(windows) == 2:  # special paths are written for a whole kernel shape
        found["kernel_shape"] = f"{windows[0].kernel}×{windows[1].kernel}"
    return found


WINDOW_FEATURES = (
    Features(_DECLARED, _of_windows),
    measure("has_zero_window", FLAG, lambda case: not take_windows(case)[0].any(axis=-2).all()),
)
