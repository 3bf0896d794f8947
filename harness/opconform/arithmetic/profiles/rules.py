"""The rules that a profile is made of: for these operators, in these cases, pick these steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from opconform.arithmetic import Arithmetic, Pick
from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case

Condition = Callable[[Case], object]

EVERY_OPERATOR = ()  # a pick has no effect on those that do not take its step
# Profiles that share kernels, for `PROFILE_RULES`.
TFLITE_OPTIMIZED = ("tflite-optimized", "tensorflow-lite")
TFLITE_INTERPRETERS = ("tflite", "tensorflow-lite-reference", *TFLITE_OPTIMIZED)
PYTORCH_KERNELS = ("pytorch", "executorch")

POOLS = ("max_pool", "avg_pool", "l2_pool")
WEIGHTED = ("conv", "depthwise_conv", "fully_connected")
WITH_ACTIVATION = ("add", "sub", "mul", *POOLS, *WEIGHTED)


@dataclass(frozen=True)
class Rule:
    operators: tuple[str, ...]
    picks: tuple[Pick, ...]
    conditions: tuple[Condition, ...] = ()

    def when(self, *conditions: Condition) -> "Rule":
        """Narrow the rule to the cases that meet all of these."""
        return replace(self, conditions=(*self.conditions, *conditions))


def rule(operators: str | Sequence[str], *picks: Pick) -> Rule:
    return Rule((operators,) if isinstance(operators, str) else tuple(operators), picks)


class Rules:
    """One variant of a profile. Its rules apply in order to the golden arithmetic, so the last one wins."""

    def __init__(self, *rules: "Rule | Rules") -> None:
        self.rules: list[Rule] = [each for part in rules for each in ([part] if isinstance(part, Rule) else part.rules)]
        self._by_operator: dict[str, list[Rule]] = {}

    def __call__(self, case: Case, arithmetic: Arithmetic) -> Arithmetic:
        if case.op not in self._by_operator:
            self._by_operator[case.op] = [
                each for each in self.rules if case.op in each.operators or not each.operators
            ]
        for each in self._by_operator[case.op]:
            if all(holds(case) for holds in each.conditions):
                for pick in each.picks:
                    arithmetic = pick(case, arithmetic)
        return arithmetic


def admitting(*behaviours: Behaviour) -> Pick:
    return lambda case, arithmetic: arithmetic.admitting(*behaviours)


def in_narrow_arithmetic(*operators: str) -> Rule:
    """These keep the partial results of float16 and bfloat16 in that type."""
    return rule(operators, admitting(Behaviour.NARROW_ARITHMETIC)).when(to_type("float16", "bfloat16"))


def unchanged(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    return arithmetic


def in_vectors(width: int, run: Callable[[Case], int], body: Pick, tail: Pick = unchanged) -> Pick:
    """Pick `body` for whole vectors, and `tail` for what is left of each run of so many neighbours."""

    def pick(case: Case, arithmetic: Arithmetic) -> Arithmetic:
        leftover, scalar = Leftover(width, run(case)), tail(case, arithmetic)
        if leftover.run < width:
            return scalar
        vector = body(case, arithmetic)
        return replace(vector, tail=(leftover, scalar)) if leftover.run % width else vector

    return pick


def floats(case: Case) -> bool:
    """Whether the result is float32, or a bool that comes from float32."""
    return (case.inputs[0] if case.output.dtype == "bool" else case.output).dtype == "float32"


def two_floats(case: Case) -> bool:
    return len(case.inputs) == 2 and all(x.is_float for x in case.inputs)


def two_floats_with_nan(case: Case) -> bool:
    """Whether it matters what becomes of NaN in one of two operands."""
    return two_floats(case) and any(np.isnan(x.wide).any() for x in case.inputs)


def integers(case: Case) -> bool:
    return not case.output.is_float


def quantized(case: Case) -> bool:
    return case.output.is_quantized


def from_type(*dtypes: str) -> Condition:
    return lambda case: case.inputs[0].dtype in dtypes


def to_type(*dtypes: str) -> Condition:
    return lambda case: case.output.dtype in dtypes


def activated(case: Case) -> bool:
    """Whether an operator of `WITH_ACTIVATION` has one."""
    return bool(case.attrs["activation"] != "none")
