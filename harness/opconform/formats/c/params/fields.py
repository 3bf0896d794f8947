"""`opc_params` and its enums, field by field. A test holds them to `opconform.h`."""

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array

VERSION = 3
MAX_RANK = 8
MAX_INPUTS = 16
MAX_ALL_INPUTS = 24
MAX_OUTPUTS = 16
MAX_ATTRIBUTES = 32
MAX_INTEGERS = 128
MAX_REALS = 32
WORDS_BYTES = 128
NAME_BYTES = 32


def _numbered(names: str, start: int) -> Mapping[str, int]:
    return {name: number for number, name in enumerate(names.split(), start)}


# The header's enums, by their constants' prefix. Adapters rely on the numbers: add names at the end only.
# OPC_OP is complete: every further operator is `by_name`.
ENUMS = {
    "OPC_OP": _numbered(
        "mul add sub pad max_pool avg_pool l2_pool conv depthwise_conv fully_connected"
        " quantize dequantize reshape leaky_relu softmax relu relu6 logistic tanh hard_swish"
        " mean concatenation transpose strided_slice resize_nearest resize_bilinear by_name",
        start=1,
    ),
    "OPC": _numbered("absent float32 int8 uint8 int16 int32 int64 bool float16 bfloat16 int4", start=0),
    "OPC_LAYOUT": _numbered(
        "none NWC NHWC NDHWC NCW NCHW NCDHW 1HWO HWCM CMHW OHWI OIHW HWIO"
        " 1WO WCM CMW OWI OIW WIO ODHWI OIDHW DHWIO WOI HWOI DHWOI IOW IOHW IODHW",
        start=0,
    ),
    "OPC_ACTIVATION": _numbered("none relu relu6 relu_n1_to_1 range", start=0),
    "OPC_PADDING": _numbered("valid same same_lower explicit", start=0),
    "OPC_PAD": _numbered("zero constant max_negative max_positive edge reflect symmetric wrap clipped", start=0),
    "OPC_ROUNDING": _numbered("floor ceil ceil_trim", start=0),
}

TENSOR = struct.Struct(f"<3i{MAX_RANK}i4if2i5i")  # an `opc_tensor`
AXIS_LIST = f"i{MAX_RANK}i"  # an `opc_list`
QUANTIZATION = struct.Struct("<4i")  # an `opc_quantization`
ATTRIBUTE = struct.Struct(f"<{NAME_BYTES}s3i")  # an `opc_attribute`
KINDS = _numbered("integers reals words pairs", start=1)  # `enum opc_kind`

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
    "name": f"{NAME_BYTES}s",
    "output_count": "i",
    "outputs": f"{TENSOR.size * MAX_OUTPUTS}s",
    "more_inputs": f"{TENSOR.size * (MAX_ALL_INPUTS - MAX_INPUTS)}s",
    "input_quantizations": f"{QUANTIZATION.size * MAX_ALL_INPUTS}s",
    "output_quantizations": f"{QUANTIZATION.size * MAX_OUTPUTS}s",
    "attribute_count": "i",
    "attributes": f"{ATTRIBUTE.size * MAX_ATTRIBUTES}s",
    "integers": f"{MAX_INTEGERS}i",
    "reals": f"{MAX_REALS}f",
    "words": f"{WORDS_BYTES}s",
}
_STRUCTS = {name: struct.Struct("<" + format) for name, format in FIELDS.items()}
OFFSETS = dict(zip(_STRUCTS, accumulate((field.size for field in _STRUCTS.values()), initial=0), strict=False))
SIZE = sum(field.size for field in _STRUCTS.values())
SIZE_IN_VERSION_1 = OFFSETS["name"]


class Packer:
    """One case's parameters and tables while they are filled in. What is not put stays 0."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.fields: dict[str, bytes] = {}  # of an array, only as many entries as are in use
        self.tables: dict[str, Array] = {}

    def put(self, field: str, *values: float) -> None:
        self.fields[field] = _STRUCTS[field].pack(*values)

    def put_windows(self, windows: Sequence[tuple[int, ...]]) -> None:
        """Kernel, stride, dilation and both paddings of the last axes. Those before get a window that does nothing."""
        self.put("windows", *(1, 1, 1, 0, 0) * (3 - len(windows)), *chain(*windows))


def enum_number(enum: str, name: str) -> int:
    if name not in ENUMS[enum]:
        raise NotImplementedError(f"the C interface has no {enum}_{name.upper()}")
    return ENUMS[enum][name]


def require_room(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise NotImplementedError(f"the C interface takes at most {limit} {what}; the case has {count}")


def text_bytes(text: str) -> bytes:
    """Encode a name or a word as a C string."""
    if "\0" in text:
        raise NotImplementedError(f"the C interface cannot hold the NUL in {text!r}")
    return text.encode() + b"\0"


def name_bytes(name: str) -> bytes:
    encoded = text_bytes(name)
    if len(encoded) > NAME_BYTES:
        raise NotImplementedError(f"the C interface takes names of at most {NAME_BYTES - 1} bytes; '{name}' is longer")
    return encoded


def zero_filled(values: Sequence[int], length: int, what: str) -> tuple[int, ...]:
    if len(values) > length:
        raise NotImplementedError(f"the C interface has no room for so many {what}")
    return (*values, *(0,) * (length - len(values)))


def channel_table(values: float | tuple[float, ...] | Array, length: int, dtype: str) -> Array:
    """One entry per channel: a single value stands for all, and an invalid case's are cut or repeated."""
    given = np.array(values, dtype, ndmin=1)
    return given if len(given) == length else given.repeat(length) if len(given) == 1 else np.resize(given, length)
