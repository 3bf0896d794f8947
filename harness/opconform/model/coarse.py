"""Telling a gross error from another rounding, where opconform does not know a runtime's arithmetic.

The allowances are set, not derived. docs/guides/models.md has the measurements behind them.
"""

from collections.abc import Sequence

import numpy as np

from opconform.core.case import Tolerance
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Tensor
from opconform.formats.graph import GraphTensor
from opconform.judge.tolerance import governing

FLOAT_SHARE = 2.0**-7
HYBRID_SHARE = 2.0**-2
QUANTIZED_SHARE = 2.0**-3
LEAST_LSB = 2
SPREAD_SHARE = 2.0**-1
LEAST_SHARE = 2.0**-3  # of an allowance, however flat the output: an offset is rounded too
SEVERAL = 4  # values: fewer show no spread and no usual error
UNUSUAL_SHARE = 2.0**-2  # of a quantized output's nonzero values, which may be past the usual allowance
STRAY_SHARE = 2.0**-5  # of the values of a quantized layer with state: runtimes saturate a gate at different steps
TERM_SHARE = 2.0**-20
_NEAR_SHARE = FLOAT_SHARE * LEAST_SHARE / 2


def allowance(wanted: Array, tensor: GraphTensor, tolerances: Sequence[Tolerance], *, hybrid: bool = False) -> Floats:
    """How far each element may be off. A tolerance can only widen it."""
    if wanted.dtype.kind == "f":
        own = _share_of(wanted, tensor, HYBRID_SHARE if hybrid else FLOAT_SHARE) + np.finfo(wanted.dtype).tiny
    elif is_quantized(wanted, tensor):
        own = np.maximum(_share_of(wanted, tensor, QUANTIZED_SHARE), LEAST_LSB)
    else:
        return np.zeros(wanted.shape)  # indices, counts and truth values are not rounded, whatever the tolerance
    return np.asarray(np.maximum(own, tolerated(wanted, tensor, tolerances)))


def usual_allowance(wanted: Array, tensor: GraphTensor, tolerances: Sequence[Tolerance]) -> Floats:
    """How far most elements of a quantized output may be off: as far as floats, or by a rounding."""
    own = np.maximum(_share_of(wanted, tensor, FLOAT_SHARE), LEAST_LSB)
    return np.asarray(np.maximum(own, tolerated(wanted, tensor, tolerances)))


def unusual_share(wanted: Array, tensor: GraphTensor) -> float:
    """The share of all elements that may be past their usual allowance. A ReLU's zeros must not dilute it."""
    return max(UNUSUAL_SHARE * int(np.count_nonzero(_signal(wanted, tensor))), SEVERAL) / max(wanted.size, 1)


def tolerated(wanted: Array, tensor: GraphTensor, tolerances: Sequence[Tolerance]) -> Floats:
    """How far the user's own tolerance lets each element be off."""
    given = governing(Tensor("float32" if wanted.dtype.kind == "f" else "int32", ()), tolerances) or Tolerance()
    return np.asarray((given.lsb or 0) + (given.atol or 0) + (given.rtol or 0) * np.abs(_signal(wanted, tensor)))


def for_cancellation(wanted: Array, inputs: Sequence[Array]) -> float:
    """How much more a float that sums many inputs may be off: terms may cancel, and leave only their errors."""
    summed = [x for x in inputs if x.dtype.kind == wanted.dtype.kind == "f" and x.size > wanted.size > 0]
    return TERM_SHARE * sum(x.size / wanted.size * typical(np.abs(x[np.isfinite(x)])) for x in summed)


def wrong_forms(actual: Sequence[Array], wanted: Sequence[Array]) -> str | None:
    if len(actual) != len(wanted):
        return f"it returned {len(actual)} outputs, expected {len(wanted)}"
    for number, (ours, theirs) in enumerate(zip(actual, wanted, strict=True)):
        if (ours.dtype, ours.shape) != (theirs.dtype, theirs.shape):
            return f"output {number} is {ours.dtype} {list(ours.shape)}, expected {theirs.dtype} {list(theirs.shape)}"
    return None


def gross_error(actual: Array, wanted: Array, allowed: Floats, strays: float = 0) -> str | None:
    """Describe the error if more than the share `strays` of the values is far off. Both have one dtype and shape."""
    excess = errors(actual, wanted) - allowed
    if (count := int(np.count_nonzero(excess > 0))) <= strays * actual.size:
        return None
    worst = tuple(int(i) for i in np.unravel_index(excess.argmax(), np.shape(excess)))
    return (
        f"{count:,} of {actual.size:,} values {'is' if count == 1 else 'are'} far off: "
        f"{list(worst)} is {actual[worst]!s}, expected {wanted[worst]!s} (allowed: {allowed[worst]:.3g})"
    )


