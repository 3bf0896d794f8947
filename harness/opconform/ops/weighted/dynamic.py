"""Dynamic-range layers: a float input is quantized as the layer runs, and meets integer weights."""

from dataclasses import replace

import numpy as np

from opconform.arithmetic.floats import EPSILON, TINY
from opconform.arithmetic.scaling.dynamic import InputQuantizer
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.errors import InvalidCase
from opconform.ops.parameters import Row

# Of an item's largest magnitude, unless that is 0. Within them its scale, and the reciprocal, are normal float32s.
_LEAST, _MOST = 2.0**-118, 2.0**126
_ROUNDINGS = 6
_SYMMETRIC = "the weights of a dynamic-range layer are symmetric; set the zero point to 0"


def is_dynamic(case: Case) -> bool:
    return len(case.inputs) > 1 and case.inputs[0].is_float and case.inputs[1].is_quantized


def check(case: Case, item_length: int) -> None:
    x, weights = case.inputs[:2]
    if weights.zero_points.any():
        raise InvalidCase(_SYMMETRIC, "inputs", 1, "zero_point")
    if x.data is not None:
        largest = largest_magnitudes(case, item_length)
        if (outside := largest[~((largest == 0) | ((largest >= _LEAST) & (largest <= _MOST)))]).size:
            message = (
                f"a dynamic-range layer finds no scale for inputs of up to {outside[0]:g}; "
                "keep each batch item's largest magnitude from 2^-118 to 2^126, or at 0"
            )
            raise InvalidCase(message, "inputs", 0, "data")


def check_row(row: Row) -> None:
    """Refuse a row of a matrix whose case would be invalid once its values are drawn."""
    if row["values"] == "special":
        raise InvalidCase("a dynamic-range layer takes only finite inputs; use other values than special")
    if (row.get("filter_zero_point") or row.get("weights_zero_point")) == "random":
        raise InvalidCase(_SYMMETRIC)


def largest_magnitudes(case: Case, item_length: int) -> Floats:
    """`[item, 1]`."""
    largest: Floats = np.abs(case.inputs[0].wide).reshape(-1, item_length).max(axis=1, keepdims=True)
    return largest


def quantized(case: Case, item_length: int, quantizer: InputQuantizer) -> tuple[Case, Floats]:
    """The case with whole numbers as its input and with no bias, and each item's scale."""
    x, weights = case.inputs[:2]
    whole, scales = quantizer(x.values.reshape(-1, item_length))
    return replace(case, inputs=(x.with_values(whole.astype(np.float32).reshape(x.shape)), weights)), scales


def for_each_position(per_item: Floats, positions: int) -> Floats:
    return per_item.repeat(positions // len(per_item), axis=0)


def bound(product: Floats, bias: Array) -> Floats:
    """The integer sum is exact. Converting it, applying two scales and adding the bias each round."""
    return _ROUNDINGS * (EPSILON * (product + np.abs(bias)) + TINY)
