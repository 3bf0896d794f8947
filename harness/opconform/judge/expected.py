"""Expected values: from the case's own data, else the golden store, else the reference."""

import base64
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.profiles import Pick
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array, Floats
from opconform.errors import UserError
from opconform.judge.bound import bound_of
from opconform.judge.digest import input_digest, output_digest
from opconform.judge.goldens import Golden


class StaleGolden(UserError):
    """A golden no longer fits its case or the reference."""

    @property
    def finding(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        return f"{self.finding}; undo the change, or run `opconform golden update` on the spec if it is meant"


@dataclass(frozen=True, eq=False)
class Expected:
    case: Case
    wide: Array  # int64, or float64 before its rounding to float32
    arithmetic: str

    @cached_property
    def values(self) -> Array:
        with np.errstate(all="ignore"):
            return self.wide.astype(self.case.output.dtype)

    @cached_property
    def bound(self) -> Floats:
        """Of a float output."""
        return bound_of(self.case).at(np.arange(self.wide.size)).reshape(self.wide.shape)


class Expectations:
    """What one valid case should give: its golden, and what follows for each profile."""

    def __init__(self, case: Case, stored: Golden | None = None) -> None:
        self.case = case
        self._op = ops.operator(case.op)
        self._arithmetic = self._op.arithmetic(case)
        self._computed: dict[Arithmetic, Expected] = {}
        self.source: Literal["spec", "golden", "reference"] = "golden" if stored else "reference"
        self.golden = self._stated(stored) or self.under(self._arithmetic)
        if stored and self.source == "golden":
            self.require_fit(stored)

    def for_profile(self, pick: Pick) -> Expected:
        """Values that someone stated or recorded hold for every backend, unless the spec says they are the golden's."""
        arithmetic = pick(self.case, self._arithmetic)
        if arithmetic == self._arithmetic or not self._profiles_apply:
            return self.golden
        return self.under(arithmetic)

    def under(self, arithmetic: Arithmetic) -> Expected:
        if arithmetic not in self._computed:
            name = arithmetic.name(self._op.steps(self.case))
            self._computed[arithmetic] = Expected(self.case, self._wide(arithmetic), name)
        return self._computed[arithmetic]

    def _wide(self, arithmetic: Arithmetic) -> Array:
        """Many profiles differ from the golden arithmetic only in a float's overflow, and few cases overflow."""
        golden = self._computed.get(self._arithmetic)
        alike = golden and replace(arithmetic, overflow=self._arithmetic.overflow) == self._arithmetic
        if golden and alike and np.abs(golden.wide).max() <= FLOAT32_MAX:
            return golden.wide
        return ops.wide_reference(self.case, arithmetic)

    @cached_property
    def _profiles_apply(self) -> bool:
        if self.golden is self._computed.get(self._arithmetic):
            return True
        # A stated output that the reference does not give is no golden, and must not vanish behind a profile.
        return self.case.follow_profile and np.array_equal(
            self.golden.values, self.under(self._arithmetic).values, equal_nan=True
        )

    def _stated(self, stored: Golden | None) -> Expected | None:
        y = self.case.output
        if y.data is not None:
            self.source = "spec"
            return Expected(self.case, y.wide, "stated")
        if stored and stored.recorded:
            try:
                values = np.frombuffer(base64.b64decode(stored.recorded), np.dtype(y.dtype).newbyteorder("<"))
                return Expected(
                    self.case, values.reshape(y.shape).astype(np.float64 if y.is_float else np.int64), "recorded"
                )
            except ValueError:
                raise self._stale(stored, "the recorded output no longer fits the case") from None
        return None

    def require_fit(self, stored: Golden) -> None:
        if stored.inputs != input_digest(self.case):
            raise self._stale(stored, "the case has changed since its golden was written")
        if stored.output != output_digest(self.golden.values):
            culprit = {"stated": "the stated output has changed", "recorded": "the recorded output is damaged"}
            usual = "the reference no longer gives the golden output"
            raise self._stale(stored, culprit.get(self.golden.arithmetic, usual))

    def _stale(self, stored: Golden, cause: str) -> StaleGolden:
        return StaleGolden(f"{stored.origin}: {self.case.id}: {cause}")
