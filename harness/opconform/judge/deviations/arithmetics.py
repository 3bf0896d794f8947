"""Arithmetics that reproduce the faults of real runtimes, by the names that a deviation's `arithmetic` takes.

They stand beside the backends' files of deviations. `FAULTY_STEPS` change an arithmetic as a profile does, and so add
up. `FAULTY_KERNELS` work out the output themselves.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.profiles import Pick, profiles
from opconform.core.case import Case
from opconform.judge.deviations.faults import Kernel, Prediction
from opconform.judge.expected import Expected
from opconform.registry import registered, table

__all__ = ["Prediction", "arithmetic_names", "predictions"]

_PACKAGE = "opconform.backends.deviations"


@table
def _kernels() -> Mapping[str, Kernel]:
    return {kernel.name: kernel for _, kernels in registered(_PACKAGE, "FAULTY_KERNELS") for kernel in kernels}


@table
def _steps() -> Mapping[str, Pick]:
    borrowed = {name: _from_golden(next(iter(variants.values()))) for name, variants in profiles().items()}
    return borrowed | {step.__name__: step for _, steps in registered(_PACKAGE, "FAULTY_STEPS") for step in steps}


def _from_golden(pick: Pick) -> Pick:
    return lambda case, _: pick(case, ops.operator(case.op).arithmetic(case))


def arithmetic_names() -> list[str]:
    return sorted([*_steps(), *_kernels()])


def predictions(
    own: Sequence[str], beside: Sequence[str], expected: Expected, arithmetic: Arithmetic
) -> list[Prediction]:
    """Predict an output under each of the `own` faults, alone and with any of the others."""
    case = expected.case
    steps = [name for name in dict.fromkeys([*own, *beside]) if name in _steps()] if own else []
    kernels = [_kernels()[name] for name in own if name in _kernels() and _kernels()[name].takes(case)]
    found: list[Prediction] = []
    for chosen in (each for count in range(len(steps) + 1) for each in combinations(steps, count)):
        changed = _changed(arithmetic, case, chosen)
        found += [Prediction.of(case, changed, expected.position)] if set(chosen) & set(own) else []
        found += [prediction for kernel in kernels for prediction in kernel.predict(case, changed)]
    return [prediction for prediction in found if prediction.position == expected.position]


def _changed(arithmetic: Arithmetic, case: Case, steps: Sequence[str]) -> Arithmetic:
    if arithmetic.tail:
        leftover, other = arithmetic.tail
        arithmetic = replace(arithmetic, tail=(leftover, _changed(other, case, steps)))
    for name in steps:
        arithmetic = _steps()[name](case, arithmetic)
    return arithmetic
