"""Arm Compute Library's pooling, which has a kernel, and a rounding, for each layout."""

from collections.abc import Callable
from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.pooling import average
from opconform.arithmetic.pooling.average import AVERAGE
from opconform.arithmetic.pooling.maximum import MAXIMUM, maximum_skipping_nan
from opconform.arithmetic.profiles.rules import (
    Rules,
    floats,
    quantized,
    rule,
)
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Tensor


def _average(case: Case) -> Callable[[Ints, Array, Tensor], Ints]:
    layout = case.inputs[0].layout
    if layout == "NHWC":
        return average.fixed_point_mean
    if layout == "NCHW":
        special = case.attrs["kernel"] in ((2, 2), (3, 3)) and case.attrs["stride"][1] < 3
        return average.reciprocal_mean_truncated if special else average.reciprocal_mean_half_away
    return average.reciprocal_mean_half_even


def _maximum(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """NEON's maximum keeps a NaN; the scalar loops skip it."""
    x, scalar = case.inputs[0], arithmetic.using(MAXIMUM, maximum_skipping_nan)
    if x.layout == "NCHW" and case.attrs["kernel"] not in ((2, 2), (3, 3), (7, 7)):
        return scalar
    if x.layout == "NDHWC" and x.channels % 4:
        return replace(arithmetic, tail=(Leftover(4, x.channels), scalar))
    return arithmetic


PROFILES = {
    "acl": Rules(rule("avg_pool", AVERAGE.by(_average)).when(quantized), rule("max_pool", _maximum).when(floats))
}
