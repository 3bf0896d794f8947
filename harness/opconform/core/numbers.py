"""Numbers as text that never hides which side of a tie they are on."""

import math
from fractions import Fraction

import numpy as np

_PLACES = 9


def stored(value: float) -> str:
    """An integer, or a float32 with the fewest digits that name it."""
    with np.errstate(all="ignore"):
        return str(np.float32(value) if isinstance(value, float) else value)


def wide(value: float) -> str:
    """An integer, or a float64 to a few more digits than float32 holds."""
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def exact(value: Fraction | float) -> str:
    """Cut off, never rounded: 2.4999999999 is `2.499999999…`, and only a true tie is `2.5`."""
    if not math.isfinite(value) or not -(2**63) < value < 2**63:
        return wide(float(value))
    digits, rest = divmod(abs(Fraction(value)) * 10**_PLACES, 1)
    text = f"{'-' * (value < 0)}{digits // 10**_PLACES}.{digits % 10**_PLACES:0{_PLACES}}"
    return f"{text}…" if rest else text.rstrip("0").removesuffix(".")


def plus(value: float) -> str:
    return f"- {wide(-value)}" if value < 0 else f"+ {wide(value)}"
