"""A case as C kernels see it: the bytes of `opc_params` and the per-channel tables, as `opconform.h` defines them.

The bytes are little-endian and hold no pointers, so they serve the host and every target alike.
"""

import math
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic.activations.sigmoids import input_radius, table_multiplier
from opconform.arithmetic.addition.common_scale import headroom
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.softmax.integers import least_difference
from opconform.case import Case
from opconform.ops.activation import REAL_RANGES, activation_range
from opconform.ops.axes import from_first
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.window import windows_of
from opconform.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS, Array, Ints, Shape, Tensor

VERSION = 1
MAX_RANK = 8
MAX_INPUTS = 16


def _numbered(names: str, start: int) -> Mapping[str, int]:
    return {name: number for number, name in enumerate(names.split(), start)}


# The header's enums, by their constants' prefix. Adapters rely on the numbers: add names at the end only.
ENUMS = {
    "OPC_OP": _numbered(
        "mul add sub pad max_pool avg_pool l2_pool conv depthwise_conv fully_connected"
        " quantize dequantize reshape leaky_relu softmax relu relu6 logistic tanh hard_swish"
        " mean concatenation transpose strided_slice resize_nearest resize_bilinear",
        start=1,
    ),
    "OPC": _numbered("float32 int8 uint8 int16 int32 int64", start=1),
    "OPC_LAYOUT": _numbered("none NWC NHWC NDHWC NCW NCHW NCDHW 1HWO HWCM CMHW OHWI OIHW HWIO", start=0),
    "OPC_ACTIVATION": _numbered("none relu relu6 relu_n1_to_1", start=0),
    "OPC_PADDING": _numbered("valid same same_lower explicit", start=0),
    "OPC_PAD": _numbered("zero constant max_negative max_positive edge reflect symmetric wrap clipped", start=0),
    "OPC_ROUNDING": _numbered("floor ceil ceil_trim", start=0),
}

_TENSOR = f"3i{MAX_RANK}i4if2i5i"
_TENSOR_STRUCT = struct.Struct("<" + _TENSOR)
_LIST = f"i{MAX_RANK}i"

# The fields of `opc_params` in order, in the notation of `struct`.
_FORMATS = {
    "version": "i",
    "size": "i",
    "op": "i",
    "input_count": "i",
    "output": f"{_TENSOR_STRUCT.size}s",
    "inputs": f"{_TENSOR_STRUCT.size * MAX_INPUTS}s",
    "activation": "i",
    "activation_min": "i",
    "activation_max": "i",
    "activation_min_f32": "f",
    "activation_max_f32": "f",
    "window_rank": "i",
    "windows": "15i",
    "padding": "i",
    "rounding": "i",
    "pad_rank": "i",
    "pads": f"{2 * MAX_RANK}i",
    "pad_mode": "i",
    "pad_value": "f",
    "fill": "i",
    "fill_f32": "f",
    "alpha": "f",
    "beta": "f",
    "output_rescale": "2i",
    "alpha_rescale": "2i",
    "input_rescales": f"{2 * MAX_INPUTS}i",
    "left_shift": "i",
    "diff_min": "i",
    "groups": "i",
    "depth_multiplier": "i",
    "table_length": "i",
    "axes": _LIST,
    "keep_dims": "i",
    "axis": "i",
    "perm": _LIST,
    "begin": _LIST,
    "end": _LIST,
    "strides": _LIST,
    "shrink_axes": _LIST,
    "output_size": _LIST,
    "align_corners": "i",
    "half_pixel_centers": "i",
    "axis_mask": "i",
    "input_radius": "i",
    "table_multiplier": "i",
    "table_shift": "i",
}
_STRUCTS = {name: struct.Struct("<" + format) for name, format in _FORMATS.items()}
OFFSETS = dict(zip(_STRUCTS, accumulate((field.size for field in _STRUCTS.values()), initial=0), strict=False))
SIZE = sum(field.size for field in _STRUCTS.values())

# A number, flag or list goes to the field that has its attribute's name. These have another name, or an enum of words.
_TRANSLATED_ATTRIBUTES = {
    "activation": ("activation", "OPC_ACTIVATION"),
    "rounding": ("rounding", "OPC_ROUNDING"),
    "mode": ("pad_mode", "OPC_PAD"),
    "pad_mode": ("pad_mode", "OPC_PAD"),
    "value": ("pad_value", None),
}
_GEOMETRY_ATTRIBUTES = ("pads", "kernel", "stride", "dilation", "padding")  # each spread over several fields
_WEIGHTED = ("conv", "depthwise_conv", "fully_connected")


