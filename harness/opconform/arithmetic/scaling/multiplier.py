"""Ways to compute the real multiplier `s1 · s2 / s_out` from float32 scales."""

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.core.case import Case
from opconform.core.tensor import Floats


def float64_multiplier(s1: Floats, s2: Floats | float, s_out: Floats) -> Floats:
    """Product and quotient in float64."""
    return s1 * s2 / s_out


def float32_multiplier(s1: Floats, s2: Floats | float, s_out: Floats) -> Floats:
    """Product and quotient each rounded to float32."""
    return _in_float32(_in_float32(s1 * s2) / s_out)


def float32_product(s1: Floats, s2: Floats | float, s_out: Floats) -> Floats:
    """The product rounded to float32, the quotient in float64."""
    return _in_float32(s1 * s2) / s_out


def _in_float32(x: Floats) -> Floats:
    return x.astype(np.float32).astype(np.float64)


MULTIPLIER = Step("multiplier", float64_multiplier)


def stated_multipliers(case: Case) -> Floats | None:
    """The real multipliers, if the case states them as integers and shifts. They then hold whatever its scales are."""
    if "quantized_multiplier" not in case.attrs:
        return None
    real: Floats = np.ldexp(
        np.array(case.attrs["quantized_multiplier"], np.float64), np.subtract(case.attrs["shift"], 31)
    )
    return np.atleast_1d(real)


def multipliers_of(case: Case, arithmetic: Arithmetic, s1: Floats, s2: Floats | float, s_out: Floats) -> Floats:
    """The multipliers that the case states, or else those of these scales."""
    stated = stated_multipliers(case)
    return arithmetic[MULTIPLIER](s1, s2, s_out) if stated is None else stated
