"""Named facts about a valid case, for predicates over cases. A fact that does not apply is absent."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from opconform import ops
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS, FEATURE_LAYOUTS, Array, Floats, Ints, Tensor
from opconform.ops.mean import row_terms
from opconform.ops.resize import grids
from opconform.ops.strided_slice import kept_indices
from opconform.ops.window import take_windows, windows_of

Feature = bool | int | float | str

_PER_AXIS = ("kernel", "stride", "dilation", "pad_before", "pad_after")
_AXES = ("depth", "height", "width")
_LISTS = {"pads", "axes", "perm", "begin", "end", "strides", "shrink_axes"}
_NAMES = (
    "op dtype output_dtype quantized rank size output_size length zero_point output_zero_point multiplier"
    " inputs broadcast broadcast_last_axis constant bias per_channel weight_zero_point terms output_channels"
    " least_multiplier scale output_scale starts_before_edge drifts_past_edge"
    " scalar_adds_axes filter_layout groups depth_multiplier row_terms next_index longest_side gate_multiplier"
)
WINDOW_NAMES = frozenset(
    [
        *("layout", "spatial_rank", "batch", "channels", "padding", "padded", "overhang", "shortfall", "gap"),
        *_PER_AXIS,
        *(f"{prefix}{axis}" for prefix in ("", "output_", *(f"{name}_" for name in _PER_AXIS)) for axis in _AXES),
    ]
)


FLAGS = (
    *("quantized", "broadcast_last_axis", "scalar_adds_axes", "per_channel", "weight_zero_point", "padded"),
    *("starts_before_edge", "drifts_past_edge", "has_nan", "has_infinity", "has_zero_window", "negative_output"),
)
_OPERANDS = ("none", "a", "b", "both")
WORDS: Mapping[str, tuple[str, ...]] = {  # of the features that are words, besides `op` and the attributes' own
    "dtype": tuple(DTYPES),
    "output_dtype": tuple(DTYPES),
    "broadcast": _OPERANDS,
    "constant": _OPERANDS,
    "bias": ("none", "float32", "int32", "int64"),
    "layout": FEATURE_LAYOUTS,
    "filter_layout": (*CONV_LAYOUTS, *DEPTHWISE_LAYOUTS),
    "padding": ("explicit",),
}


@cache
def feature_names() -> tuple[str, ...]:
    attributes = {name for op in ops.operators().values() for name in op.attributes} - _LISTS
    return tuple(sorted({*_NAMES.split(), *attributes, *WINDOW_NAMES, *MEASURES}))


def features(case: Case) -> dict[str, Feature]:
    """What the parameters say. `MEASURES` has what depends on the values."""
    return general_features(case) | window_features(case)


def general_features(case: Case) -> dict[str, Feature]:
    """All but `WINDOW_NAMES`, which take longer."""
    x, y, op = case.inputs[0], case.output, ops.operator(case.op)
    found: dict[str, Feature] = {
        "op": case.op,
        "dtype": x.dtype,
        "output_dtype": y.dtype,
        "quantized": x.is_quantized or y.is_quantized,
        "rank": len(y.shape),
        "size": x.size,
        "output_size": y.size,
        "length": y.shape[-1] if y.shape else 1,
        **{name: value for name, value in case.attrs.items() if not isinstance(value, tuple)},
    }
    if x.is_quantized:
        found["zero_point"] = int(x.zero_points[0])
        found["scale"] = float(x.scales[0])
    if y.is_quantized and op.combines:
        found["output_zero_point"] = int(y.zero_points[0])
        found["output_scale"] = float(y.scales[0])
        if x.is_quantized:
            found["multiplier"] = op.unit(case.inputs) / float(y.scales[0])
            found["least_multiplier"] = float(np.abs(op.multipliers(case, op.arithmetic(case))).min(initial=np.inf))
    if op.has_weights:
        found |= _weight_features(case)
    elif op.variadic:
        found["inputs"] = len(case.inputs)
    elif len(case.inputs) == 2:
        found |= _broadcast_features(case)
    if case.op == "mean":
        found |= {"terms": op.terms(case), "row_terms": row_terms(case)}
    if case.op == "strided_slice":
        found["next_index"] = max(indices[-1] + indices.step for indices in kept_indices(case))
    if case.op == "resize_bilinear":
        found["starts_before_edge"] = any(grid.starts_before_edge for grid in grids(case))
        found["drifts_past_edge"] = any(grid.drifts_past_edge for grid in grids(case))
        found["longest_side"] = max(x.shape[1:3])
    if case.op == "hard_swish" and x.is_quantized:
        found["gate_multiplier"] = float(x.scales[0]) * 2**8 / 3
    return found


def _broadcast_features(case: Case) -> dict[str, Feature]:
    a, b = case.inputs
    return {
        "broadcast": _OPERANDS[(a.size != case.output.size) + 2 * (b.size != case.output.size)],
        "broadcast_last_axis": (1, *a.shape)[-1] != (1, *b.shape)[-1],
        "constant": _OPERANDS[a.constant + 2 * b.constant],
        "scalar_adds_axes": any(
            x.constant and x.size == 1 and len(x.shape) > len(y.shape) for x, y in ((a, b), (b, a))
        ),
    }


def _weight_features(case: Case) -> dict[str, Feature]:
    x, weights, *bias = case.inputs
    terms = ops.operator(case.op).terms(case)
    channels = weights.size // terms
    found: dict[str, Feature] = {"bias": bias[0].dtype if bias else "none", "terms": terms, "output_channels": channels}
    if x.is_quantized:
        found |= {"per_channel": isinstance(weights.scale, tuple), "weight_zero_point": bool(weights.zero_points.any())}
    if weights.layout:
        groups = x.channels // weights.extent("I")
        found |= {"filter_layout": weights.layout, "groups": groups, "depth_multiplier": channels // groups}
    return found


def window_features(case: Case) -> dict[str, Feature]:
    if "stride" not in case.attrs:
        return {}
    x, windows = case.inputs[0], windows_of(case)
    per_axis = [(w.kernel, w.stride, w.dilation, *w.padding) for w in windows]
    overhangs = [w.overhang(size) for w, size in zip(windows, x.spatial, strict=True)]
    found: dict[str, Feature] = {
        "layout": x.layout or "",
        "spatial_rank": len(windows),
        "batch": x.shape[0],
        "channels": x.channels,
        "padding": case.attrs["padding"] if isinstance(case.attrs["padding"], str) else "explicit",
        "padded": any(any(w.padding) for w in windows),
        # How far the last window passes the stated padding, as only `ceil` lets it.
        "overhang": max(0, *overhangs),
        # How many inputs or pads are left after the last window.
        "shortfall": max(0, -min(overhangs)),
        # How much padding lies between the input's end and the last window's start.
        "gap": max(0, *(int(w.positions(size)[-1, 0]) - size for w, size in zip(windows, x.spatial, strict=True))),
        **dict(zip(_PER_AXIS, map(max, zip(*per_axis, strict=True)), strict=True)),
    }
    for axis, size, outputs, values in zip(
        _AXES[-len(windows) :], x.spatial, case.output.spatial, per_axis, strict=True
    ):
        found |= {axis: size, f"output_{axis}": outputs}
        found |= {f"{name}_{axis}": value for name, value in zip(_PER_AXIS, values, strict=True)}
    return found


def _largest_at_rescale(case: Case, measure: Callable[[Ints, Floats], Array]) -> float:
    golden, seen = ops.operator(case.op).arithmetic(case), [0.0]

    def rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
        seen.append(float(np.abs(measure(acc, m)).max()))
        return golden.rescale(acc, m, z)

    def mean(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
        """Of the count, only the power of two lessens the multiplier's shift."""
        return rescale(
            total - count * x.zero_points, x.scales / y.scales / 2 ** (count.bit_length() - 1), y.zero_points
        )

    ops.wide_reference(case, replace(golden, rescale=rescale, mean=mean))
    return max(seen)


