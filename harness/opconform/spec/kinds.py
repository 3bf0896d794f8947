"""The words with which a spec asks for values, scales, zero points and multipliers to be drawn."""

import math
import re
from collections.abc import Sequence

from opconform import ops
from opconform.core.case import Case
from opconform.errors import InvalidCase

VALUE_KINDS = (
    "random",
    "extremes",
    "ties",
    "negative",
    "min",
    "max",
    "special",
    "sweep",
    "steps",
    "fine_steps",
    "every",
    "non_finite",
)
SCALE_KINDS = ("random", "power_of_two", "decimal")
ZERO_POINT_KINDS = ("random", "middle", "min", "max")
MULTIPLIER_KINDS = ("fit", "below_one", "near_one", "one", "above_one", "power_of_two", "tiny")

VALUE_RANGE = re.compile(r"(-?\d{1,18}(?:\.\d{1,18})?)\.\.(-?\d{1,18}(?:\.\d{1,18})?)")  # in place of a kind of values


def value_range(kind: str) -> tuple[float, float] | None:
    """Read `-8..7` as its least and its greatest value. None for any other kind of values."""
    if not (match := VALUE_RANGE.fullmatch(kind)):
        return None
    low, high = (float(end) if "." in end else int(end) for end in match.groups())
    return low, high


def check_value_ranges(case: Case, kinds: Sequence[str]) -> None:
    """Raise `InvalidCase` if an input is to be drawn from a range that it cannot hold."""
    for position, (x, kind) in enumerate(zip(case.inputs, kinds, strict=True)):
        if x.data is None and (wanted := value_range(kind)):
            operand = ops.operator(case.op).operands(case)[position]
            low, high = operand.values(case) if operand.values else x.bounds
            is_empty = not x.is_float and math.ceil(wanted[0]) > wanted[1]
            if is_empty or not max(low, x.bounds[0]) <= wanted[0] <= wanted[1] <= min(high, x.bounds[1]):
                raise InvalidCase(f"{operand.name} cannot be drawn from {kind}; it holds {low} to {high}", "values")
