"""Short fingerprints of cases and outputs, the same on every platform."""

import hashlib
import json

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops.describe import stated_attributes

LENGTH = 12

_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode


def input_digest(case: Case) -> str:
    """Of all that decides the output."""
    tensors = [(x.dtype, x.shape, x.scale, x.zero_point, x.layout) for x in (*case.inputs, case.output)]
    digest = hashlib.sha256(_canonical([case.op, stated_attributes(case), tensors]).encode())
    for x in case.inputs:
        digest.update(portable_bytes(x.values))
    return digest.hexdigest()[:LENGTH]


def output_digest(values: Array) -> str:
    head = f"{values.dtype.str[1:]}{values.shape}".encode()
    return hashlib.sha256(head + portable_bytes(values)).hexdigest()[:LENGTH]


def portable_bytes(values: Array) -> bytes:
    """Little-endian, with one NaN and one zero: their signs and payloads vary by CPU, and no verdict looks at them."""
    if values.dtype.kind == "f":
        nan = np.isnan(values)
        values = (np.where(nan, values.dtype.type("nan"), values) if nan.any() else values) + 0
    return np.asarray(values, values.dtype.newbyteorder("<")).tobytes()