def unclamped(case: Case) -> Array:
    """The golden output before its clamp."""
    return ops.wide_reference(case, replace(ops.operator(case.op).arithmetic(case), clamp=lambda x, low, high: x))


def _largest_exp_sum(case: Case) -> float:
    real = ops.operator(case.op).real(case) * case.attrs.get("beta", 1.0)
    return float(np.exp(real - real.max(axis=-1, keepdims=True)).sum(axis=-1).max())


# Each takes about as long as the reference. All are over the whole case; the numbers are largest magnitudes.
MEASURES: Mapping[str, Callable[[Case], Feature]] = {
    "has_nan": lambda case: any(np.isnan(x.values).any() for x in case.inputs),
    "has_infinity": lambda case: any(np.isinf(x.values).any() for x in case.inputs),
    "accumulator": lambda case: _largest_at_rescale(case, lambda acc, m: acc),
    "shifted_accumulator": lambda case: _largest_at_rescale(
        case, lambda acc, m: acc * 2.0 ** np.maximum(quantize_multiplier(m)[1], 0)
    ),
    "centred_input": lambda case: float(np.fmax.reduce(np.abs(case.inputs[0].minus_zero_point), axis=None)),
    "greatest_input": lambda case: float(np.fmax.reduce(case.inputs[0].wide, axis=None)),
    "least_input": lambda case: float(np.fmin.reduce(case.inputs[0].wide, axis=None)),
    "unclamped": lambda case: float(np.fmax.reduce(np.abs(unclamped(case)), axis=None, initial=0)),
    "negative_output": lambda case: bool((ops.wide_reference(case) < 0).any()),
    "exp_sum": _largest_exp_sum,
    "exponent_step": lambda case: float(case.inputs[0].scales[0] * case.attrs.get("beta", 1.0)),
    "has_zero_window": lambda case: "stride" in case.attrs and not take_windows(case)[0].any(axis=-2).all(),
}
