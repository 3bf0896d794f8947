"""Which tolerance judges a case, and how much it allows each element."""

from collections.abc import Iterable

import numpy as np

from opconform.arithmetic.behaviours import Behaviour
from opconform.core.case import Tolerance
from opconform.core.dtypes import is_float, widen
from opconform.core.tensor import Array, Ints, Tensor
from opconform.judge.bound import Bound, bound_of
from opconform.judge.expected import Expected

DEFAULTS = ("exact", "derived bound")  # for integers and for floats


def governing(output: Tensor, tolerances: Iterable[Tolerance]) -> Tolerance | None:
    """The part of the first tolerance that speaks of this output's type. None stands for the default."""
    if output.type.kind == "bool":  # one step is the whole range
        return None
    for tolerance in tolerances:
        if output.is_float:
            part = Tolerance(None, tolerance.ulp, tolerance.atol, tolerance.rtol)
        else:
            part = (
                Tolerance(atol=tolerance.atol, rtol=tolerance.rtol)
                if tolerance.lsb is None
                else Tolerance(tolerance.lsb)
            )
        if part.stated():
            return part
    return None


def describe(output: Tensor, tolerance: Tolerance | None) -> str:
    if tolerance is None:
        return DEFAULTS[output.is_float]
    return ", ".join(f"{name} {value:.15g}" for name, value in tolerance.stated().items())


def in_words(expected: Expected, tolerance: Tolerance | None) -> str:
    """`describe`, with the behaviours that admit further results. A set tolerance takes their place too."""
    words, behaviours = describe(expected.tensor, tolerance), [] if tolerance else list(expected.behaviours)
    if Behaviour.VIA_FLOAT in behaviours:
        words += " of the layer in floats" if expected.tensor.is_float else " but at rounding boundaries"
        behaviours.remove(Behaviour.VIA_FLOAT)
    return f"{words}, with {' and '.join(behaviours)}" if behaviours else words


def outside(actual: Array, expected: Expected, tolerance: Tolerance | None) -> Array:
    """Which elements fail. NaN matches NaN, and an infinity only itself."""
    failing = _differing(actual, expected, tolerance)
    if tolerance is None and expected.behaviours and (elements := np.flatnonzero(failing)).size:
        failing, values = np.array(failing), widen(actual.flat[elements])
        for interval in expected.intervals(elements):
            failing.flat[elements[interval.holds(values)]] = False
    return failing


def _differing(actual: Array, expected: Expected, tolerance: Tolerance | None) -> Array:
    wanted = expected.values
    differs: Array = widen(actual) != wanted if actual.dtype == bool else actual != wanted
    if not differs.any() or (tolerance is None and not is_float(actual)):
        return differs
    with np.errstate(all="ignore"):
        errors = error(actual, expected, tolerance)
        close = errors <= allowed(expected, tolerance) if tolerance else _bound(expected).admits(errors)
    if tolerance and tolerance.ulp is not None:
        close |= np.abs(ordinal(actual) - ordinal(wanted)) <= tolerance.ulp
    failing: Array = (
        differs & ~(close & np.isfinite(actual) & np.isfinite(wanted)) & ~(np.isnan(actual) & np.isnan(wanted))
    )
    return failing


def error(actual: Array, expected: Expected, tolerance: Tolerance | None) -> Array:
    """The derived bound lies around the float64 reference, a set tolerance around the expected values."""
    if not expected.tensor.is_float:
        return integer_distance(widen(actual), expected.wide).astype(np.float64)
    with np.errstate(all="ignore"):
        distance: Array = np.abs(widen(actual) - (expected.wide if tolerance is None else widen(expected.values)))
    return distance


def integer_distance(a: Ints, b: Ints) -> Array:
    """Subtract exactly, as uint64: float64 cannot tell large int64 values apart, and int64 may overflow."""
    return np.asarray(np.subtract(np.maximum(a, b), np.minimum(a, b))).astype(np.uint64)


def allowed(expected: Expected, tolerance: Tolerance | None) -> Array:
    """The absolute error that each element may have, `ulp` aside."""
    if tolerance is None:
        return expected.bound if expected.tensor.is_float else np.zeros(expected.wide.shape)
    size = np.nan_to_num(np.abs(expected.values.astype(np.float64)), posinf=0)  # what is not finite has no size
    return np.asarray((tolerance.lsb or 0) + (tolerance.atol or 0) + (tolerance.rtol or 0) * size)


def allowed_at(elements: Ints, expected: Expected, tolerance: Tolerance | None) -> Array:
    """`allowed` for some elements of the flattened output, which spares working out the bounds of the rest."""
    if tolerance is None and expected.tensor.is_float:
        return _bound(expected).at(elements)
    return allowed(expected, tolerance).ravel()[elements]


def ordinal(x: Array) -> Array:
    """Number floats in order, so that neighbours differ by 1."""
    signed = np.dtype(f"i{x.dtype.itemsize}")
    bits = x.view(signed).astype(np.int64)
    return np.where(bits < 0, -(bits & np.iinfo(signed).max), bits)


def _bound(expected: Expected) -> Bound:
    return bound_of(expected.case, expected.position)