@dataclass(frozen=True)
class Packed:
    params: bytes
    tables: Mapping[str, Array]  # by their names in `opc_buffers`; each has `table_length` 32-bit entries


def pack(case: Case, *, ready_made: bool = True) -> Packed:
    """Pack a case, valid or not. Raises `NotImplementedError` for one that the C interface cannot express.

    Without `ready_made`, the fields and tables that the header marks so are 0, for kernels that derive their own.
    """
    draft = _Draft(case)
    try:
        _put_facts(draft, ready_made)
        if ready_made:
            _put_ready_made(draft)
    except (struct.error, OverflowError):
        raise NotImplementedError("a number in the case does not fit the C interface's 32 bits") from None
    return Packed(bytes(draft.params), draft.tables)


class _Draft:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.params = bytearray(SIZE)
        self.tables: dict[str, Array] = {}

    def put(self, field: str, *values: float | bytes) -> None:
        _STRUCTS[field].pack_into(self.params, OFFSETS[field], *values)


def _number(enum: str, name: str) -> int:
    if name not in ENUMS[enum]:
        raise NotImplementedError(f"the C interface has no {enum}_{name.upper()}")
    return ENUMS[enum][name]


def _filled(values: Sequence[int], length: int, what: str) -> tuple[int, ...]:
    if len(values) > length:
        raise NotImplementedError(f"the C interface has no room for so many {what}")
    return (*values, *(0,) * (length - len(values)))


# The case as its spec states it.


def _put_facts(draft: _Draft, name_axes: bool) -> None:
    case, attrs = draft.case, draft.case.attrs
    draft.put("version", VERSION)
    draft.put("size", SIZE)
    draft.put("op", _number("OPC_OP", case.op))
    _put_tensors(draft, name_axes)
    for name, value in attrs.items():
        if name not in _GEOMETRY_ATTRIBUTES:
            _put_attribute(draft, name, value)
    if "pads" in attrs:
        draft.put("pad_rank", len(attrs["pads"]))
        draft.put("pads", *_filled([*chain(*attrs["pads"])], 2 * MAX_RANK, "axes"))
    if "stride" in attrs:
        _put_stated_windows(draft)
    if case.op in _WEIGHTED and len(case.inputs) > 1 and case.inputs[1].is_quantized:
        _put_weight_tables(draft)


def _put_attribute(draft: _Draft, name: str, value: Any) -> None:
    field, enum = _TRANSLATED_ATTRIBUTES.get(name, (name, None))
    if field not in _FORMATS:
        raise NotImplementedError(f"the C interface has no field for {name}")
    if _FORMATS[field] == _LIST:
        draft.put(field, len(value), *_filled(value, MAX_RANK, "axes"))
    else:
        draft.put(field, _number(enum, value) if enum else value)


def _put_tensors(draft: _Draft, name_axes: bool) -> None:
    case = draft.case
    if len(case.inputs) > MAX_INPUTS:
        raise NotImplementedError(f"the C interface takes at most {MAX_INPUTS} inputs")
    tensors = (case.output, *case.inputs)
    axes = _named_axes(case) if name_axes else [(0,) * 5] * len(tensors)
    output, *inputs = map(_tensor_bytes, tensors, axes)
    draft.put("input_count", len(inputs))
    draft.put("output", output)
    draft.put("inputs", b"".join(inputs))


def _tensor_bytes(t: Tensor, named_axes: Shape) -> bytes:
    scales = t.scale if isinstance(t.scale, tuple) else () if t.scale is None else (t.scale,)
    zero_points = t.zero_point if isinstance(t.zero_point, tuple) else (t.zero_point,)
    return _TENSOR_STRUCT.pack(
        *_description(t.dtype, t.layout, t.shape),
        t.constant,
        len(scales),
        len(zero_points),
        scales[0] if scales else 1.0,
        zero_points[0] if zero_points else 0,
        not any(zero_points),
        *named_axes,
    )


@lru_cache(maxsize=4096)
def _description(dtype: str, layout: str | None, shape: Shape) -> tuple[int, ...]:
    kind = _number("OPC", dtype), _number("OPC_LAYOUT", layout or "none")
    return (*kind, len(shape), *_filled(shape, MAX_RANK, "axes"), math.prod(shape))


