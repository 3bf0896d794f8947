"""Something about a case that can be set to any of a row of levels."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from opconform.core.case import Case

_PER_DECADE = 900  # from 1.00 to 9.99
_LEAST_EXPONENT = -45


class Variable(NamedTuple):
    level: int  # its own, at which the case fails
    levels: Iterable[int]  # to try first
    at: Callable[[int], Iterable[Case]]  # the forms of the case at a level, of which the first valid one counts


def level_of(value: float) -> int:
    """Number the decimals of three digits in order, so that a bisection ends on a value that is short to print."""
    if not value:
        return 0
    digits, exponent = f"{abs(value):.2e}".replace(".", "").split("e")
    return int(math.copysign((int(exponent) - _LEAST_EXPONENT) * _PER_DECADE + int(digits) - 99, value))


def real_at(level: int) -> float:
    if not level:
        return 0.0
    decade, step = divmod(abs(level) - 1, _PER_DECADE)
    return math.copysign(float(f"{step + 100}e{decade + _LEAST_EXPONENT - 2}"), level)
