"""A profile picks the arithmetic that a backend is held to, case by case.

Any module here, and any plugin, adds profiles by setting `PROFILES`. Where the arithmetic depends on the CPU or on the
runtime's version, a profile has several variants, and one of them must fit a whole run.
"""

from collections.abc import Mapping

from opconform.arithmetic import Pick
from opconform.arithmetic.profiles.rules import Rules
from opconform.errors import UserError, suggestion
from opconform.registry import registered_by_name, table

__all__ = ["Pick", "Variants", "pinned", "profiles", "variants_of"]

Variants = Mapping[str, Pick]  # by name, the most common first; a lone variant is called ""

PROFILES = {"golden": Rules()}


@table
def profiles() -> Mapping[str, Variants]:
    found = registered_by_name(__name__, "PROFILES", "a profile")
    names = sorted(found, key=lambda name: (name != "golden", name))
    return {name: _as_variants(name, found[name]) for name in names}


def _as_variants(name: str, profile: Pick | Variants) -> Variants:
    variants = profile if isinstance(profile, Mapping) else {"": profile}
    if not variants or not all(map(callable, variants.values())):
        raise UserError(f"profile {name} must be Rules(...), or a mapping from each variant's name to its Rules")
    if any(word != word.lower() or ":" in word for word in (name, *variants)):
        raise UserError(f"profile {name} needs names in lower case, without a colon")
    return variants


def variants_of(profile: str) -> Variants:
    """The variants of the profile `name`, or the one that `name:variant` pins."""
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
