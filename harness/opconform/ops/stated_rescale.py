"""Attributes that state multipliers as a kernel library takes them: `quantized_multiplier · 2^(shift - 31)`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from opconform.arithmetic.scaling.multiplier import stated_multipliers
from opconform.core.case import Case
from opconform.errors import InvalidCase
from opconform.ops.parameters import Int32, Parameter, either
from opconform.ops.sampling import Sampler

_Shift = Annotated[int, Field(ge=-31, le=30)]


@dataclass(frozen=True, eq=False)
class _Stated(Parameter):
    omitted: bool = True

    def completed(self, value: Any, case: Case) -> Any:
        return value[0] if isinstance(value, tuple) and len(value) == 1 else value

    def sample(self, sampler: Sampler) -> None:
        """Draw none: a runtime takes only scales, and the fuzzer draws those."""


ATTRIBUTES = {
    "quantized_multiplier": _Stated(Int32 | tuple[Int32, ...] | None, None, "an int32 from 2^30, or a list of them"),
    "shift": _Stated(_Shift | tuple[_Shift, ...] | None, None, "-31 to 30, positive to the left, or a list of them"),
}


def check(case: Case, counts: Collection[int], meaning: str = "") -> None:
    """Raise `InvalidCase` unless the case states no multipliers, or one of these numbers of them."""
    if not (given := [name for name in ATTRIBUTES if name in case.attrs]):
        return
    if len(given) < len(ATTRIBUTES):
        raise InvalidCase("quantized_multiplier and shift belong together; give both or neither", "attrs", *given)
    if not (case.inputs[0].is_quantized and case.output.is_quantized):
        raise InvalidCase("only a case from integers with a scale has a multiplier; remove it", "attrs", given[0])
    multipliers, shifts = (np.atleast_1d(case.attrs[name]) for name in given)
    if len(multipliers) not in counts or len(shifts) != len(multipliers):
        wanted = either(tuple(map(str, sorted(set(counts)))))
        found = f"quantized_multiplier has {len(multipliers)} entries, and shift {len(shifts)}"
        raise InvalidCase(f"{found}; give each {wanted}{meaning}", "attrs", given[0])
    if (small := multipliers[(multipliers != 0) & (multipliers < 2**30)]).size:
        fix = "double it and lower its shift by 1 until it is" if small[0] > 0 else "make it positive"
        raise InvalidCase(f"the multiplier {small[0]} is not 0 or at least 2^30; {fix}", "attrs", given[0])


def largest(case: Case) -> float | None:
    """The largest real multiplier that the case states, if any."""
    stated = stated_multipliers(case)
    return None if stated is None else float(stated.max())


def of_channel(case: Case, channel: int) -> Case:
    """Keep one output channel's multiplier."""
    return case.with_attrs(**{k: v[channel] for k, v in case.attrs.items() if k in ATTRIBUTES and isinstance(v, tuple)})
