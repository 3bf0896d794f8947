"""A profile picks the arithmetic that a backend is held to, case by case.

Any module here, and any plugin, adds profiles by setting `PROFILES`. Where the arithmetic depends on the CPU or on the
runtime's version, a profile has several variants, and one of them must fit a whole run.

A profile's name may go on with behaviours, as in `xnnpack+winograd:avx2`. Alone, they stand for `golden` with them.

A module that declares steps may say beside them who takes which, in `PROFILE_RULES`. Those rules come last:

    PROFILE_RULES = [(("xnnpack", "onnxruntime:arm64"), rule("my_op", STEP.to(function)))]
"""

from collections.abc import Mapping, Sequence

from opconform.arithmetic import Pick
from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.profiles.rules import EVERY_OPERATOR, Rule, Rules, admitting, rule
from opconform.errors import UserError, suggestion
from opconform.registry import registered, registered_by_name, table

__all__ = ["Pick", "Variants", "pinned", "profiles", "variants_of"]

Variants = Mapping[str, Pick]  # by name, the most common first; a lone variant is called ""

PROFILES = {"golden": Rules()}


@table
def profiles() -> Mapping[str, Variants]:
    found = registered_by_name(__name__, "PROFILES", "a profile")
    names = sorted(found, key=lambda name: (name != "golden", name))
    merged = {name: dict(_as_variants(name, found[name])) for name in names}
    for module, entries in registered("opconform.arithmetic", "PROFILE_RULES"):
        for profile, rules in ((profile, rules) for profiles, rules in entries for profile in profiles):
            name, _, variant = profile.partition(":")
            if name not in merged or (variant and variant not in merged[name]):
                raise UserError(f"{module.__file__}: PROFILE_RULES names '{profile}', which is no profile or variant")
            for each in [variant] if variant else list(merged[name]):
                merged[name][each] = _then(merged[name][each], rules)
    return merged


def _then(first: Pick, rules: Rule | Rules) -> Pick:
    if isinstance(first, Rules):
        return Rules(first, rules)
    later = Rules(rules)
    return lambda case, arithmetic: later(case, first(case, arithmetic))


def _as_variants(name: str, profile: Pick | Variants) -> Variants:
    variants = profile if isinstance(profile, Mapping) else {"": profile}
    if not variants or not all(map(callable, variants.values())):
        raise UserError(f"profile {name} must be Rules(...), or a mapping from each variant's name to its Rules")
    if any(word != word.lower() or ":" in word for word in (name, *variants)):
        raise UserError(f"profile {name} needs names in lower case, without a colon")
    return variants


@table
def variants_of(profile: str) -> Variants:
    """The variants of the profile `name`, or the one that `name:variant` pins."""
    whole, _, variant = profile.lower().partition(":")
    if "+" in variant:
        variant, _, added = variant.partition("+")
        raise UserError(f"the variant of a profile comes last; write {whole}+{added}:{variant}")
    name, *added_words = (word.strip() for word in whole.split("+"))
    if name in tuple(Behaviour) and name not in profiles():
        name, added_words = "golden", [name, *added_words]
    if name not in profiles():
        raise UserError(f"there is no profile '{name}'; {suggestion(name, [*profiles(), *Behaviour])}")
    variants = _with_behaviours(profiles()[name], added_words) if added_words else profiles()[name]
    if variant and variant not in variants:
        raise UserError(f"profile {name} has no variant '{variant}'; {suggestion(variant, filter(None, variants))}")
    return {variant: variants[variant]} if variant else variants


def _with_behaviours(variants: Variants, words: Sequence[str]) -> Variants:
    for word in (word for word in words if word not in tuple(Behaviour)):
        raise UserError(f"there is no behaviour '{word}' to add to a profile; {suggestion(word, Behaviour)}")
    added = rule(EVERY_OPERATOR, admitting(*map(Behaviour, words)))
    return {name: _then(pick, added) for name, pick in variants.items()}


def pinned(profile: str, variant: str) -> str:
    """The name that stands for this one variant of the profile."""
    return f"{profile.partition(':')[0].lower()}:{variant}".removesuffix(":")