def _put_stated_windows(draft: _Draft) -> None:
    attrs = draft.case.attrs
    rank, padding = len(attrs["stride"]), attrs["padding"]
    is_word = isinstance(padding, str)
    kernel, pairs = attrs.get("kernel", (0,) * rank), ((0, 0),) * rank if is_word else padding
    draft.put("padding", _number("OPC_PADDING", padding if is_word else "explicit"))
    if not len(kernel) == len(attrs["dilation"]) == len(pairs) == rank <= 3:
        return  # there is no such window, and a `window_rank` of 0 fits no input
    draft.put("window_rank", rank)
    _put_windows(
        draft, [(*w, *pair) for *w, pair in zip(kernel, attrs["stride"], attrs["dilation"], pairs, strict=True)]
    )


def _put_windows(draft: _Draft, windows: Sequence[tuple[int, ...]]) -> None:
    draft.put("windows", *(1, 1, 1, 0, 0) * (3 - len(windows)), *chain(*windows))


def _put_weight_tables(draft: _Draft) -> None:
    weights, length = draft.case.inputs[1], _output_channels(draft.case)
    draft.put("table_length", length)
    draft.tables = {
        "weight_scales": _table(weights.scale or 0.0, length, "<f4"),
        "weight_zero_points": _table(weights.zero_point, length, "<i4"),
        "multipliers": np.zeros(length, "<i4"),
        "shifts": np.zeros(length, "<i4"),
    }


def _table(values: float | tuple[float, ...] | Array, length: int, dtype: str) -> Array:
    """One entry per channel: a single value stands for all, and an invalid case's are cut or repeated."""
    given = np.array(values, dtype, ndmin=1)
    return given if len(given) == length else given.repeat(length) if len(given) == 1 else np.resize(given, length)


def _output_channels(case: Case) -> int:
    weights = case.inputs[1]
    batch, _, _, _, channels = _matrix_axes(weights) if weights.layout is None else _axes(weights.layout, weights.shape)
    return channels if case.op == "depthwise_conv" else batch


# What libraries expect to be worked out for them.


