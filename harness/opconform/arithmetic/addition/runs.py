"""The runs of the output along which vector code goes in a sum that broadcasts."""

from itertools import groupby, zip_longest
from math import prod
from typing import NamedTuple

from opconform.core.case import Case


class Run(NamedTuple):
    """Neighbouring axes of the output along which the operands broadcast alike."""

    length: int
    repeated: str  # the operand that has length 1 along them: "a", "b" or ""


def runs(case: Case) -> list[Run]:
    """Innermost first. Axes of length 1 take no part."""
    a, b = case.inputs
    pairs = zip_longest(a.shape[::-1], b.shape[::-1], fillvalue=1)
    axes = [Run(max(m, n), "a" if m < n else "b" if n < m else "") for m, n in pairs if max(m, n) > 1]
    groups = groupby(axes, lambda axis: axis.repeated)
    return [Run(prod(axis.length for axis in group), repeated) for repeated, group in groups] or [Run(1, "")]