def errors(actual: Array, wanted: Array) -> Floats:
    """Measure each element's distance. NaN matches NaN and an infinity itself, and both are far from all else."""
    with np.errstate(all="ignore"):
        distance = np.abs(actual.astype(np.float64) - wanted.astype(np.float64))
    distance = np.maximum(distance, actual != wanted) if wanted.dtype.kind in "iu" else distance  # even past 2^53
    same = (actual == wanted) | (np.isnan(actual) & np.isnan(wanted))
    return np.where(same, 0, np.where(np.isnan(distance), np.inf, distance))


def is_near(actual: Array, wanted: Array) -> bool:
    """Whether no value can be far off by any measure, which is quicker to tell than how far each may be."""
    if wanted.dtype != np.float32 or not wanted.size:
        return np.array_equal(actual, wanted)
    sample = np.abs(wanted.ravel()[:: wanted.size // 256 | 1])
    with np.errstate(all="ignore"):
        return bool((np.abs(actual - wanted) <= _NEAR_SHARE * (np.abs(wanted) + typical(sample))).all())


def is_quantized(values: Array, tensor: GraphTensor) -> bool:
    return values.dtype.kind in "iu" and bool(tensor.scales.size)


def is_constant(values: Array) -> bool:
    """Whether it repeats one value, which a kernel can give without reading its input."""
    return values.size > 1 and bool((values == values.flat[0]).all())


def is_faint(actual: Array, wanted: Array, tensor: GraphTensor, allowed: Floats) -> bool:
    """Whether their being near says nothing: they are not the same numbers, and a constant would be near too.

    Some constant is often near very few values, so for those only zero counts.
    """
    if np.array_equal(actual, wanted):
        return False
    signal, finite = _signal(wanted, tensor), np.isfinite(wanted)
    lowest = np.max(signal - allowed, where=finite, initial=-np.inf)
    highest = np.min(signal + allowed, where=finite, initial=np.inf)
    return bool(lowest <= highest if wanted.size >= SEVERAL else lowest <= 0 <= highest)


def with_noise(values: Array, tensor: GraphTensor, noise: RandomGenerator, *, hybrid: bool) -> Array:
    """Move values as another rounding would: by up to 1 LSB, or an eighth of a float's allowance."""
    if values.dtype.kind == "f":
        moves = (2 * noise.fractions(values.shape) - 1) * allowance(values, tensor, (), hybrid=hybrid) / 8
        return np.asarray(values + moves, values.dtype)
    if not tensor.scales.size:
        return values
    bounds = np.iinfo(values.dtype)
    return np.asarray(np.clip(values + noise.integers(-1, 1, values.shape), bounds.min, bounds.max), values.dtype)


def with_fine_noise(values: Array, tensor: GraphTensor, noise: RandomGenerator) -> Array:
    """Move values as fusing layers would: floats in their last bits, and a few quantized values by 1 LSB."""
    if values.dtype.kind == "f":
        moved = values * (1 + (2 * noise.fractions(values.shape) - 1) * 8 * float(np.finfo(values.dtype).eps))
        return np.where(values == np.round(values), values, moved).astype(values.dtype)  # a mask's 1 is exact
    return np.where(noise.fractions(values.shape) < 1 / 16, with_noise(values, tensor, noise, hybrid=False), values)


def _share_of(wanted: Array, tensor: GraphTensor, share: float) -> Floats:
    """A share of each element's magnitude plus that of a typical one, but less where they crowd around an offset."""
    signal = _signal(wanted, tensor)
    of_size = share * (np.abs(signal) + typical(np.abs(signal)))
    if wanted.size < SEVERAL:
        return np.asarray(of_size)
    distance = np.abs(signal - np.median(signal))
    return np.asarray(np.clip(SPREAD_SHARE * (distance + typical(distance)), LEAST_SHARE * of_size, of_size))


def typical(sizes: Array) -> float:
    """The median of those that are not 0. A mask of -1e9 would swamp a maximum or a mean."""
    positive = sizes[sizes > 0].astype(np.float64)
    return float(np.median(positive)) if positive.size else 0.0


def _signal(values: Array, tensor: GraphTensor) -> Floats:
    """Subtract the zero point, and put 0 for what is not finite."""
    zero = 0 if values.dtype.kind == "f" else tensor.zero_point
    return np.asarray(np.nan_to_num(values.astype(np.float64) - zero, nan=0, posinf=0, neginf=0))
