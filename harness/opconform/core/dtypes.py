"""The table of element types.

Ask it, and not numpy's `dtype.kind`: that is `V` for bfloat16 and int4.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import ml_dtypes
import numpy as np


@dataclass(frozen=True)
class DType:
    name: str
    kind: Literal["float", "integer", "bool"]
    bits: int
    bounds: tuple[float, float]  # the least and the greatest finite value
    storage: np.dtype[Any]  # an int4 takes a whole byte
    precision: int = 0  # of a float: its significant bits, with the hidden one
    least_normal: float = 0.0

    @property
    def epsilon(self) -> float:
        """The step from 1 to the next float."""
        return 2.0 ** (1 - self.precision)


def _float(scalar: Any) -> DType:
    info, storage = ml_dtypes.finfo(scalar), np.dtype(scalar)
    bounds = -float(info.max), float(info.max)
    return DType(storage.name, "float", info.bits, bounds, storage, info.nmant + 1, float(info.smallest_normal))


def _integer(scalar: Any) -> DType:
    info, storage = ml_dtypes.iinfo(scalar), np.dtype(scalar)
    return DType(storage.name, "integer", info.bits, (int(info.min), int(info.max)), storage)


DTYPES: Mapping[str, DType] = {
    each.name: each
    for each in (
        _float(np.float32),
        *map(_integer, (np.int8, np.uint8, np.int16, np.int32, np.int64, ml_dtypes.int4)),
        *map(_float, (np.float16, ml_dtypes.bfloat16)),
        DType("bool", "bool", 1, (0, 1), np.dtype(bool)),
    )
}
INTEGERS = tuple(name for name, each in DTYPES.items() if each.kind == "integer")
# Types of TFLite, ONNX or numpy, so that a message does not take one for a typing error.
LACKING = (
    *("float64", "double", "complex64", "complex128", "string", "float8_e4m3fn", "float8_e5m2", "float4_e2m1fn"),
    *("int2", "uint2", "uint4", "uint16", "uint32", "uint64"),
)
FLOAT32 = DTYPES["float32"]
FLOAT32_MAX = FLOAT32.bounds[1]


def float32(value: float) -> float:
    """Round to the nearest float32, as a Python number."""
    return float(np.float32(value))


def is_float(values: np.ndarray[Any, Any]) -> bool:
    """Whether an array of any dtype, in the table or not, holds floats."""
    return values.dtype.kind == "f" or values.dtype.type is ml_dtypes.bfloat16


def widen(values: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Convert to float64 or int64. A bool gives its byte, which a faulty kernel may have set to more than 1."""
    if is_float(values):
        return values.astype(np.float64)
    return (values.view(np.uint8) if values.dtype == bool else values).astype(np.int64)
