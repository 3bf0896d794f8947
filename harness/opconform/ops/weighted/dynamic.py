"""Dynamic-range layers: a float input is quantized as the layer runs, and meets integer weights."""

from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.floats import EPSILON, TINY
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER, asymmetric_input
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.errors import InvalidCase
from opconform.ops.parameters import Parameter, Row

# Of an item's largest magnitude, unless that is 0. Within them its scale, and the reciprocal, are normal float32s.
LEAST, _MOST = 2.0**-118, 2.0**126
ROUNDINGS = 6
_ASYMMETRIC = USUAL.using(INPUT_QUANTIZER, asymmetric_input)
_SYMMETRIC = "the weights of a dynamic-range layer are symmetric; set the zero point to 0"


def is_dynamic(case: Case) -> bool:
    return len(case.inputs) > 1 and case.inputs[0].is_float and case.inputs[1].is_quantized


def is_asymmetric(case: Case) -> bool:
    """Whether the case asks for an input with a zero point."""
    return bool(case.attrs.get("asymmetric_input"))


class _AsymmetricInput(Parameter):
    """It is True or None, and None in every layer that does not quantize its input."""

    def completed(self, value: Any, case: Case) -> Any:
        return True if value and is_dynamic(case) else None


ASYMMETRIC_INPUT = _AsymmetricInput(bool | None, None, "true or false", omitted=True)


def check(case: Case, items: Array | None) -> None:
    """Raise `InvalidCase` unless the weights are symmetric, and each `[item, value]` of the input has a scale."""
    if case.inputs[1].zero_points.any():
        raise InvalidCase(_SYMMETRIC, "inputs", 1, "zero_point")
    if items is not None:
        check_items(items)


def check_items(items: Array) -> None:
    largest = largest_magnitudes(items)
    if (outside := largest[~((largest == 0) | ((largest >= LEAST) & (largest <= _MOST)))]).size:
        message = (
            f"a dynamic-range layer finds no scale for inputs of up to {outside[0]:g}; "
            "keep each batch item's largest magnitude from 2^-118 to 2^126, or at 0"
        )
        raise InvalidCase(message, "inputs", 0, "data")


def check_row(row: Row) -> None:
    """Refuse a row of a matrix whose case would be invalid once its values are drawn."""
    if (values := row["values"]) in ("special", "non_finite"):
        raise InvalidCase(f"a dynamic-range layer takes only finite inputs; use other values than {values}")
    if (row.get("filter_zero_point") or row.get("weights_zero_point") or row.get("b_zero_point")) == "random":
        raise InvalidCase(_SYMMETRIC)


def largest_magnitudes(items: Array) -> Floats:
    """`[item, 1]`."""
    largest: Floats = np.abs(items).max(axis=1, keepdims=True).astype(np.float64)
    return largest


def flushed(items: Floats) -> Array:
    """In float32, with zeros for each item that is too small to have a scale, as a hidden state may become."""
    return np.where(largest_magnitudes(items) < LEAST, 0, items).astype(np.float32)


def golden_arithmetic(*, asymmetric: bool) -> Arithmetic:
    return _ASYMMETRIC if asymmetric else USUAL


def bound(product: Floats, bias: Array) -> Floats:
    """The integer sum is exact. Converting it, applying two scales and adding the bias each round."""
    return ROUNDINGS * (EPSILON * (product + np.abs(bias)) + TINY)