def _named_axes(case: Case) -> list[Shape]:
    """Batch, depth, height, width and channels of the output and of each input."""
    if case.op != "fully_connected" or len(case.inputs) < 2:
        return [_axes(t.layout, t.shape) for t in (case.output, *case.inputs)]
    x, weights, *bias = case.inputs
    length = _matrix_axes(weights)[-1]
    rows = (x.size // max(length, 1), 1, 1, 1, length)
    return [_matrix_axes(case.output), rows, *map(_matrix_axes, (weights, *bias))]


def _matrix_axes(t: Tensor) -> Shape:
    return (math.prod(t.shape[:-1]), 1, 1, 1, math.prod(t.shape[-1:]))


@lru_cache(maxsize=4096)
def _axes(layout: str | None, shape: Shape) -> Shape:
    if layout is None or len(layout) != len(shape):
        return (math.prod(shape[:-3]), 1, *(1, 1, 1, *shape)[-3:])
    batch, channels = (
        ("O", "I") if layout in CONV_LAYOUTS else ("", "OCM") if layout in DEPTHWISE_LAYOUTS else ("N", "C")
    )
    lengths = dict(zip(layout, shape, strict=True))
    return tuple(math.prod(lengths.get(axis, 1) for axis in axes) for axes in (batch, "D", "H", "W", channels))


def _put_ready_made(draft: _Draft) -> None:
    for put in (_put_activation_range, _put_fill, _put_derived_windows, _put_groups, _put_axis_mask, _put_rescales):
        try:
            put(draft)
        except (ValueError, LookupError, ZeroDivisionError):
            if ops.is_valid(draft.case):  # an invalid case gets as much as can be worked out
                raise


def _put_activation_range(draft: _Draft) -> None:
    case = draft.case
    if case.op in REAL_RANGES:  # an activation that stands alone
        case = case.with_attrs(activation=case.op)
    low, high = activation_range(case, ops.operator(case.op).arithmetic(case))
    if case.output.dtype != "int64":
        suffix = "_f32" if case.output.is_float else ""
        draft.put("activation_min" + suffix, low)
        draft.put("activation_max" + suffix, high)


def _put_fill(draft: _Draft) -> None:
    attrs, x = draft.case.attrs, draft.case.inputs[0]
    if (mode := attrs.get("mode") or attrs.get("pad_mode")) in FILL_MODES and x.dtype != "int64":
        draft.put("fill_f32" if x.is_float else "fill", fill_value(x, mode, attrs["value"]))


def _put_derived_windows(draft: _Draft) -> None:
    if "stride" in draft.case.attrs:
        _put_windows(draft, [(w.kernel, w.stride, w.dilation, *w.padding) for w in windows_of(draft.case)])


def _put_groups(draft: _Draft) -> None:
    case = draft.case
    if case.op in _WEIGHTED:
        groups = 1 if case.op == "fully_connected" else case.inputs[0].channels // case.inputs[1].extent("I")
        draft.put("groups", groups)
        draft.put("depth_multiplier", _output_channels(case) // groups)


def _put_axis_mask(draft: _Draft) -> None:
    attrs = draft.case.attrs
    axes = from_first(attrs.get("axes") or attrs.get("shrink_axes", ()), draft.case)
    draft.put("axis_mask", sum({1 << axis for axis in axes}))


def _put_rescales(draft: _Draft) -> None:
    case = draft.case
    if case.op in _RESCALES and case.inputs[0].is_quantized:
        op = ops.operator(case.op)
        with np.errstate(all="ignore"):
            multipliers, shifts = quantize_multiplier(op.multipliers(case, op.arithmetic(case)))
        _RESCALES[case.op](draft, multipliers, shifts)


def _rescale_output(draft: _Draft, q: Ints, e: Ints) -> None:
    draft.put("output_rescale", q[0], e[0])


def _rescale_inputs(draft: _Draft, q: Ints, e: Ints) -> None:
    draft.put("input_rescales", *_filled([*chain(*zip(q, e, strict=True))], 2 * MAX_INPUTS, "inputs"))


def _rescale_sum(draft: _Draft, q: Ints, e: Ints) -> None:
    _rescale_inputs(draft, q[:2], e[:2])
    draft.put("output_rescale", q[2], e[2])
    draft.put("left_shift", headroom(draft.case.output.dtype))


def _rescale_channels(draft: _Draft, q: Ints, e: Ints) -> None:
    _rescale_output(draft, q, e)
    length = len(draft.tables["multipliers"])
    draft.tables.update(multipliers=_table(q, length, "<i4"), shifts=_table(e, length, "<i4"))


def _rescale_leaky_relu(draft: _Draft, q: Ints, e: Ints) -> None:
    _rescale_output(draft, q, e)
    draft.put("alpha_rescale", q[1], e[1])


def _rescale_softmax(draft: _Draft, q: Ints, e: Ints) -> None:
    _rescale_inputs(draft, q[:1], e[:1])
    if draft.case.inputs[0].dtype != "int16":
        draft.put("diff_min", least_difference(draft.case))


def _rescale_sigmoid(draft: _Draft, _q: Ints, _e: Ints) -> None:
    x = draft.case.inputs[0]
    if x.dtype == "int16":
        multiplier, shift = table_multiplier(draft.case)
        draft.put("table_multiplier", multiplier[0])
        draft.put("table_shift", shift[0])
    else:
        _rescale_inputs(draft, *quantize_multiplier(x.scales * 2**27))
        draft.put("input_radius", input_radius(draft.case))


def _rescale_hard_swish(draft: _Draft, _q: Ints, _e: Ints) -> None:
    fine_scale = draft.case.inputs[0].scales / 128
    _rescale_inputs(draft, *quantize_multiplier(fine_scale / (3 / 32768)))
    _rescale_output(draft, *quantize_multiplier(fine_scale / draft.case.output.scales))


# Where each operator's multipliers go, in the order in which `Operator.multipliers` lists them.
_RESCALES: Mapping[str, Callable[[_Draft, Ints, Ints], None]] = {
    "mul": _rescale_output,
    "add": _rescale_sum,
    "sub": _rescale_sum,
    **dict.fromkeys(_WEIGHTED, _rescale_channels),
    "quantize": _rescale_output,
    "leaky_relu": _rescale_leaky_relu,
    "softmax": _rescale_softmax,
    **dict.fromkeys(("relu", "relu6", "mean"), _rescale_output),
    **dict.fromkeys(("logistic", "tanh"), _rescale_sigmoid),
    "hard_swish": _rescale_hard_swish,
}
