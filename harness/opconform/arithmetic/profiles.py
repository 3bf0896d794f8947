"""A profile picks the arithmetic that a backend is held to, case by case."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.rescale import float64_rescale
from opconform.case import Case
from opconform.errors import UserError, suggestion

Pick = Callable[[Case, Arithmetic], Arithmetic]  # from a case and its golden arithmetic
Variants = Mapping[str, Pick]  # one of them must fit a whole run


def golden(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    return arithmetic


def litert_reference(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op == "fully_connected":
        return replace(arithmetic, rescale=float64_rescale)
    return arithmetic


PROFILES: Mapping[str, Variants] = {
    "golden": {"": golden},
    "tflite": {"": litert_reference},
}


def variants_of(profile: str) -> Variants:
    name = profile.lower()
    if name not in PROFILES:
        raise UserError(f"there is no profile '{profile}'; {suggestion(name, PROFILES)}")
    return PROFILES[name]
