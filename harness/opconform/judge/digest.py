"""Short fingerprints of cases and outputs, the same on every platform."""

import hashlib
import json

import numpy as np

from opconform.case import Case
from opconform.ops.describe import stated_attributes
from opconform.tensor import Array

LENGTH = 12


def input_digest(case: Case) -> str:
    """Of all that decides the output."""
    tensors = [(x.dtype, x.shape, x.scale, x.zero_point, x.layout) for x in (*case.inputs, case.output)]
    digest = hashlib.sha256(json.dumps([case.op, stated_attributes(case), tensors], sort_keys=True).encode())
    for x in case.inputs:
        digest.update(portable_bytes(x.values))
    return digest.hexdigest()[:LENGTH]


def output_digest(values: Array) -> str:
    head = f"{values.dtype.str[1:]}{values.shape}".encode()
    return hashlib.sha256(head + portable_bytes(values)).hexdigest()[:LENGTH]


def portable_bytes(values: Array) -> bytes:
    """Little-endian, with one NaN and one zero: their signs and payloads vary by CPU, and no verdict looks at them."""
    if values.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            values = np.where(np.isnan(values), np.nan, values + 0).astype(values.dtype)
    return values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
