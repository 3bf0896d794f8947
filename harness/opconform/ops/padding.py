"""What lies beyond the edge of a tensor, for `pad` and for operators with windows."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from opconform.arithmetic.scaling.quantize import quotient_half_away
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import Ints, Tensor
from opconform.errors import InvalidCase
from opconform.ops.misreadings import Edit
from opconform.ops.parameters import Parameter, Real

FILL_MODES = ("zero", "constant", "max_negative", "max_positive")
COPY_MODES = ("edge", "reflect", "symmetric", "wrap")
MODES = FILL_MODES + COPY_MODES


def constant_value(mode_attribute: str) -> Parameter:
    return Parameter(Real, 0.0, "a finite real number", only_with=(mode_attribute, "constant"))


def fill_value(x: Tensor, mode: str, value: float) -> float:
    """The stored value that a fill mode pads with."""
    low, high = x.bounds
    if mode in ("max_negative", "max_positive"):
        return low if mode == "max_negative" else high
    if mode != "constant":
        return 0.0 if x.is_float else int(x.zero_points[0])
    if x.is_float:
        with np.errstate(over="ignore"):
            return float(np.asarray(value, x.dtype))
    return min(max(int(quotient_half_away(np.array([value]), x.scales, x.zero_points)[0]), low), high)


def copied_from(positions: Ints, size: int, mode: str) -> Ints:
    """The index that each position on an axis, inside it or not, takes its value from."""
    if mode == "wrap":
        return positions % size
    if mode in ("reflect", "symmetric"):
        repeat = int(mode == "symmetric")  # whether the mirror repeats the edge
        positions = np.where(positions < 0, -positions - repeat, positions)
        positions = np.where(positions >= size, 2 * (size - 1) + repeat - positions, positions)
    return np.minimum(np.maximum(positions, 0), size - 1)


def require_mirror_fits(mode: str, amounts: tuple[int, int], size: int, attribute: str) -> None:
    most = {"reflect": size - 1, "symmetric": size}.get(mode)
    if most is not None and max(amounts) > most:
        message = f"{mode} can pad an axis of length {size} by at most {most}, not {max(amounts)}"
        raise InvalidCase(message, "attrs", attribute)


# Misreadings of what the padding holds. `attribute` is the operator's name for its mode.


def raw_zero_padding(attribute: str) -> dict[str, Edit]:
    def edit(case: Case) -> Iterator[Case]:
        if case.attrs[attribute] == "zero" and case.inputs[0].zero_point:
            yield case.with_attrs(**raw_zero(attribute, case))

    return {"padding holds a raw 0 instead of the zero point": edit}


def raw_zero(attribute: str, case: Case) -> dict[str, Any]:
    """The attributes that pad with the stored value 0."""
    x = case.inputs[0]
    return {attribute: "constant", "value": float32(-x.zero_points[0] * x.scales[0])}


def other_modes(attribute: str) -> dict[str, Edit]:
    modes = (mode for mode in MODES if mode != "constant")
    return {f"the padding mode is taken as {mode}": partial(other_mode, attribute, mode) for mode in modes}


def other_mode(attribute: str, mode: str, case: Case) -> Iterator[Case]:
    stated = case.attrs[attribute]
    if stated != mode and (stated != "clipped" or mode in COPY_MODES):  # zeros for `clipped` have a cause of their own
        yield case.with_attrs(**{attribute: mode, "value": 0.0})
