"""A profile picks the arithmetic that a backend is held to, case by case.

Any module here that sets `PROFILES` adds them. Where the arithmetic depends on the CPU or on the runtime's version, a
profile has several variants, and one of them must fit a whole run.
"""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.errors import UserError, suggestion

Pick = Callable[[Case, Arithmetic], Arithmetic]  # from a case and its golden arithmetic
Variants = Mapping[str, Pick]  # by name, the most common first; a lone variant is called ""


def golden(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    return arithmetic


@cache
def profiles() -> Mapping[str, Variants]:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    found = {name: variants for module in modules for name, variants in getattr(module, "PROFILES", {}).items()}
    return {"golden": {"": golden}, **dict(sorted(found.items()))}


def variants_of(profile: str) -> Variants:
    """Of `name`, or the one that `name:variant` pins."""
    name, _, variant = profile.lower().partition(":")
    if name not in profiles():
        raise UserError(f"there is no profile '{name}'; {suggestion(name, profiles())}")
    variants = profiles()[name]
    if variant and variant not in variants:
        raise UserError(f"profile {name} has no variant '{variant}'; {suggestion(variant, filter(None, variants))}")
    return {variant: variants[variant]} if variant else variants


def pinned(profile: str, variant: str) -> str:
    """The name that stands for this one variant of the profile."""
    return f"{profile.partition(':')[0].lower()}:{variant}".removesuffix(":")
