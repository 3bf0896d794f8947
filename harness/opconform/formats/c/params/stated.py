"""The fields that hold the case as its spec states it."""

import math
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from opconform.core.tensor import Shape, Tensor
from opconform.formats.c.params.axes import WEIGHTED, named_axes_of, output_channels
from opconform.formats.c.params.fields import (
    AXIS_LIST,
    FIELDS,
    MAX_INPUTS,
    MAX_RANK,
    SIZE,
    TENSOR,
    VERSION,
    Packer,
    channel_table,
    enum_number,
    zero_filled,
)

# A number, flag or list goes to the field that has its attribute's name. These have another name, or an enum of words.
_TRANSLATED_ATTRIBUTES = {
    "activation": ("activation", "OPC_ACTIVATION"),
    "rounding": ("rounding", "OPC_ROUNDING"),
    "mode": ("pad_mode", "OPC_PAD"),
    "pad_mode": ("pad_mode", "OPC_PAD"),
    "value": ("pad_value", None),
}
_GEOMETRY_ATTRIBUTES = ("pads", "kernel", "stride", "dilation", "padding")  # each spread over several fields


def put_stated(packer: Packer, name_axes: bool) -> None:
    case, attrs = packer.case, packer.case.attrs
    packer.put("version", VERSION)
    packer.put("size", SIZE)
    packer.put("op", enum_number("OPC_OP", case.op))
    _put_tensors(packer, name_axes)
    for name, value in attrs.items():
        if name not in _GEOMETRY_ATTRIBUTES:
            _put_attribute(packer, name, value)
    if "pads" in attrs:
        packer.put("pad_rank", len(attrs["pads"]))
        packer.put("pads", *zero_filled([*chain(*attrs["pads"])], 2 * MAX_RANK, "axes"))
    if "stride" in attrs:
        _put_stated_windows(packer)
    if case.op in WEIGHTED and len(case.inputs) > 1 and case.inputs[1].is_quantized:
        _put_weight_tables(packer)


def _put_attribute(packer: Packer, name: str, value: Any) -> None:
    field, enum = _TRANSLATED_ATTRIBUTES.get(name, (name, None))
    if field not in FIELDS:
        raise NotImplementedError(f"the C interface has no field for {name}")
    if FIELDS[field] == AXIS_LIST:
        packer.put(field, len(value), *zero_filled(value, MAX_RANK, "axes"))
    else:
        packer.put(field, enum_number(enum, value) if enum else value)


def _put_tensors(packer: Packer, name_axes: bool) -> None:
    case = packer.case
    if len(case.inputs) > MAX_INPUTS:
        raise NotImplementedError(f"the C interface takes at most {MAX_INPUTS} inputs")
    tensors = (case.output, *case.inputs)
    axes = named_axes_of(case) if name_axes else [(0,) * 5] * len(tensors)
    output, *inputs = map(_tensor_bytes, tensors, axes)
    packer.put("input_count", len(inputs))
    packer.put("output", output)
    packer.put("inputs", b"".join(inputs))


def _tensor_bytes(t: Tensor, named_axes: Shape) -> bytes:
    scales = t.scale if isinstance(t.scale, tuple) else () if t.scale is None else (t.scale,)
    zero_points = t.zero_point if isinstance(t.zero_point, tuple) else (t.zero_point,)
    return TENSOR.pack(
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
    kind = enum_number("OPC", dtype), enum_number("OPC_LAYOUT", layout or "none")
    return (*kind, len(shape), *zero_filled(shape, MAX_RANK, "axes"), math.prod(shape))


def _put_stated_windows(packer: Packer) -> None:
    attrs = packer.case.attrs
    rank, padding = len(attrs["stride"]), attrs["padding"]
    is_word = isinstance(padding, str)
    kernel, pairs = attrs.get("kernel", (0,) * rank), ((0, 0),) * rank if is_word else padding
    packer.put("padding", enum_number("OPC_PADDING", padding if is_word else "explicit"))
    if not len(kernel) == len(attrs["dilation"]) == len(pairs) == rank <= 3:
        return  # there is no such window, and a `window_rank` of 0 fits no input
    packer.put("window_rank", rank)
    packer.put_windows(
        [(*w, *pair) for *w, pair in zip(kernel, attrs["stride"], attrs["dilation"], pairs, strict=True)]
    )


def _put_weight_tables(packer: Packer) -> None:
    weights, length = packer.case.inputs[1], output_channels(packer.case)
    packer.put("table_length", length)
    packer.tables = {
        "weight_scales": channel_table(weights.scale or 0.0, length, "<f4"),
        "weight_zero_points": channel_table(weights.zero_point, length, "<i4"),
        "multipliers": np.zeros(length, "<i4"),
        "shifts": np.zeros(length, "<i4"),
    }
