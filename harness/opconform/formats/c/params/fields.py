"""`opc_params` and its enums, field by field. A test holds them to `opconform.h`."""

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array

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

TENSOR = struct.Struct(f"<3i{MAX_RANK}i4if2i5i")  # an `opc_tensor`
AXIS_LIST = f"i{MAX_RANK}i"  # an `opc_list`

# The fields of `opc_params` in order, in the notation of `struct`.
FIELDS = {
    "version": "i",
    "size": "i",
    "op": "i",
    "input_count": "i",
    "output": f"{TENSOR.size}s",
    "inputs": f"{TENSOR.size * MAX_INPUTS}s",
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
    "axes": AXIS_LIST,
    "keep_dims": "i",
    "axis": "i",
    "perm": AXIS_LIST,
    "begin": AXIS_LIST,
    "end": AXIS_LIST,
    "strides": AXIS_LIST,
    "shrink_axes": AXIS_LIST,
    "output_size": AXIS_LIST,
    "align_corners": "i",
    "half_pixel_centers": "i",
    "axis_mask": "i",
    "input_radius": "i",
    "table_multiplier": "i",
    "table_shift": "i",
}
_STRUCTS = {name: struct.Struct("<" + format) for name, format in FIELDS.items()}
OFFSETS = dict(zip(_STRUCTS, accumulate((field.size for field in _STRUCTS.values()), initial=0), strict=False))
SIZE = sum(field.size for field in _STRUCTS.values())


class Packer:
    """One case's parameters and tables while they are filled in. What is not put stays 0."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.params = bytearray(SIZE)
        self.tables: dict[str, Array] = {}

    def put(self, field: str, *values: float | bytes) -> None:
        _STRUCTS[field].pack_into(self.params, OFFSETS[field], *values)

    def put_windows(self, windows: Sequence[tuple[int, ...]]) -> None:
        """Kernel, stride, dilation and both paddings of the last axes. Those before get a window that does nothing."""
        self.put("windows", *(1, 1, 1, 0, 0) * (3 - len(windows)), *chain(*windows))


def enum_number(enum: str, name: str) -> int:
    if name not in ENUMS[enum]:
        raise NotImplementedError(f"the C interface has no {enum}_{name.upper()}")
    return ENUMS[enum][name]


def zero_filled(values: Sequence[int], length: int, what: str) -> tuple[int, ...]:
    if len(values) > length:
        raise NotImplementedError(f"the C interface has no room for so many {what}")
    return (*values, *(0,) * (length - len(values)))


def channel_table(values: float | tuple[float, ...] | Array, length: int, dtype: str) -> Array:
    """One entry per channel: a single value stands for all, and an invalid case's are cut or repeated."""
    given = np.array(values, dtype, ndmin=1)
    return given if len(given) == length else given.repeat(length) if len(given) == 1 else np.resize(given, length)
