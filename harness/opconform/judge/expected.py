"""Expected values: from the case's own data, else the golden store, else the reference."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.limits import OVERFLOW
from opconform.arithmetic.profiles import Pick
from opconform.core.case import Case
from opconform.core.dtypes import widen
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.errors import HarnessFault, UserError
from opconform.judge.bound import bound_of
from opconform.judge.digest import input_digest, output_digest
from opconform.judge.goldens import Golden
from opconform.judge.intervals import Interval, behaviours_for, intervals
from opconform.ops.describe import output_names
from opconform.registry import our_fault


class StaleGolden(UserError):
    """A golden no longer fits its case or the reference."""

    @property
    def finding(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        return f"{self.finding}; undo the change, or run `opconform golden update` on the spec if it is meant"


@dataclass(frozen=True, eq=False)
class Expected:
    """One output of a case."""

    case: Case
    wide: Array  # int64, or float64 before its rounding to the output's type
    arithmetic: str
    position: int = 0  # among the outputs
    under: Arithmetic = USUAL  # whose behaviours admit further results

    @property
    def tensor(self) -> Tensor:
        return self.case.outputs[self.position]

    @property
    def name(self) -> str:
        return output_names(self.case)[self.position]

    @cached_property
    def values(self) -> Array:
        with np.errstate(all="ignore"):
            return self.wide.astype(self.tensor.dtype)

    @cached_property
    def bound(self) -> Floats:
        """The derived bound of each element of a float output."""
        return bound_of(self.case, self.position).at(np.arange(self.wide.size)).reshape(self.wide.shape)

    @cached_property
    def behaviours(self) -> Sequence[Behaviour]:
        """Those that can matter to this output."""
        return behaviours_for(self.case, self.position, self.under) if self.under.behaviours else ()

    def intervals(self, elements: Ints) -> list[Interval]:
        """What those admit, for some elements of the flattened output."""
        with our_fault(f"work out what {self.case.id} may give"):
            return intervals(self.case, self.position, self.under, elements) if self.behaviours else []


def expected_outputs(case: Case, wides: Iterable[Array], name: str, under: Arithmetic = USUAL) -> tuple[Expected, ...]:
    return tuple(Expected(case, wide, name, position, under) for position, wide in enumerate(wides))


class Expectations:
    """What one valid case should give: its golden, and what follows for each profile."""

    def __init__(self, case: Case, stored: Golden | None = None) -> None:
        self.case = case
        for x in case.inputs:  # a reference that worked in place would hand its answer to the backends
            x.values.setflags(write=False)
        self._op = ops.operator(case.op)
        self.arithmetic = self._op.arithmetic(case)
        self._computed: dict[Arithmetic, tuple[Expected, ...]] = {}
        self.source = source_of(case, stored)
        self.golden = self._stated(stored) or self.under(self.arithmetic)
        if stored and self.source == "golden":
            self.require_fit(stored)

    def for_profile(self, pick: Pick) -> tuple[Expected, ...]:
        return self.for_arithmetic(pick(self.case, self.arithmetic))

    def for_arithmetic(self, arithmetic: Arithmetic) -> tuple[Expected, ...]:
        """Values that someone stated or recorded hold for every backend, unless the spec says they are the golden's."""
        if arithmetic == self.arithmetic:
            return self.golden
        if self._profiles_apply:
            return self.under(arithmetic)
        if arithmetic.behaviours and self._states_the_reference_s_floats:
            return tuple(replace(each, under=self.arithmetic.admitting(*arithmetic.behaviours)) for each in self.golden)
        return self.golden

    @cached_property
    def _states_the_reference_s_floats(self) -> bool:
        """Behaviours speak of the reference's results, and must not hide that a spec states others."""
        pairs = zip(self.golden, self.under(self.arithmetic), strict=True)
        with np.errstate(all="ignore"):
            return all(y.tensor.is_float and not (np.abs(stated.wide - y.wide) > y.bound).any() for stated, y in pairs)

    def under(self, arithmetic: Arithmetic) -> tuple[Expected, ...]:
        if arithmetic not in self._computed:
            with our_fault(f"work out what {self.case.id} should give"):
                if Behaviour.VIA_FLOAT in arithmetic.behaviours and ops.in_floats(self.case):
                    name, wides = str(Behaviour.VIA_FLOAT), ops.wide_references(self.case, arithmetic)
                else:
                    name, wides = (
                        arithmetic.name(self._op.steps(self.case)),
                        self._wides(arithmetic.without_behaviours()),
                    )
                self._computed[arithmetic] = expected_outputs(self.case, wides, name, arithmetic)
        return self._computed[arithmetic]

    def _wides(self, arithmetic: Arithmetic) -> tuple[Array, ...]:
        """Many profiles differ from the golden arithmetic only in a float's overflow, and few cases overflow."""
        golden = self._computed.get(self.arithmetic)
        alike = golden and arithmetic.using(OVERFLOW, self.arithmetic[OVERFLOW]) == self.arithmetic
        if golden and alike and all(np.abs(each.wide).max() <= each.tensor.bounds[1] for each in golden):
            return tuple(each.wide for each in golden)
        wides = ops.wide_references(self.case, arithmetic)
        return tuple(map(self._fitting, wides, self.case.outputs))

    def _fitting(self, wide: Array, y: Tensor) -> Array:
        """A cast would hide that a reference forgot to round or to clamp, and backends would get the blame."""
        if y.is_float:
            return wide.astype(np.float64, copy=False)
        if wide.dtype != np.int64 and not (wide == np.floor(wide)).all():
            problem = "values that are not whole; round them"
        elif wide.min() < y.bounds[0] or wide.max() > y.bounds[1]:
            problem = f"values from {wide.min()} to {wide.max()}; clamp them"
        else:
            return wide.astype(np.int64, copy=False)
        raise HarnessFault(
            f"{self.case.id}: for an output of {y.dtype}, the reference of {self.case.op} gives {problem}"
        )

    @cached_property
    def _profiles_apply(self) -> bool:
        if self.golden is self._computed.get(self.arithmetic):
            return True
        # A stated output that the reference does not give is no golden, and must not vanish behind a profile.
        return self.case.follow_profile and digest_of(self.golden) == digest_of(self.under(self.arithmetic))

    def _stated(self, stored: Golden | None) -> tuple[Expected, ...] | None:
        if self.case.output.data is not None:
            return expected_outputs(self.case, (y.wide for y in self.case.outputs), "stated")
        if stored and stored.recorded:
            try:
                return expected_outputs(self.case, _split(base64.b64decode(stored.recorded), self.case), "recorded")
            except ValueError:
                raise self._stale(stored, "the recorded output no longer fits the case") from None
        return None

    def require_fit(self, stored: Golden) -> None:
        if stored.inputs != input_digest(self.case):
            raise self._stale(stored, "the case has changed since its golden was written")
        if stored.output != digest_of(self.golden):
            culprit = {"stated": "the stated output has changed", "recorded": "the recorded output is damaged"}
            usual = "the reference no longer gives the golden output"
            raise self._stale(stored, culprit.get(self.golden[0].arithmetic, usual))

    def _stale(self, stored: Golden, cause: str) -> StaleGolden:
        return StaleGolden(f"{stored.origin}: {self.case.id}: {cause}")


def source_of(case: Case, stored: Golden | None) -> Literal["spec", "golden", "reference"]:
    return "spec" if case.output.data is not None else "golden" if stored else "reference"


def digest_of(outputs: Iterable[Expected]) -> str:
    return output_digest(*(each.values for each in outputs))


def _split(recorded: bytes, case: Case) -> Iterator[Array]:
    """Cut recorded bytes into the case's outputs. Raises `ValueError` if they do not fit."""
    starts = accumulate(y.nbytes for y in case.outputs[:-1])
    for part, y in zip(np.split(np.frombuffer(recorded, np.uint8), list(starts)), case.outputs, strict=True):
        yield widen(part.view(y.type.storage.newbyteorder("<")).reshape(y.shape))
