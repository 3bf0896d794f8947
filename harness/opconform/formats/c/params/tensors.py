"""A case's tensors in `opc_params`, and the tables of their scales and zero points."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from opconform.core.tensor import Shape, Tensor
from opconform.formats.c.params.fields import (
    MAX_ALL_INPUTS,
    MAX_INPUTS,
    MAX_OUTPUTS,
    MAX_RANK,
    QUANTIZATION,
    TENSOR,
    Packer,
    channel_table,
    enum_number,
    require_room,
    zero_filled,
)

_PER_OUTPUT_CHANNEL = -1  # as an `opc_quantization`'s axis


def put_tensors(packer: Packer, named_axes: Sequence[Shape]) -> None:
    case = packer.case
    described = list(map(_tensor_bytes, case.tensors, named_axes))
    inputs, outputs = described[: len(case.inputs)], described[len(case.inputs) :]
    for place in case.absent:
        inputs.insert(place, bytes(TENSOR.size))
    require_room(len(inputs), MAX_ALL_INPUTS, "inputs")
    require_room(len(outputs), MAX_OUTPUTS, "outputs")
    packer.put("input_count", len(inputs))
    packer.put("output_count", len(outputs))
    packer.fields.update(
        inputs=b"".join(inputs[:MAX_INPUTS]),
        more_inputs=b"".join(inputs[MAX_INPUTS:]),
        output=outputs[0],
        outputs=b"".join(outputs),
    )


def put_quantizations(packer: Packer) -> None:
    """Describe each tensor that has a list of scales or zero points, and join those lists in two tables."""
    case = packer.case
    if not any(map(_list_length, case.tensors)):
        return
    scales, zero_points, start = [], [], 0
    for field, tensors in (("input_quantizations", case.operands), ("output_quantizations", case.outputs)):
        entries = []
        for t in tensors:
            if t is None or not (count := _list_length(t)):
                entries.append(bytes(QUANTIZATION.size))
                continue
            axis = _PER_OUTPUT_CHANNEL if t.quantized_axis is None else t.quantized_axis
            entries.append(QUANTIZATION.pack(count, start, axis, t.block_size or 0))
            scales.append(channel_table(t.scale or 1.0, count, "<f4"))
            zero_points.append(channel_table(t.zero_point, count, "<i4"))
            start += count
        packer.fields[field] = b"".join(entries)
    packer.tables.update(scales=np.concatenate(scales), zero_points=np.concatenate(zero_points))


def put_weight_tables(packer: Packer, length: int) -> None:
    weights = packer.case.inputs[1]
    packer.put("table_length", length)
    packer.tables.update(
        multipliers=np.zeros(length, "<i4"),
        shifts=np.zeros(length, "<i4"),
        weight_scales=channel_table(weights.scale or 0.0, length, "<f4"),
        weight_zero_points=channel_table(weights.zero_point, length, "<i4"),
    )


def _list_length(t: Tensor) -> int:
    """How many scales or zero points it lists; 0 if it has a single one of each."""
    scales = len(t.scale) if isinstance(t.scale, tuple) else 0
    return max(scales, len(t.zero_point)) if isinstance(t.zero_point, tuple) else scales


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
