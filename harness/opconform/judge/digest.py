"""Short fingerprints of cases and outputs, the same on every platform."""

import hashlib

import numpy as np

from opconform.core.case import Case
from opconform.core.dtypes import is_float
from opconform.core.tensor import Array, Tensor
from opconform.ops.describe import stated_attributes
from opconform.text import canonical_json

LENGTH = 12


def input_digest(case: Case) -> str:
    """Digest all that decides the outputs."""
    parameters = [case.op, stated_attributes(case), [_parameters(x) for x in case.tensors]]
    digest = hashlib.sha256(canonical_json(parameters + ([case.absent] if case.absent else [])).encode())
    for x in case.inputs:
        digest.update(portable_bytes(x.values))
    return digest.hexdigest()[:LENGTH]


def _parameters(x: Tensor) -> tuple[object, ...]:
    along = () if x.quantized_axis is None else (x.quantized_axis, x.block_size)
    return (x.dtype, x.shape, x.scale, x.zero_point, x.layout, *along)


def output_digest(*outputs: Array) -> str:
    digest = hashlib.sha256()
    for values in outputs:
        digest.update(f"{values.dtype.str[1:]}{values.shape}".encode() + portable_bytes(values))
    return digest.hexdigest()[:LENGTH]


def portable_bytes(values: Array) -> bytes:
    """Little-endian, with one NaN and one zero: their signs and payloads vary by CPU, and no verdict looks at them."""
    if is_float(values):
        nan = np.isnan(values)
        values = (np.where(nan, values.dtype.type(np.nan), values) if nan.any() else values) + values.dtype.type(0)
    return np.asarray(values, values.dtype.newbyteorder("<")).tobytes()
