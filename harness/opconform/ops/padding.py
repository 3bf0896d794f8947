"""What lies beyond the edge of a tensor, for `pad` and for operators with windows."""

import numpy as np

from opconform.arithmetic.scaling.quantize import quotient_half_away
from opconform.core.tensor import Ints, Tensor
from opconform.errors import InvalidCase
from opconform.ops.base import Parameter
from opconform.ops.parameters import Real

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
        return value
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
